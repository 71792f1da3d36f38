"""`arena analyze`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags


def analyze(
    file: Annotated[Path, Argument(help="A position; - reads standard input.")],
    mines: Annotated[int | None, Option(min=0, help="The mine total, flagged ones too.")] = None,
    svg: flags.Svg = None,
    json: flags.Json = False,
) -> None:
    """Show each closed cell's exact probability of a mine.

    Example: arena analyze position.mine --svg position.svg
    """
    from arena.analysis import analyze
    from arena.cli.show import output, position
    from arena.formats import decode, parse_position, read_bytes
    from arena.game import BadInput
    from arena.protocol import AnalysisReply

    text = decode(read_bytes(file))
    try:
        view = parse_position(text, mines)
        analysis = analyze(view)
    except BadInput as error:
        raise BadInput(f"{'standard input' if str(file) == '-' else file}: {error}") from None
    if svg:
        position.save_picture(svg, view, analysis)
    if json:
        output.print_json({key: getattr(analysis, key) for key in AnalysisReply.__struct_fields__})
    else:
        position.draw(view, analysis, output.console())
