"""A folder of entries, from the command to the site."""

import re

import pytest

import arena
from arena.tournament.vouching import FEWEST_RECHECKED
from tests.cli.test_tournament import LOGGING_BOT, newly_played

CAREFUL = (
    "import arena\ndef move(view):\n    a = arena.analyze(view)\n    return a.safe or a.safest"
)
FLAGS = "--entries", "class 4", "--level", "easy", "--boards", 6, "--out", "out"


@pytest.mark.bubblewrap
def test_broken_entries_are_listed_and_the_rest_play_confined(programs):
    secret = programs.folder / programs.write("marks.txt", "")
    programs.write("class 4/Zoë Ñ/handed in/bot.py", CAREFUL)
    programs.write("class 4/nosy.py", f"def move(view): open({str(secret)!r})")
    programs.write("class 4/typo.py", "def move(view:")
    programs.write("class 4/unbuilt/arena.toml", 'command = "./bot"\nbuild = "false"')
    for litter in "late.zip", "README.md", ".DS_Store", "__MACOSX/._nosy.py":
        programs.write(f"class 4/{litter}", "x")

    out, err = programs.run("tournament", "random", *FLAGS, "--html", "site")
    assert "README.md" in err
    assert "typo did not play" in out
    report = programs.json("report", "out")
    assert [row["bot"] for row in report["standings"]] == ["Zoë Ñ", "random", "nosy"]
    assert "FileNotFoundError" in report["first_faults"][0]["reason"]
    reasons = {entry["bot"]: entry["reason"] for entry in report["not_started"]}
    assert reasons.keys() == {"late", "typo", "unbuilt"}
    assert ("unpack" in reasons["late"], "SyntaxError" in reasons["typo"]) == (True, True)
    feedback, _ = programs.run("report", "out", "--bot", "TYPO", "--markdown", "typo.md")
    for text in feedback, (programs.folder / "typo.md").read_text():
        assert "SyntaxError" in text
        assert not re.search("unbuilt|nosy|Blunders", text)

    site = "".join(page.read_text() for page in (programs.folder / "site").rglob("*.html"))
    assert "SyntaxError" in site
    assert programs.folder.name not in site
    assert report["seed"] not in site
    programs.run("tournament", "class 4/typo.py", *FLAGS, code=4)


@pytest.mark.slow
def test_a_late_or_corrected_entry_plays_only_its_own_games(programs):
    logging = LOGGING_BOT.replace('"played"', repr(str(programs.folder / "played")))
    command = "tournament", *FLAGS, "--no-sandbox"
    programs.write("class 4/early.py", logging)
    programs.write("class 4/wrong.py", "(")
    programs.run(*command)
    assert newly_played(programs) == 6
    programs.write("class 4/late.py", logging)
    programs.write("class 4/wrong.py", logging + "# corrected")
    report = programs.json(*command)
    assert (len(report["standings"]), report["not_started"]) == (3, [])
    assert newly_played(programs) == 12 + FEWEST_RECHECKED


@pytest.mark.slow
def test_an_entry_that_starts_only_once_ends_no_contest(programs):
    flag = str(programs.folder / "started")
    programs.write("class/moody.py", f"open({flag!r}, 'x')\ndef move(view): return []")
    report = arena.run_tournament(
        ["random"], entries=programs.folder / "class", sandbox=False, boards=3, jobs=1
    )
    assert {row.bot: row.faults for row in report.standings} == {"random": 0, "moody": 3}


@pytest.mark.bubblewrap
def test_check_warns_an_entrant_whose_lone_file_needs_another(programs):
    programs.write("careful.py", CAREFUL)
    bot = programs.write("mine.py", "from careful import move")
    assert "such as careful.py" in programs.run("check", bot, "--sandbox", "--boards", 1)[1]
