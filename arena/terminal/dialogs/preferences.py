"""The dialogs for the player's own things: settings, level and best times."""

from arena.game import LEVELS, clean_name, counted, parse_level
from arena.terminal.dialogs.controls import Button, Selector, TextField
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import GOOD, PLAIN, QUIET
from arena.terminal.drawing.text import Line
from arena.terminal.player_profile import Assist, Games, Profile, solo_rules
from arena.terminal.window import Window

NO_GUESS = "Deal only boards that logic alone can clear."
_ASSISTS = (
    "Guard asks before a needless risk. Candidates also marks proven cells. "
    "Best also shows every percentage. Solo only."
)


async def edit_settings(window: Window, profile: Profile) -> None:
    settings = profile.settings
    assist = Selector("Assist", list(Assist), settings.assist, _ASSISTS)
    questions = Selector.switch(
        "Question marks", settings.question_marks, "Off also erases those on the board."
    )
    safe_start = Selector.switch(
        "Safe start", settings.safe_start, "The next game begins with a safe area open."
    )
    no_guess = Selector.switch("No guessing", settings.no_guess, NO_GUESS)
    name = TextField("Name", profile.name, "What the others in a room see.")
    chords = Selector.switch(
        "Click chords", settings.click_chords, "A left click on a number chords, as Space does."
    )

    def accept() -> None:
        solo_rules(settings.level, safe_start.on, no_guess.on)
        profile.rename(clean_name(name.value))
        profile.set(
            assist=Assist(assist.value),
            question_marks=questions.on,
            safe_start=safe_start.on,
            no_guess=no_guess.on,
            click_chords=chords.on,
        )

    controls = assist, questions, safe_start, no_guess, name, chords, Button("Save", "save")
    await Dialog("Settings", controls=controls, escape="cancel").submit(window, accept)


async def choose_level(window: Window, profile: Profile) -> None:
    settings = profile.settings
    size = TextField("WxH/M", str(parse_level(settings.level)), "Width x height / mines: 20x12/40.")
    custom = Dialog("Custom level", controls=[size, Button("Save", "save")], width=44)

    def accept() -> None:
        rules = solo_rules(size.value, settings.safe_start, settings.no_guess)
        profile.set(level=rules["level"])

    names = {str(number): name for number, name in enumerate(LEVELS, 1)}
    buttons = [Button(name, key, _describe_size(name)) for key, name in names.items()]
    dialog = Dialog("Level", controls=[*buttons, Button("custom…", "c")], width=44)
    dialog.focus = [*LEVELS, settings.level].index(settings.level)
    while key := await dialog.ask(window):
        if key in names:
            profile.set(level=names[key])
            return
        if await custom.submit(window, accept):
            return


async def show_best_times(window: Window, profile: Profile) -> None:
    times = profile.best_times
    names: dict[str, list[str]] = {}
    for name, level in LEVELS.items():
        names.setdefault(str(level), []).append(name)
    columns = f"{'Unaided':>12}{'Assisted':>12}{'Played':>8}{'Won':>7}"
    labels = _labels([*names, *times.unaided, *times.assisted, *times.games], names)
    width = max(18, *map(len, labels.values()))
    rows: list[Line] = [[(f"{'Level':<{width}}", QUIET), (columns, QUIET)]]
    for kind, label in labels.items():
        row = [(f"{label:<{width}}", PLAIN)]
        for table in times.unaided, times.assisted:
            row.append(
                (f"{table[kind]:>10.2f} s", GOOD) if kind in table else (f"{'-':>12}", QUIET)
            )
        games = times.games.get(kind, Games())
        rows.append([*row, (f"{games.played:>8}{games.won:>7}", PLAIN if games.played else QUIET)])
    await Dialog("Best times", rows, width=width + 43).ask(window)


def _labels(kinds: list[str], names: dict[str, list[str]]) -> dict[str, str]:
    """Label each kind of game. Those with an aid are indented under their level's classic game."""
    labels = {}
    for size in dict.fromkeys(kind.partition(", ")[0] for kind in kinds):
        labels[size] = ", ".join(names.get(size, [size]))
        aided = sorted(kind for kind in kinds if kind.startswith(f"{size}, "))
        labels |= {kind: f"  {kind.partition(', ')[2]}" for kind in aided}
    return labels


def _describe_size(name: str) -> str:
    level = parse_level(name)
    return f"{level.width}x{level.height}, {counted(level.mines, 'mine')}"
