"""Each command on a student's page runs as pasted, and shows what the page says."""

import re
import shlex
from html import unescape
from urllib.parse import unquote_to_bytes

import pytest

from tests.contest.classes import deliver, read_grades, zipped
from tests.programs import Programs

pytestmark = pytest.mark.slow

# It guesses at random, names the rule and its seed in a crash, and imports a file beside it.
SOLVER = """
import random
from arena import analyze
from limits import LAST_TURN
def choose(view):
    if view.turn == LAST_TURN and view.seed % 2:
        raise RuntimeError(f"{view.first_click} {view.start} {view.seed} {hash(view.rows)}")
    return analyze(view).safe or random.choice(view.closed())
"""
WORK = {"solver.py": SOLVER, "limits.py": "LAST_TURN = 4"}
BOT = "from solver import choose\ndef move(view): return choose(view)"
LAYOUTS = "\n".join(
    "\n".join("".join(".*"[(x * y + n * x + y) % 7 == 3] for x in range(9)) for y in range(9))
    + "\n"
    for n in range(6)
)
LEVEL = "--level", "9x9/14"


def cards(page):
    """Yield the text of each card, and the words of its command."""
    for card in re.findall(r'<li class="card">(.*?)</li>', page, re.DOTALL):
        if command := re.search(r'class="command">arena (.*?)</pre>', card):
            yield unescape(re.sub("<.*?>", "", card)), shlex.split(unescape(command[1]))


def follow(programs, entry, folder, *flags):
    """Play a contest, and return the student's page and shell, with its files saved there."""
    deliver(programs.folder, {f"class/{name}": content for name, content in entry.items()})
    contest = "--entries", "class", "--boards", 16, "--no-sandbox", "--seed", "a-secret-seed"
    programs.run("tournament", *contest, *flags, "--feedback", "pages", "--grades", "grades.csv")
    (row,) = read_grades(programs.folder / "grades.csv")
    page = (programs.folder / "pages" / row["feedback"]).read_text()
    assert "a-secret-seed" not in page
    saved = re.findall(r'download="(.*?)" href="data:.*?,(.*?)"', page)
    files = folder | {name: unquote_to_bytes(data) for name, data in saved}
    return page, Programs(deliver(programs.folder / "home", files))


def check_every_card(page, student):
    faults = 0
    for text, command in cards(page):
        crash = re.search(r"RuntimeError: .*\d", text)
        said = student.run(*command, code=1 if crash else 0)[0]
        faults += bool(crash)
        if crash:
            assert crash[0] in said
        elif lost := re.search(r"(\d+,\d+ was a .*?\))", text):
            assert lost[1] in said
        else:
            assert "Total cost" in said
    assert faults


@pytest.mark.parametrize(
    "rules",
    [
        LEVEL,
        (*LEVEL, "--start", "bot"),
        (*LEVEL, "--start", "0,0", "--first-click", "safe"),
        (*LEVEL, "--start", "bot", "--first-click", "safe", "--score", "expected"),
        (*LEVEL, "--no-guess", "--move-time", 7),
        ("--boards-from", "layouts.txt"),
    ],
    ids=str,
)
def test_the_commands_repeat_each_game_under_the_contests_rules(programs, rules):
    programs.write("layouts.txt", LAYOUTS)
    work = WORK | {"bot.py": BOT}
    page, student = follow(programs, {"ada.zip": zipped(work)}, work, *rules)
    check_every_card(page, student)
    general = shlex.split(unescape(re.search(r'class="command">arena (.*?)</pre>', page)[1]))
    assert {str(word) for word in rules if str(word).startswith("--")} <= set(general)
    assert student.start(*general).communicate()[0].startswith("Board 0")


def test_a_late_crash_is_repeated_on_the_layout_as_it_was_redrawn(programs):
    work = WORK | {"bot.py": BOT, "limits.py": "LAST_TURN = 7"}
    entry = {f"ada/{name}": text for name, text in work.items()}
    page, student = follow(programs, entry, work, "--level", "9x9/22", "--score", "expected")
    assert any("in the play that goes on" in text for text, _ in cards(page))
    check_every_card(page, student)


@pytest.mark.parametrize("adapter", ["course/bot.py", "course"])
def test_the_adapter_comes_with_the_page(programs, adapter):
    deliver(programs.folder, {"course/bot.py": BOT, "course/limits.py": WORK["limits.py"]})
    entry = {f"ada/{name}": text for name, text in WORK.items()}
    check_every_card(*follow(programs, entry, WORK, *LEVEL, "--adapter", adapter))


def test_a_mistakes_command_gives_its_move_and_its_cost(programs):
    work = {"bot.py": "def move(view): return view.closed()[0]"}
    page, student = follow(programs, {"ada/bot.py": work["bot.py"]}, work, *LEVEL)
    mistakes = [(text, command) for text, command in cards(page) if "--position" in command]
    assert (len(mistakes), "pseudonyms, you are" in page, "luck" in page) == (3, True, False)
    for text, command in mistakes:
        cost, cell = re.search(r"(?s)(cost .*?): .*It opened (\d+,\d+)", text).groups()
        assert re.search(rf": {cell} .*; {re.escape(cost)}", student.run(*command)[0])


def test_a_page_and_its_commands_give_the_proof_that_was_missed(programs):
    work = {"bot.py": "def move(view): return view.closed()[0]"}
    page, student = follow(programs, {"ada/bot.py": work["bot.py"]}, work, *LEVEL)
    missed = [card for card in cards(page) if re.search("a cell was safe|provably safe", card[0])]
    assert {"--position" in command for _, command in missed} == {True, False}
    for text, command in missed:
        first_step = re.search(r"Why \d+,\d+ was (?:safe|a mine):\s*(.*)", text)[1]
        assert first_step in student.run(*command)[0]


@pytest.mark.node
def test_the_cause_of_a_crash_is_shown_although_a_long_stack_follows_it(programs):
    code = """
        Error.stackTraceLimit = 30;
        const dive = (depth) => (depth ? dive(depth - 1) : undefined.cause);
        require("readline").createInterface({input: process.stdin}).on("line", () => dive(40));
    """
    page, _ = follow(programs, {"ada.js": code}, {}, *LEVEL)
    assert "Cannot read properties of undefined" in page


def test_a_resignation_has_a_cause(programs):
    page, _ = follow(programs, {"ada.py": "def move(view): return []"}, {}, *LEVEL)
    assert "resigned, by answering turn 1 with no cell" in page


def test_later_feedback_has_the_adapter_as_it_was_in_the_contest(programs):
    deliver(
        programs.folder, {"class/ada.py": "LAST = -1", "course.py": "def move(view): return []"}
    )
    contest = "--entries", "class", "--adapter", "course.py", "--boards", 2, "--no-sandbox"
    programs.run("tournament", *contest, "--out", "out")
    (programs.folder / "course.py").unlink()
    programs.run("report", "out", "--feedback", "pages")
    (data,) = re.findall(
        r'download="arena_adapter.py" href="data:.*?,(.*?)"',
        next(programs.folder.glob("pages/ada*")).read_text(),
    )
    assert unquote_to_bytes(data) == b"def move(view): return []"
