"""A made-up class of twelve, as each course site would hand it over."""

import csv
import io
import zipfile
from typing import NamedTuple

ASSIGNMENT = "course-fall-project3-minesweeper"
CAREFUL = """
import arena
def move(view):
    analysis = arena.analyze(view)
    return analysis.safe or analysis.safest
"""


class Pupil(NamedTuple):
    name: str
    canvas: str
    login: str
    id: str


CLASS = [
    Pupil(name, canvas, login, str(7310001 + 137 * number))
    for number, (name, canvas, login) in enumerate(
        [
            ("Ada Quill", "quillada", "ada-q"),
            ("Bo Nakamura", "nakamurabo", "bnakamura"),
            ("Zoë Müller", "müllerzoë", "zoe-mueller"),
            ("Sam Reed", "reedsam", "samreed"),
            ("Sam Reed", "reedsam", "samreed2"),
            (
                "Maria del Carmen Fernandez de la Vega y Ruiz",
                "fernandezdelavegayruizmariadelcarmen",
                "maria-del-carmen-fernandez-de-la-vega-r",
            ),
            (
                "Maria del Carmen Fernandez de la Vega y Sanz",
                "fernandezdelavegayruizmariadelcarmena",
                "maria-del-carmen-fernandez-de-la-vega-s",
            ),
            ("Dara O'Neil", "oneildara", "doneil"),
            ("王小明", "王小明", "xiaoming-w"),
            ("Ingrid Holm", "holmingrid", "iholm"),
            ("Jules Petit", "petitjules", "jpetit"),
            ("Kofi Mensah", "mensahkofi", "kmensah"),
        ]
    )
]
LATECOMER = Pupil("Ada Quill", "quillada", "aaa-late", "7319999")
NOTEBOOK, LIBRARY = 10, 11  # The two whose entries cannot start.


def signed(turns):
    """A bot that can be told from the others, since it resigns in that turn."""
    return f"""
import arena
def move(view):
    analysis = arena.analyze(view)
    return [] if view.turn == {turns} else (analysis.safe or [analysis.safest])[0]
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def handed_in(number):
    """The files of that student, whose bot resigns in turn `number + 1`."""
    bot = signed(number + 1)
    ways = {
        1: {"solver.py": bot, "report.pdf": "%PDF"},
        2: {"bot.py": "from helpers import move", "helpers.py": bot},
        3: {"project.zip": zipped({"project/main.py": bot, "__MACOSX/project/._main.py": "x"})},
        5: {"agent.py": bot, "test_agent.py": "def move(view): pass", "notes.py": "N = 1"},
        7: {"all.zip": zipped({"inner.zip": zipped({"src/player.py": bot, "README.md": ""})})},
        9: {"bot.py": "\N{BYTE ORDER MARK}" + bot.replace("\n", "\r\n")},
        NOTEBOOK: {"solver.ipynb": "{}"},
        LIBRARY: {"bot.py": f"import surely_not_installed\n{bot}"},
    }
    return ways.get(number, {"bot.py": bot})


def canvas(pupil, files, attempt=0, *, late=False):
    first = 90_000_000 + 1000 * attempt
    prefix = f"{pupil.canvas}_{'LATE_' * late}{pupil.id}"
    again = f"-{attempt}." if attempt else "."
    return {
        f"{prefix}_{upload}_{name.replace('.', again)}": content
        for upload, (name, content) in enumerate(files.items(), first)
    }


def moodle(pupil, files, attempt=0, *, late=False):
    folder = f"{pupil.name}_{pupil.id}_assignsubmission_file"
    return {f"{folder}/{name}": content for name, content in files.items()}


def classroom(pupil, files, attempt=0, *, late=False):
    files = files | {".git/HEAD": "ref: refs/heads/main", "README.md": "The task."}
    return {f"{ASSIGNMENT}-{pupil.login}/{name}": content for name, content in files.items()}


def blackboard(pupil, files, attempt=0, *, late=False):
    prefix = f"Project_3_{pupil.login}_attempt_2026-03-{2 + attempt:02}-23-40-11"
    return {f"{prefix}_{name}": text for name, text in files.items()} | {f"{prefix}.txt": "Name:"}


def brightspace(pupil, files, attempt=0, *, late=False):
    folder = f"{pupil.id}-55501 - {pupil.name} - Mar {9 + attempt}, 2026 1140 PM"
    return {f"{folder}/{name}": text for name, text in files.items()} | {"index.html": ""}


def whole_class(form):
    return {
        name: content
        for number, pupil in enumerate(CLASS)
        for name, content in form(pupil, handed_in(number), late=number == 4).items()
    }


def deliver(path, files):
    """Write a download: a zip file if its name says so, and otherwise a folder."""
    for name, content in ({"": zipped(files)} if path.suffix == ".zip" else files).items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read_grades(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
