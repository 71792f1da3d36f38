"""What a bot prints is kept with each move, for its local replays and for nothing else."""

import pytest

from arena.players import InProcess
from arena.replay import Replay, replay_page
from arena.runs.game import PRINTED_CHARACTERS, play_game
from arena.terminal.viewer import Viewer
from arena_bots import exact
from tests.browser import PHONE, fits_its_window, visited
from tests.replay.games import small_game
from tests.runs.test_schedule import plan_for
from tests.terminal.desk import running

THINKER = """
import arena
print("loading")
def move(view):
    print(f"thought {view.turn} \\x1b[2J", __file__, end="")
    return [] if view.turn == 3 else arena.analyze(view).safe[:1]
"""


def thoughtful(text):
    return Replay((game := small_game([(3, 2)])).record, game.player, printed={0: text})


@pytest.mark.slow
def test_each_turns_output_is_in_the_replay_and_not_on_the_site(programs, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    flags = "--level", "expert", "--boards", 1, "--seed", "printing", "--out", "out"
    programs.run("tournament", programs.write("bot.py", THINKER), *flags, "--html", "site")
    command = "replay", "out", "--board", 0, "--no-costs"
    assert programs.json(*command)["printed"] == [
        {"move": turn, "text": f"thought {turn} \x1b[2J …/bot.py"} for turn in (1, 2, 3)
    ]
    lines = programs.run(*command, "--text", "--html", "a.html", "--printed", "--record", "a.json")[
        0
    ].split("\n")
    assert [line.strip() for line in lines[1:6:2]] == [
        f"| thought {turn} \\x1b[2J …/bot.py" for turn in (1, 2, 3)
    ]
    programs.run(*command, "--html", "a.shared.html")
    files = [*programs.folder.glob("site/games/*"), *programs.folder.glob("a.*")]
    assert len(files) == 4
    assert [file.name for file in files if "thought" in file.read_text()] == ["a.html"]


def test_a_page_leaves_it_out_unless_it_is_asked_for():
    assert "my key" not in replay_page(thoughtful("my key"))
    assert "my key" in replay_page(thoughtful("my key"), printed=True)


def test_a_long_game_keeps_the_output_of_its_last_turns():
    fixture, text = plan_for("exact", boards=1).fixture(0), "x" * (PRINTED_CHARACTERS // 3)
    game = play_game("a", InProcess(exact.move), fixture, keep_record=False, overhear=lambda: text)
    assert game.turns > 3
    assert len(game.printed) == 3
    assert 0 not in game.printed


async def test_the_terminal_opens_it_with_a_key_and_scrolls_to_its_end():
    text = "\n".join(f"reason {number}." for number in range(60))
    async with running(Viewer(thoughtful(text), costs=False).run) as desk:
        assert desk.shows("printed")
        await desk.press("t")
        assert desk.shows("reason 0.")
        await desk.press(*["page down"] * 6)
        assert desk.shows("reason 59.")
        await desk.press("esc")
        assert desk.shows("Move 1 of 1")


@pytest.mark.chromium
def test_the_page_shows_it_as_text_beside_its_move(browser, tmp_path):
    text = "</script><b id=made>" + "x" * 300
    (path := tmp_path / "game.html").write_text(replay_page(thoughtful(text), printed=True))
    with visited(browser, path.as_uri(), within="file", size=PHONE) as page:
        assert (page.inner_text("#printed"), page.locator("#made").count()) == (text, 0)
        assert fits_its_window(page)
        page.keyboard.press("End")
        assert page.inner_text("#printed") == ""
