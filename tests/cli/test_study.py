"""`analyze`, `replay` and `verify` on files."""

import json
import resource
from xml.etree import ElementTree

import pytest
from rich.console import Console

from arena import View, analyze
from arena.cli.show.position import draw
from arena.storage import config_directory
from arena.terminal.player_profile import Profile
from tests.programs import PATIENCE
from tests.replay.test_records import RECORD


def test_analyze_reads_standard_input_and_prints_one_json_document(programs):
    out, _ = programs.run("analyze", "-", "--json", stdin="3x2x2\n1HH\nHHH\n")
    assert json.loads(out) == {
        "probabilities": [[None, 1 / 3, 0.5], [1 / 3, 1 / 3, 0.5]],
        "safe": [],
        "mines": [],
        "too_large": False,
    }


def test_analyze_names_the_lowest_risk_without_calling_it_best(programs):
    position = programs.write("p.txt", "1 # #\n# # #\n")
    out, _ = programs.run("analyze", position, "--mines", 2, "--svg", "p.svg")
    assert "No cell is provably safe. The lowest risk is 33.3% at 1,0" in out
    assert "not always the best" in out
    assert "Add --best" in out
    assert "33%" in "".join(ElementTree.parse(programs.folder / "p.svg").getroot().itertext())


def test_a_board_wider_than_the_window_is_drawn_in_parts(capsys):
    view = View(["H" * 30], 3)
    draw(view, analyze(view), Console(width=80))
    out = capsys.readouterr().out
    assert max(map(len, out.splitlines())) <= 80
    assert [line.count("10%") for line in out.splitlines()[:5]] == [0, 15, 0, 0, 15]


def test_an_impossible_position_is_exit_code_2_with_the_cell(programs):
    out, err = programs.run("analyze", programs.write("p.mine", "3x2x1\nHH4\nHHH"), code=2)
    assert (out, "p.mine: no layout fits the numbers around cell 2,0" in err) == ("", True)


def test_replay_prints_and_saves_a_game(programs):
    programs.write("game.json", RECORD)
    out, _ = programs.run("replay", "game.json", "--player", "BOB")
    assert out.startswith("bob on 5x4/3, 3BV 3: exploded")
    assert "needless risk at 100.0% (the lowest was 50.0%), and hit a mine" in out

    files = "--mine", "p.mine", "--svg", "p.svg", "--rawvf", "g.rawvf", "--record", "again.json"
    programs.run("replay", "game.json", "--move", 2, *files)
    assert programs.json("analyze", "p.mine")["mines"] == [[2, 3]]
    assert json.loads((programs.folder / "again.json").read_text()) == json.loads(RECORD)
    assert (programs.folder / "g.rawvf").read_text().endswith("lr (56 56)\n")


def test_the_picture_of_a_first_move_shows_the_start_area_as_safe(programs):
    programs.run("replay", programs.write("game.json", RECORD), "--move", 1, "--svg", "p.svg")
    text = "".join(ElementTree.parse(programs.folder / "p.svg").getroot().itertext())
    words = " ".join(text.split())
    assert words.count("27%") == 11
    assert "ok<" in words
    assert "Proven safe: 9." in words


@pytest.mark.parametrize(
    ("text", "arguments", "code", "said"),
    [
        (RECORD, ["--commitment", json.loads(RECORD)["commitment"]], 0, "matches your commitment"),
        (RECORD, ["--commitment", "0" * 64], 1, "FAILED: the secret does not match your"),
        (RECORD.replace("[4, 3]]", "[0, 3]]"), [], 1, "no mine at 0,3"),
        (RECORD[:100], [], 2, "is not a record"),
        (RECORD.replace('"format": 1', '"format": 2'), [], 2, "upgrade the arena"),
    ],
    ids=["sound", "other commitment", "moved mine", "cut short", "newer"],
)
def test_verify_exits_by_what_it_finds(programs, text, arguments, code, said):
    assert said in "".join(
        programs.run("verify", programs.write("r.json", text), *arguments, code=code)
    )


def test_advice_against_a_flag_is_pointed_out_and_trusted_flags_are_mines(programs):
    position = programs.write("p.txt", "3x2x2\n1FH\nHHH\n")
    assert "Flagged but the lowest risk: 1,0. --trust-flags" in programs.run("analyze", position)[0]
    assert programs.json("analyze", position, "--trust-flags")["safe"] == [[0, 1], [1, 1]]


def test_a_flagged_cell_that_is_proven_safe_is_pointed_out(capsys):
    view = View(["1H", "11", "FH"], 1)
    draw(view, analyze(view), Console(width=200))
    assert "Flagged but proven safe: 0,2." in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["analyze"], ["replay"], ["tournament", "random", "--boards-from"]]
)
def test_an_endless_file_is_refused_within_two_gigabytes(programs, command):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))

    process = programs.start(*command, "/dev/zero", preexec_fn=cap)
    assert "/dev/zero is over the limit of" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 2


def test_endless_settings_are_reported_and_left_alone():
    config_directory().mkdir(parents=True)
    (config_directory() / "settings.json").symlink_to("/dev/zero")
    reports = []
    Profile(reports.append).set(level="hard")
    assert ["over the limit of 4 MB" in report for report in reports] == [True]


def test_a_folder_of_records_is_listed_in_the_order_of_its_races(programs):
    for name, text in ("A-10", RECORD), ("A-2", RECORD), ("notes", "[]"):
        programs.write(f"games/{name}.json", text)
    out, err = programs.run("replay", "games", "--board", 3)
    assert out.splitlines() == [f"games/A-{n}.json  5x4/3  ada, bob: ada won" for n in (2, 10)]
    assert "skipped: games/notes.json is not a record" in err
    assert "--board does not apply to a folder of records" in err


def test_a_video_is_refused_as_what_it_is(programs):
    video = programs.write("g.rawvf", "Width: 4\nHeight: 4\nBoard:\n*000\n")
    assert "RAWVF is written but not replayed" in programs.run("replay", video, code=2)[1]


@pytest.mark.slow
def test_a_crash_is_named_and_its_record_and_page_give_nothing_away(programs):
    bot = programs.write("broken.py", "def move(view):\n    raise KeyError(__file__)\n")
    programs.run("tournament", bot, "--boards", 1, "--seed", "hush-hush", "--out", "results")
    files = "--html", "g.html", "--record", "g.json"
    out, _ = programs.run("replay", "results", "--board", 0, "--text", *files)
    assert ": crashed (" in out
    assert "KeyError" in out
    record, page = (
        (programs.folder / "g.json").read_text(),
        (programs.folder / "g.html").read_text(),
    )
    assert json.loads(record)["standings"][0]["status"] == "resigned"
    assert "broken crashed" in page
    secrets = "hush-hush", json.loads(record)["secret"], str(programs.folder), "Traceback"
    assert "KeyError" in page
    assert [secret for secret in secrets if secret in page] == []


@pytest.mark.slow
def test_a_replay_gives_the_proof_of_a_needless_risk_in_text_and_json(programs):
    file = programs.write("game.json", RECORD)
    command = "replay", file, "--player", "bob", "--no-costs"
    proof = programs.json(*command)["moves"][-1]["proof"]
    assert (proof["cell"], proof["mine"]) == ([2, 3], True)
    assert f"\n        {proof['steps'][-1]['text']}\n" in programs.run(*command, "--text")[0]
