"""The rows of a dialog that the player can act on."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.terminal.drawing.text import columns

_LONGEST_ENTRY = 256
_ARROWS = {"left": -1, "right": 1}


@dataclass
class Button:
    """A control that ends its dialog."""

    label: str
    key: str  # It presses the button, and is the dialog's answer.
    detail: str = ""
    about: str = ""

    def shown(self, width: int, focused: bool) -> str:
        return self.detail


@dataclass
class Selector:
    """A control that steps through its `options`."""

    label: str
    options: Sequence[str]
    value: str
    about: str = ""

    @classmethod
    def switch(cls, label: str, on: bool, about: str = "") -> "Selector":
        return cls(label, ("off", "on"), "on" if on else "off", about)

    @property
    def on(self) -> bool:
        return self.value == "on"

    def shown(self, width: int, focused: bool) -> str:
        return f"◀ {self.value} ▶" if focused else self.value

    def take(self, key: str) -> bool:
        step = (_ARROWS | {"h": -1, "l": 1, " ": 1}).get(key, 0)
        self.value = _turned(self.options, self.value, step)
        return bool(step)


@dataclass
class TextField:
    """A control that takes a line of text."""

    label: str
    value: str = ""
    about: str = ""
    options: Sequence[str] = ()  # The arrows offer these, to save typing.
    secret: bool = False

    def shown(self, width: int, focused: bool) -> str:
        text = "•" * len(self.value) if self.secret else self.value
        if not focused:
            return text or "-"
        while text and len(columns(text)) >= width:  # The end is where the typing is.
            text = text[1:]
        return f"{text}_"

    def take(self, key: str) -> bool:
        if key == "backspace":
            self.value = self.value[:-1]
        elif key == "ctrl u":
            self.value = ""
        elif key in _ARROWS and self.options:
            self.value = _turned(self.options, self.value, _ARROWS[key])
        elif len(key) == 1 and key.isprintable():
            self.value = (self.value + key)[:_LONGEST_ENTRY]
        else:
            return False
        return True


Control = Button | Selector | TextField


def _turned(options: Sequence[str], value: str, step: int) -> str:
    return options[(options.index(value) + step) % len(options) if value in options else 0]
