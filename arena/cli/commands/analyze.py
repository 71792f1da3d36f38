"""`arena analyze`."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.cli import flags
from arena.cli.command import OPTIONAL_CELL

if TYPE_CHECKING:
    from arena.analysis import Analysis
    from arena.evaluation import Evaluation
    from arena.game import Cell


def analyze(
    file: Annotated[Path, Argument(help="A position; - reads standard input.")],
    mines: Annotated[int | None, Option(min=0, help="The mine total, flagged ones too.")] = None,
    trust_flags: Annotated[
        bool, Option("--trust-flags", help="Take every flag as a known mine.")
    ] = False,
    why: Annotated[
        str | None,
        Option(metavar=OPTIONAL_CELL, help="Also prove this cell, or the easiest safe one."),
    ] = None,
    best: Annotated[
        bool, Option("--best", help="Also find the best move, and what the others cost.")
    ] = False,
    play_outs: Annotated[
        int | None,
        Option(min=1, help="With --best, the most for each cell.", show_default="10,000"),
    ] = None,
    first_click: flags.FirstClick = "zero",
    svg: flags.Svg = None,
    json: flags.Json = False,
) -> None:
    """Show each closed cell's exact probability of a mine, and on request a proof or the best move.

    Example: arena analyze position.mine --best --svg position.svg
    """
    from dataclasses import replace

    from msgspec import structs

    from arena.analysis import analyze
    from arena.cli.show import output, position
    from arena.formats import read_position
    from arena.game import BadInput, BadOption
    from arena.proofs import explain
    from arena.protocol import AnalysisReply
    from arena.simulation import read_first_click
    from arena.storage import FileKind, check_outputs, name_of

    check_outputs({FileKind.PICTURE: svg}, inputs=[file])
    cell = _read_cell(why) if why else None
    rule = read_first_click(first_click)
    if not best and (play_outs or rule != "zero"):
        output.note("--play-outs and --first-click apply only beside --best, and are ignored")
    view = replace(read_position(file, mines, warn=output.note), first_click=rule)
    try:
        analysis = analyze(view, trust_flags=trust_flags)
    except BadInput as error:
        hint = "; a flag may be wrong, so try without --trust-flags" if trust_flags else ""
        raise BadInput(f"{name_of(file)}: {error}{hint}") from None
    try:
        proof = None if why is None else explain(view, cell)
        evaluation = _evaluate(analysis, play_outs, trust_flags=trust_flags) if best else None
    except BadOption:
        raise
    except BadInput as error:
        raise BadInput(f"{name_of(file)}: {error}") from None
    draw = partial(position.draw, view, analysis, evaluation=evaluation, proof=proof)
    if svg:
        position.save_picture(svg, view, draw)
    if json:
        fields = {key: getattr(analysis, key) for key in AnalysisReply.__struct_fields__}
        fields |= {} if why is None else {"proof": proof}
        output.print_json(fields | (structs.asdict(evaluation) if evaluation else {}))
        if warning := position.against_flags(view, analysis, evaluation):
            output.note(warning)
    else:
        draw(output.console())
        if why is not None and not proof:
            print(position.why_no_proof(analysis, cell))
        if not (best or analysis.safe or analysis.too_large) and analysis.safest:
            print("Add --best to find the best move.")


def _read_cell(text: str) -> "Cell":
    from arena.game import BadInput

    if match := re.fullmatch(r"[(\s]*([0-9]{1,9})\s*,\s*([0-9]{1,9})[)\s]*", text):
        return int(match[1]), int(match[2])
    raise BadInput("--why takes a cell such as 4,2, counted from 0 at the top left, or nothing")


def _evaluate(analysis: "Analysis", play_outs: int | None, *, trust_flags: bool) -> "Evaluation":
    from arena.analysis import analyze
    from arena.cli.show import output
    from arena.evaluation import PLAY_OUTS, evaluate
    from arena.game import BadInput

    if trust_flags and analysis.layouts != analyze(analysis.view).layouts:
        raise BadInput(
            "the numbers do not prove every flag, and --best cannot take one on trust; "
            "leave out --trust-flags"
        )
    return evaluate(analysis.view, play_outs=play_outs or PLAY_OUTS, note=output.note)
