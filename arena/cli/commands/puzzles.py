"""`arena puzzles`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from arena.cli import flags
from arena.cli.exits import Exit


def puzzles(
    file: Annotated[Path, Argument(metavar="FILE.jsonl", help="Where to write them.")],
    count: Annotated[int, Option(min=1, max=10_000, help="How many of each grade.")] = 20,
    grade: Annotated[
        list[str] | None,
        Option(help="single, pair, chain, count or guess; repeatable.", show_default="all"),
    ] = None,
    level: flags.Level = "expert",
    seed: Annotated[
        str | None, Option(help="The puzzles follow from it.", show_default="new")
    ] = None,
) -> None:
    """Draw graded positions from real games, to score a bot on with check --position.

    Example: arena puzzles puzzles.jsonl --count 50 --grade pair --grade chain
    """
    from arena.cli.show import output
    from arena.cli.show.reports import CommandProgress
    from arena.formats import is_puzzle_file, write_puzzles
    from arena.game import BadInput, counted, harmless, parse_level
    from arena.puzzles import GRADES, OutOfPuzzles, draw_puzzles
    from arena.runs import command_line
    from arena.simulation import read_seed
    from arena.storage import FileKind, check_outputs

    grades, size, seed = list(dict.fromkeys(grade or GRADES)), parse_level(level), read_seed(seed)
    if not set(grades) <= set(GRADES):
        raise BadInput(f"--grade is one of {', '.join(GRADES)}")
    if not is_puzzle_file(file):
        raise BadInput(f"give the file a name that ends in .jsonl, and not {harmless(str(file))}")
    check_outputs({FileKind.PUZZLES: file})
    drawn = []
    for one in grades:
        source = draw_puzzles(one, size, seed)
        try:
            for _ in CommandProgress().through(range(count), f"{one} puzzles"):
                drawn.append(next(source))
        except OutOfPuzzles as error:
            output.note(f"{error}; try another --level.")
    if drawn:
        write_puzzles(file, drawn)
        check = command_line("check", "BOT", {"position": file})
        what = f"{counted(len(drawn), 'puzzle')} of {size.name}, seed {seed}"
        print(harmless(f"Wrote {what}. To score a bot: {check}", 4000))
    if len(drawn) < count * len(grades):
        raise typer.Exit(Exit.FAILED)
