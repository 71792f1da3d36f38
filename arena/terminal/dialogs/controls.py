"""The rows of a dialog that the player can act on."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.terminal.drawing.text import columns

_LONGEST_ENTRY = 256


@dataclass
class Button:
    label: str
    key: str  # It presses the button, and is the dialog's answer.
    detail: str = ""
    about: str = ""

    def shown(self, width: int, focused: bool) -> str:
        return self.detail


@dataclass
class Choice:
    label: str
    options: Sequence[str]
    value: str
    about: str = ""

    @classmethod
    def switch(cls, label: str, on: bool, about: str = "") -> "Choice":
        return cls(label, ("off", "on"), "on" if on else "off", about)

    @property
    def on(self) -> bool:
        return self.value == "on"

    def shown(self, width: int, focused: bool) -> str:
        return f"◀ {self.value} ▶" if focused else self.value

    def take(self, key: str) -> bool:
        step = {"left": -1, "h": -1, "right": 1, "l": 1, " ": 1}.get(key, 0)
        self.value = self.options[(self.options.index(self.value) + step) % len(self.options)]
        return bool(step)


@dataclass
class Entry:
    label: str
    value: str = ""
    about: str = ""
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
        elif len(key) == 1 and key.isprintable():
            self.value = (self.value + key)[:_LONGEST_ENTRY]
        else:
            return False
        return True


Control = Button | Choice | Entry
