"""A room's rules: in words, and in the host's editor."""

from typing import Any

from arena.client import Client
from arena.game import LEVELS, BadInput, Rules
from arena.terminal.dialogs.controls import Button, Choice, Entry
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.dialogs.preferences import NO_GUESS
from arena.terminal.drawing.text import minutes
from arena.terminal.window import Window

COURTESY = "A list of watchers is a courtesy and not a lock: a name proves nothing."
_EVERYONE_OR_NONE = "anyone", "nobody"


def listed(rules: Rules) -> list[tuple[str, str]]:
    level = rules.level
    return [
        ("Level", level.name if level.name == str(level) else f"{level.name}, {level}"),
        ("Countdown", f"{rules.countdown:g} s"),
        ("Time limit", minutes(rules.time_limit or 0)),
        ("Safe start", "on" if rules.safe_start else "off"),
        ("Play on", "on" if rules.play_on else "off"),
        ("No guessing", "on" if rules.no_guess else "off"),
        ("Watchers", _watchers(rules)),
        ("Pace", _pace(rules) if rules.pace else "no limit"),
    ]


def in_brief(rules: Rules) -> str:
    parts = [
        f"{minutes(rules.time_limit or 0)} limit",
        "all play on" if rules.play_on else "the first finish ends it",
    ]
    if rules.safe_start:
        parts.append("safe start")
    if rules.no_guess:
        parts.append("no guessing")
    if rules.pace:
        parts.append(_pace(rules))
    return ", ".join(parts)


async def edit_rules(window: Window, client: Client) -> None:
    rules = client.state.rules
    level = Entry("Level", rules.level.name, "A name, or WxH/M such as 20x12/40.", list(LEVELS))
    countdown = Entry("Countdown", f"{rules.countdown:g}", "Seconds, from 0 to 60.")
    limit = Entry("Time limit", f"{rules.time_limit:g}", "Seconds until every board freezes.")
    safe_start = Choice.switch(
        "Safe start", rules.safe_start, "The start cell opens for everyone at the same instant."
    )
    play_on = Choice.switch("Play on", rules.play_on, "Off, the first finish ends the race.")
    no_guess = Choice.switch("No guessing", rules.no_guess, NO_GUESS)
    watchers = Entry(
        "Watchers",
        _watchers(rules),
        f"anyone, nobody, or names with commas. {COURTESY}",
        _EVERYONE_OR_NONE,
    )
    about = "The most opens a second for each racer, from 1 up. Empty is no limit."
    pace = Entry("Pace", f"{rules.pace:g}" if rules.pace else "", about)
    changes: dict[str, Any] = {}

    def accept() -> None:
        who = watchers.value.strip()
        names = [name for name in who.split(",") if name.strip()]
        changes.update(
            level=level.value,
            countdown=_number(countdown, "seconds"),
            time_limit=_number(limit, "seconds"),
            safe_start=safe_start.on,
            play_on=play_on.on,
            no_guess=no_guess.on,
            watchers=who if who in _EVERYONE_OR_NONE else names or "nobody",
        )
        opens = _number(pace, "opens a second") if pace.value.strip() else None
        changes.pop("pace", None)
        if opens != rules.pace:  # An older server would refuse the key.
            changes["pace"] = opens
        rules.merged(changes)

    save = Button("Save", "save")
    controls = level, countdown, limit, safe_start, play_on, no_guess, watchers, pace, save
    dialog = Dialog("Rules", controls=controls, width=64)
    dialog.escape = "cancel"
    if await dialog.submit(window, accept):
        await client.configure(**changes)


def _watchers(rules: Rules) -> str:
    return rules.watchers if isinstance(rules.watchers, str) else ", ".join(rules.watchers)


def _pace(rules: Rules) -> str:
    return f"{rules.pace:g} opens a second"


def _number(entry: Entry, unit: str) -> float:
    try:
        return float(entry.value)
    except ValueError:
        raise BadInput(f"{entry.label} must be a number of {unit}") from None
