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
    from arena.cli import output, picture
    from arena.game.errors import BadInput
    from arena.protocol.messages import AnalysisReply
    from arena.records.position import parse_position
    from arena.records.text import decode, read_bytes

    text = decode(read_bytes(file))
    try:
        view = parse_position(text, mines)
        analysis = analyze(view)
    except BadInput as error:
        raise BadInput(f"{'standard input' if str(file) == '-' else file}: {error}") from None
    if svg:
        picture.save_picture(svg, view, analysis)
    if json:
        output.print_json({key: getattr(analysis, key) for key in AnalysisReply.__struct_fields__})
    else:
        picture.draw(view, analysis, output.console())
