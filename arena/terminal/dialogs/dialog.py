"""A box with text above and controls below, which scrolls if the window is short."""

from collections.abc import Callable, Sequence

from arena.game import BadInput
from arena.terminal.dialogs.controls import Button, Control, Selector, TextField
from arena.terminal.drawing.key_bar import Shortcut, paint_keys
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import ACCENT, BAD, CHOSEN, NOTICE, PLAIN, QUIET
from arena.terminal.drawing.text import Line, Span, fit, sentence, width_of, wrap
from arena.terminal.window import LEAVING, Gesture, Input, Mouse, Painter, Window

_STEPS = {"up": -1, "k": -1, "shift tab": -1, "down": 1, "j": 1, "tab": 1}
_SCROLLS = {"page up": -10, "page down": 10}
_WHEEL = {Gesture.WHEEL_UP: "up", Gesture.WHEEL_DOWN: "down"}
_CLICKED = "clicked "
_FOLLOWED = "followed "


class Dialog:
    """A box of text and controls. A subclass whose content changes overrides `update`.

    `escape` is what the key bar says of Esc.
    """

    def __init__(
        self,
        title: str,
        text: Sequence[str | Line] = (),
        controls: Sequence[Control] = (),
        *,
        width: int = 60,
        escape: str = "back",
        behind: Painter | None = None,
    ) -> None:
        self.title = title
        self.text = text
        self.controls = controls
        self.links: dict[Span, str] = {}  # Parts of the text, and the answer if one is clicked.
        self.error = ""
        self.focus = 0
        self._width = width
        self._escape = escape
        self._behind = behind
        self._top = 0
        self._seek_focus = True

    def update(self) -> None:
        """Bring `text` and `controls` up to date."""

    async def ask(self, window: Window) -> str | None:
        """Show the dialog, and return the key of the button that was pressed, or None for Esc."""
        while True:
            event = await window.event(self.paint)
            self._catch_up()
            focused = self.controls[self.focus] if self.controls else None
            if (
                isinstance(event, str)
                and isinstance(focused, Selector | TextField)
                and focused.take(event)
            ):
                self.error = ""
            elif event in LEAVING or (event in ("enter", " ") and not focused):
                return None
            elif answer := self._handle(event):
                self.error = ""
                return answer

    async def submit(self, window: Window, accept: Callable[[], None]) -> bool:
        """Ask until `accept` raises no `BadInput`. False if the player backed out."""
        while await self.ask(window):
            try:
                accept()
            except BadInput as error:
                self.error = sentence(error)
            else:
                return True
        return False

    def paint(self, sheet: Sheet) -> None:
        self._catch_up()
        if self._behind:
            self._behind(sheet)
            sheet.targets.clear()
        width = min(self._width, sheet.area.width)
        lines, first_control = self._lines(width - 4)
        space = sheet.area._replace(height=sheet.area.height - 1)
        box = space.centred(width, min(len(lines) + 2, space.height))
        inside = box.inset(2, 1)
        self._scroll(len(lines), inside.height, first_control)
        sheet.box(box, self.title)
        for index in range(self._top, self._top + inside.height):
            y = inside.top + index - self._top
            sheet.write(inside.left, y, lines[index], inside.width)
            self._place_links(sheet, lines[index], inside._replace(top=y, height=1))
            if 0 <= index - first_control < len(self.controls):
                row = Rect(inside.left, y, inside.width, 1)
                sheet.targets.append((row, f"{_CLICKED}{index - first_control}"))
        if self._top:
            sheet.button(box.right - 10, box.top, [(" ▲ more ", NOTICE)], "page up")
        if self._top + inside.height < len(lines):
            sheet.button(box.right - 10, box.bottom - 1, [(" ▼ more ", NOTICE)], "page down")
        sheet.put(0, space.bottom, " " * space.width)
        paint_keys(sheet, self._shortcuts())

    def _place_links(self, sheet: Sheet, line: Line, row: Rect) -> None:
        left = row.left
        for span in line:
            width = min(width_of([span]), row.right - left)
            if span in self.links:
                sheet.targets.append((Rect(left, row.top, width, 1), _FOLLOWED + self.links[span]))
            left += width

    def _catch_up(self) -> None:
        self.update()
        self.focus = min(self.focus, max(len(self.controls) - 1, 0))

    def _handle(self, event: Input) -> str | None:
        key = _WHEEL.get(event.gesture, "") if isinstance(event, Mouse) else event
        buttons = [control.key for control in self.controls if isinstance(control, Button)]
        if key in _STEPS and self.controls:
            self.focus = (self.focus + _STEPS[key]) % len(self.controls)
            self._seek_focus = True
        elif key in _STEPS or key in _SCROLLS:
            self._top += (_STEPS | _SCROLLS)[key]
        elif key.startswith(_FOLLOWED):
            return key.removeprefix(_FOLLOWED)
        elif key.startswith(_CLICKED):
            self.focus = min(int(key.removeprefix(_CLICKED)), len(self.controls) - 1)
            match self.controls[self.focus]:
                case Button() as button:
                    return button.key
                case Selector() as choice:
                    choice.take("right")
        elif key in ("enter", " "):
            focused = self.controls[self.focus]
            return focused.key if isinstance(focused, Button) else buttons[0]
        return key if key in buttons else None

    def _lines(self, width: int) -> tuple[list[Line], int]:
        """Return every line, and the index of the first control among them."""
        lines: list[Line] = []
        for line in self.text:
            lines += wrap([(line, PLAIN)] if isinstance(line, str) else line, width)
        if lines and self.controls:
            lines.append([])
        first_control = len(lines)
        lines += [self._row(index, width) for index in range(len(self.controls))]
        abouts = [wrap([(control.about, QUIET)], width) for control in self.controls]
        if self.error or any(control.about for control in self.controls):
            note = wrap([(self.error, BAD)], width) if self.error else abouts[self.focus]
            # Room for the longest note, so that the box keeps its size as the focus moves.
            lines += [[], *note, *[[]] * (max(map(len, abouts)) - len(note))]
        return lines, first_control

    def _row(self, index: int, width: int) -> Line:
        control, focused = self.controls[index], index == self.focus
        label_width = min(max(width_of([(c.label, PLAIN)]) for c in self.controls) + 2, width - 4)
        room = width - label_width - 4
        key = control.key if isinstance(control, Button) and len(control.key) == 1 else " "
        line = [
            (f" {key}  ", ACCENT),
            (fit(control.label, label_width), PLAIN),
            (fit(control.shown(room, focused), room), QUIET if key != " " else ACCENT),
        ]
        return [(text, CHOSEN) for text, _ in line] if focused else line

    def _scroll(self, lines: int, height: int, first_control: int) -> None:
        if self._seek_focus and self.controls:
            wanted = first_control + self.focus
            self._top = min(max(self._top, wanted + 1 - height), wanted)
        if self.error:
            self._top = lines
        self._seek_focus = False
        self._top = max(min(self._top, lines - height), 0)

    def _shortcuts(self) -> list[Shortcut]:
        leave = Shortcut("Esc", self._escape)
        if not self.controls:
            return [leave]
        focused = self.controls[self.focus]
        if isinstance(focused, Button):
            return [Shortcut("▲▼", "move"), Shortcut("Enter", "choose"), leave]
        edits = [Shortcut("◀▶", "change")] if focused.options else []
        if isinstance(focused, TextField):
            edits.append(Shortcut("Ctrl-U", "clear"))
        submit = next(control for control in self.controls if isinstance(control, Button))
        return [Shortcut("▲▼", "move"), *edits, Shortcut("Enter", submit.label.lower()), leave]


async def tell(window: Window, title: str, *paragraphs: str) -> None:
    await Dialog(title, paragraphs, [Button("OK", "ok")], width=70).ask(window)
