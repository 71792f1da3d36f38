"""`arena analyze`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags


def analyze(
    file: Annotated[Path, Argument(help="A position; - reads standard input.")],
    mines: Annotated[int | None, Option(min=0, help="The mine total, flagged ones too.")] = None,
    trust_flags: Annotated[
        bool, Option("--trust-flags", help="Take every flag as a known mine.")
    ] = False,
    svg: flags.Svg = None,
    json: flags.Json = False,
) -> None:
    """Show each closed cell's exact probability of a mine.

    Example: arena analyze position.mine --svg position.svg
    """
    from arena.analysis import analyze
    from arena.cli.show import output, position
    from arena.formats import read_position
    from arena.game import BadInput
    from arena.protocol import AnalysisReply
    from arena.storage import name_of

    view = read_position(file, mines, warn=output.note)
    try:
        analysis = analyze(view, trust_flags=trust_flags)
    except BadInput as error:
        hint = "; a flag may be wrong, so try without --trust-flags" if trust_flags else ""
        raise BadInput(f"{name_of(file)}: {error}{hint}") from None
    if svg:
        position.save_picture(svg, view, analysis)
    if json:
        output.print_json({key: getattr(analysis, key) for key in AnalysisReply.__struct_fields__})
        if warning := position.against_flags(view, analysis):
            output.note(warning)
    else:
        position.draw(view, analysis, output.console())
