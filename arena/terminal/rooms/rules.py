"""A room's rules: in words, and in the host's editor."""

from typing import Any

from arena.client import Client
from arena.game import LEVELS, MAX_SEATS, BadInput, Rules
from arena.terminal.dialogs.controls import Button, Selector, TextField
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
    level = TextField("Level", rules.level.name, "A name, or WxH/M such as 20x12/40.", list(LEVELS))
    countdown = TextField("Countdown", f"{rules.countdown:g}", "Seconds, from 0 to 60.")
    limit = TextField("Time limit", f"{rules.time_limit:g}", "Seconds until every board freezes.")
    safe_start = Selector.switch(
        "Safe start", rules.safe_start, "The start cell opens for everyone at the same instant."
    )
    play_on = Selector.switch("Play on", rules.play_on, "Off, the first finish ends the race.")
    no_guess = Selector.switch("No guessing", rules.no_guess, NO_GUESS)
    watchers = TextField(
        "Watchers",
        _watchers(rules),
        f"anyone, nobody, or names with commas. {COURTESY}",
        _EVERYONE_OR_NONE,
    )
    about = "The most opens a second for each racer, from 1 up. Empty is no limit."
    pace = TextField("Pace", f"{rules.pace:g}" if rules.pace else "", about)
    seats = TextField("Seats", str(rules.seats), f"How many may race, from 1 to {MAX_SEATS}.")
    changes: dict[str, Any] = {}

    def accept() -> None:
        who = watchers.value.strip()
        names = [name for name in who.split(",") if name.strip()]
        changes.clear()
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
        racers = _number(seats, "racers")
        newer = {"pace": opens, "seats": int(racers) if racers.is_integer() else racers}
        # An older server would refuse these keys, so they are sent only if they changed.
        changes.update({rule: new for rule, new in newer.items() if new != getattr(rules, rule)})
        rules.merged(changes)

    save = Button("Save", "save")
    controls = level, countdown, limit, safe_start, play_on, no_guess, watchers, pace, seats, save
    dialog = Dialog("Rules", controls=controls, width=64, escape="cancel")
    if await dialog.submit(window, accept):
        await client.configure(**changes)


def _watchers(rules: Rules) -> str:
    return rules.watchers if isinstance(rules.watchers, str) else ", ".join(rules.watchers)


def _pace(rules: Rules) -> str:
    return f"{rules.pace:g} opens a second"


def _number(entry: TextField, unit: str) -> float:
    try:
        return float(entry.value)
    except ValueError:
        raise BadInput(f"{entry.label} must be a number of {unit}") from None
