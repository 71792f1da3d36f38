"""What a report says, whatever its format. All text in it is plain, and renderers escape it."""

from collections.abc import Mapping
from enum import StrEnum, auto
from urllib.parse import quote

from msgspec import Struct

from arena.game import harmless_lines
from arena.reports.charts import Axis, LineChart
from arena.reports.diagram import BoardDiagram


class Tone(StrEnum):
    """How a sentence or a card stands out. The last three also mark a verdict."""

    PLAIN = auto()
    QUIET = auto()
    STRONG = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Heading(Struct):
    """The start of a section, which a link on the same page finds by its `anchor`."""

    text: str
    anchor: str = ""


class Sentence(Struct):
    """A sentence or a few. Like every link, `link` shows only on a page."""

    text: str
    tone: Tone = Tone.PLAIN
    link: str = ""


class Names(Struct):
    """Some words and a list of bots, each with its link or an empty one."""

    words: str
    links: dict[str, str]

    def __str__(self) -> str:
        return f"{self.words}: {', '.join(self.links)}."


class Figures(Struct):
    """A few figures to be taken in at a glance, by their labels."""

    figures: dict[str, str]

    def __str__(self) -> str:
        return " ".join(f"{label}: {figure}." for label, figure in self.figures.items())


class Table(Struct):
    """Rows under a header. One column has `names`, and the others have figures."""

    header: list[str]
    rows: list[list[str]]
    names: int = 0
    links: Mapping[str, str] = {}  # By name.
    parts: set[int] = set()  # The rows that are parts of a total above them.


class Bar(Struct):
    """An estimate and its 95% interval, as shares."""

    label: str
    value: float
    interval: tuple[float, float]
    link: str = ""


class Intervals(Struct):
    """A chart of figures that a table also gives, so a format may leave it out."""

    bars: list[Bar]
    unit: str = "%"

    @property
    def axis(self) -> Axis:
        ends = [end for bar in self.bars for end in bar.interval]
        return Axis(min(ends), max(ends))


class Output(Struct):
    """What a program wrote."""

    text: str

    @property
    def lines(self) -> list[str]:
        return harmless_lines(self.text, 1000).splitlines()


class ShellCommand(Struct):
    """A line to be pasted into a shell."""

    text: str


class Attachment(Struct):
    """A file that a page offers to save. Other formats give the `path` at which it was saved."""

    name: str
    content: bytes
    path: str | None = None

    @property
    def quoted(self) -> str:
        return quote(self.content)


class Card(Struct):
    """One of several things of a kind, such as a fault or a position, with what belongs to it."""

    title: str
    blocks: list["Block"] = []
    tone: Tone = Tone.PLAIN
    link: str = ""


Block = (
    Heading | Sentence | Names | Figures | Table | Intervals | LineChart | BoardDiagram | Output
    | ShellCommand | Attachment | Card
)  # fmt: skip


class Document(Struct):
    """A report. `title` says what was played, and `subject` says by whom, if that is one or two."""

    title: str
    blocks: list[Block]
    subject: str = ""
    seed: str = ""  # A site or a picture may be published, and leaves it out.

    @property
    def heading(self) -> str:
        played = f"{self.title}, seed {self.seed}" if self.seed else self.title
        return f"{self.subject}: {played}" if self.subject else played
