"""Draw an emulated screen as SVG. Every character is placed, so any monospace font lines up."""

from html import escape
from itertools import groupby

WIDTH, HEIGHT, MARGIN = 10, 20, 12
BACKGROUND, FOREGROUND = "#121212", "#d0d0d0"
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


def to_svg(screen, title):
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    shapes, words = [], []
    for y in range(screen.lines):
        row = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for (ink, paper, bold, line), run in groupby(row, lambda pair: _look(pair[1])):
            run = list(run)
            if paper != BACKGROUND:
                shapes.append(_rect(run[0][0], y, len(run), 1, paper))
            shapes += [_rect(x, y, 1, 0.5, ink) for x, char in run if char.data == "▀"]
            if shown := [(x, char.data) for x, char in run if char.data.strip(" ▀")]:
                places = " ".join(str(x * WIDTH) for x, _ in shown)
                extra = ' font-weight="bold"' * bold + f' text-decoration="{line}"' * bool(line)
                text = escape("".join(char for _, char in shown))
                words.append(
                    f'<text x="{places}" y="{y * HEIGHT + 15}" fill="{ink}"{extra}>{text}</text>'
                )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-family="{FONTS}" font-size="16">',
            f"<title>{escape(title)}</title>",
            f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="8" '
            f'fill="{BACKGROUND}"/>',
            '<g shape-rendering="crispEdges">',
            *shapes,
            "</g>",
            *words,
            "</svg>\n",
        ]
    )


def _look(char):
    ink, paper = _colour(char.fg, FOREGROUND), _colour(char.bg, BACKGROUND)
    line = "underline" if char.underscore else "line-through" if char.strikethrough else ""
    return (*((paper, ink) if char.reverse else (ink, paper)), char.bold, line)


def _colour(name, default):
    return default if name == "default" else f"#{name}"


def _rect(x, y, width, height, fill):
    size = f'width="{width * WIDTH}" height="{height * HEIGHT:g}"'
    return f'<rect x="{x * WIDTH}" y="{y * HEIGHT}" {size} fill="{fill}"/>'
