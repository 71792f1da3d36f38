"""Show a replay as text or JSON, and save it in files."""

from collections import Counter
from functools import partial
from pathlib import Path
from textwrap import indent

from rich.progress import Progress

from arena.cli.show import output, position
from arena.formats import format_position, format_rawvf, read_record
from arena.game import BadInput, Label, harmless, harmless_lines, record_json, three_bv
from arena.replay import Replay, analyze_with_start, replay_page
from arena.storage import FileKind, OutputPlaces, write_text


def print_list(files: list[Path], *, json: bool) -> None:
    """Print a line for each record, and a note for each file that is not one."""
    listed = []
    for file in files:
        try:
            record = read_record(file)
            level = record.rules.level
        except BadInput as error:
            output.note(harmless(f"skipped: {error}", 600))
            continue
        name = str(file).encode(errors="replace").decode()
        players, winner = record.players, record.winner
        listed.append({"file": name, "level": str(level), "players": players, "winner": winner})
        if not json:
            result = f"{winner} won" if winner else "nobody won"
            print(harmless(f"{name}  {level.name}  {', '.join(players)}: {result}", 2000))
    if not listed:
        raise BadInput(f"{files[0].parent} holds no records")
    if json:
        output.print_json({"records": listed})
    else:
        output.note("Name one of these files to replay it.")


def add_costs(replay: Replay) -> None:
    """Work out what each guess cost, with progress on standard error."""
    guesses, console = replay.guesses_to_cost, output.console(stderr=True)
    risks = sum(step.label is not Label.PROVEN_SAFE for step in replay.steps)
    if len(guesses) < risks:
        output.note(f"To save time, only the last {len(guesses)} of {risks:,} guesses get a cost.")
    if guesses and not console.is_terminal:
        output.note("Working out what each guess cost; --no-costs skips this.")
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        for made in progress.track(guesses, description="Working out what each guess cost"):
            replay.add_cost(made, output.note)


def print_text(replay: Replay) -> None:
    """Print a line for each move."""
    record = replay.record
    level = record.rules.level
    ending = f"{replay.outcome} ({harmless(replay.reason)})" if replay.reason else replay.outcome
    print(f"{replay.player} on {level.name}, 3BV {three_bv(level, record.mines)}: {ending}")
    for number, step in enumerate(replay.steps, 1):
        _print_output(replay.printed.get(number - 1))
        cell = f"{step.cell[0]},{step.cell[1]}"
        print(f"{number:>5} {step.seconds:>8.3f} s  {cell:<8}{step}")
        if step.proof:
            print(indent(str(step.proof), " " * 8))
    _print_output(replay.printed.get(len(replay.steps)))
    labels = Counter(step.label for step in replay.steps)
    print(
        f"Proven safe: {labels[Label.PROVEN_SAFE]}. Forced guesses: {labels[Label.FORCED_GUESS]}. "
        f"Needless risks: {labels[Label.NEEDLESS_RISK]}."
    )
    print(replay.verdict.words)
    if len(record.players) > 1:
        others = ", ".join(name for name in record.players if name != replay.player)
        print(f"Use --player to see the game of another player: {others}")


def _print_output(printed: str | None) -> None:
    if printed:
        for line in harmless_lines(printed, len(printed)).splitlines():
            print(f"      | {line}")


def print_json(replay: Replay) -> None:
    record = replay.record
    output.print_json(
        {
            "player": replay.player,
            "level": str(record.rules.level),
            "status": replay.status,
            "outcome": replay.outcome,
            "reason": replay.reason,
            "three_bv": three_bv(record.rules.level, record.mines),
            "verdict": replay.verdict.words,
            "moves": replay.steps,
            "printed": [{"move": made + 1, "text": text} for made, text in replay.printed.items()],
        }
    )


def save(replay: Replay, move: int | None, files: OutputPlaces, *, printed: bool) -> None:
    """Write the files that were asked for. The page has the bot's output only with `printed`."""
    mine, svg = files[FileKind.POSITION], files[FileKind.PICTURE]
    if mine or svg:
        before = max((move or len(replay.steps)) - 1, 0)
        view = replay.view(before)
        if mine:
            write_text(mine, format_position(view))
        if svg:
            cell = replay.steps[before].cell if replay.steps else None
            draw = partial(position.draw, view, analyze_with_start(view), mark=cell)
            position.save_picture(svg, view, draw)
    if html := files[FileKind.REPLAY_PAGE]:
        write_text(html, replay_page(replay, move=move, printed=printed))
    if rawvf := files[FileKind.RAWVF]:
        write_text(rawvf, format_rawvf(replay.record, replay.player))
    if record := files[FileKind.RECORD]:
        write_text(record, record_json(replay.record).decode())
