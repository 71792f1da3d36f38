"""One document model for every report, and one renderer for each format."""

# mypy: implicit-reexport
from arena.reports.charts import Axis, ChartPoint, LineChart, Panel
from arena.reports.diagram import DIAGRAM_KEY, BoardDiagram
from arena.reports.document import (
    Attachment,
    Bar,
    Block,
    Card,
    Document,
    Figures,
    Heading,
    Intervals,
    Names,
    Output,
    Sentence,
    ShellCommand,
    Table,
    Tone,
)
from arena.reports.files import write_report
from arena.reports.pages import Shown, as_page, page_name
from arena.reports.redaction import Private, Redactor, public_plan
from arena.reports.remarks import boards_played, fault_card, proof_blocks, remarks, why_stopped
from arena.reports.terminal import as_text, show_document
