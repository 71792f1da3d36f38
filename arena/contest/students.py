"""What a contest's plan knows of its students. It is stored as the plan's `details`."""

from collections.abc import Collection

import msgspec
from msgspec import Struct, structs

from arena.reports import Attachment, Private, page_name
from arena.runs import Plan


class Student(Struct, frozen=True):
    """Whoever handed in an entry, whether or not it could be started."""

    name: str  # The entry's name too.
    id: str = ""  # From the course site. Like the next two, it appears only in the grades.
    submission: str = ""  # The names of its files or its folder in the download.
    late: bool = False
    digest: str = ""  # A hash of its files' contents.
    shown_boards: bool = False  # Whether it came, or changed, after its boards had been shown.
    bot: str = ""  # The file that plays, by its path in what they handed in: `work.zip/src/bot.py`.
    missing: bool = False  # They are in the entry list, but handed in nothing.

    @property
    def page(self) -> str:
        """The name of the file that has their feedback."""
        return f"{page_name(self.name)}.html"


class Roll(Struct, frozen=True):
    """A contest's students, and where their entries came from."""

    students: list[Student]
    download: str = ""
    adapter: str | None = None
    no_analysis: bool = False
    adapter_file: Attachment | None = None  # The adapter as it was, unless it is large.
    has_ledger: bool = True  # Results of format 2 do not say which boards have been shown.

    @staticmethod
    def of(plan: Plan) -> "Roll":
        return msgspec.convert(plan.details, Roll)

    def added_to(self, plan: Plan) -> Plan:
        return structs.replace(plan, details=msgspec.to_builtins(self))

    def private(self, silenced: Collection[str] = ()) -> Private:
        """Return what must be kept out of everything that is handed out."""
        with_ids = [student for student in self.students if student.id]
        files = [name for student in with_ids for name in student.submission.split("; ")]
        return Private([self.download], files, [student.id for student in with_ids], silenced)
