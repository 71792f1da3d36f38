"""Lines that are redrawn in place above the cursor, where someone may be typing."""

from rich.console import Console, RenderableType

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
_ERASE_LINE, _ERASE_BELOW = "\x1b[2K", "\x1b[J"


class LiveLines:
    """Rich's `Live` would do, but it erases the cursor's line, and with it a half-typed command."""

    def __init__(self, console: Console) -> None:
        self.works = console.is_terminal and not console.is_dumb_terminal
        self._console = console
        self._height = 0

    def draw(self, picture: RenderableType) -> None:
        with self._console.capture() as captured:
            self._console.print(picture)
        lines = captured.get().splitlines()
        text = "".join(f"\r{_ERASE_LINE}{line}\n" for line in lines)
        if len(lines) == self._height:
            self._write(f"{_SAVE_CURSOR}\x1b[{self._height}A{text}{_RESTORE_CURSOR}")
        else:
            self.erase()
            self._write(text)
            self._height = len(lines)

    def erase(self, lines_below: int = 0) -> bool:
        """Erase the picture and that many lines below it. Return whether there was one."""
        height, self._height = self._height, 0
        if height:
            self._write(f"\r\x1b[{height + lines_below}A{_ERASE_BELOW}")
        return bool(height)

    def _write(self, text: str) -> None:
        self._console.file.write(text)
        self._console.file.flush()
