"""Solo and ranked games on the player's page."""

import pytest

from arena import View, analyze, explain
from tests.terminal.seeded import Known
from tests.web.test_gestures import CENTRE, EASY, FAR_MINE, MINE, SAFE
from tests.web.visitors import DESK

pytestmark = pytest.mark.chromium


def view(visitor, mines=10):
    labels = visitor.page.locator("#board .cell").evaluate_all("all => all.map(c => c.ariaLabel)")
    shown = "".join(said if (said := label.split()[1][0]).isdigit() else "H" for label in labels)
    return View([shown[row : row + 9] for row in range(0, 81, 9)], mines)


def ending(visitor):
    return visitor.page.get_attribute("#game", "data-ending")


def test_a_win_rains_and_its_record_can_be_replayed(site, programs):
    phone = site.alone()
    assert not phone.page.evaluate("isSecureContext")
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(60)
    phone.open(*EASY.solution)
    phone.sees("A new best (classic)!")
    assert phone.page.get_attribute("#face", "data-mood") == "triumphant"
    assert (ending(phone), phone.cells(".flag")) == ("cleared", EASY.mines)
    phone.tap(CENTRE)
    assert ending(phone) is None
    with phone.page.expect_download() as download:
        phone.press("Save record")
    download.value.save_as(programs.folder / "game.json")
    programs.run("verify", "game.json")
    assert "leared" in programs.run("replay", "game.json", "--no-costs")[0]


@pytest.mark.parametrize(("motion", "played"), [("no-preference", "exploded"), ("reduce", None)])
def test_a_loss_shows_the_mines_and_wrong_flags_and_offers_another_game(site, motion, played):
    phone = site.alone(device=site.device(reduced_motion=motion))
    phone.open(CENTRE)
    phone.hold(SAFE)
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(60)
    phone.open(MINE)
    phone.sees("You hit a mine, with 28 of 71 safe cells open.")
    assert (phone.cells(".hit"), phone.cells(".wrong"), ending(phone)) == ([MINE], [SAFE], played)
    assert sorted([*phone.cells(".mine"), MINE]) == EASY.mines
    phone.press("New game")
    phone.sees("Open any cell")


def test_a_game_is_continued_after_a_reload_the_menu_and_a_killed_server(site):
    phone = site.alone()
    phone.open(CENTRE)
    phone.hold(MINE)
    closed = phone.cells(".closed")
    phone.page.reload()
    phone.shows(MINE, "flagged")
    phone.press("Menu")
    site.kill()
    phone.page.select_option("#solo-level", "hard")
    phone.press("Continue easy")
    phone.sees("keeps trying")
    site.start()
    phone.shows(MINE, "flagged")
    assert phone.cells(".closed") == closed
    phone.page.tap("#face")
    phone.sees("hard")


def test_a_hidden_page_lets_go_of_its_game_so_that_the_clock_stops(site):
    phone = site.alone()
    phone.open(CENTRE)
    show = """hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with phone.page.expect_websocket():
        phone.page.evaluate(show, True)
        phone.sees("The connection is lost")
        phone.page.evaluate(show, False)
    phone.page.locator("#reconnecting").wait_for(state="hidden")
    phone.open(SAFE)


def test_each_kind_of_game_keeps_its_own_best_time(site):
    phone = site.alone()
    for kind, solution, then in [
        ("classic", EASY.solution, {"noGuess": True}),
        ("no guessing", EASY.solution, {"noGuess": False, "safeStart": True}),
        ("safe start", Known("easy").solution, {"safeStart": False}),
    ]:
        phone.open(*solution)
        phone.sees(f"A new best ({kind})!")
        phone.settle(**then)
        phone.press("New game")
        phone.page.locator("#choices").wait_for(state="hidden")
    phone.open(CENTRE)
    phone.press("Assist: off")
    phone.settle(assist="off")
    phone.page.reload()
    phone.open(*EASY.solution)
    phone.sees("A new best (assisted)!")
    phone.press("Menu", "Best times")
    assert phone.page.locator("#times tr").count() == 4


def test_a_level_that_cannot_be_dealt_is_refused_with_the_reason(site):
    phone = site.visit()
    phone.choose_level("solo-level", "5x5/30")
    phone.press("New game", "Got it")
    phone.sees("Mines must be from 1 to 16 on a 5x5 board, not 30.")
    phone.press("Menu")
    assert phone.page.input_value("#solo-level-mines") == "30"


def test_the_assists_show_what_the_analysis_proves(site):
    phone = site.alone()
    phone.open(CENTRE)
    analysis = analyze(view(phone))
    phone.settle(assist="candidates")
    phone.shows(SAFE, "proven safe")
    assert phone.cells(".safe") == sorted(analysis.safe)
    assert (phone.cells(".proven"), phone.cells(".odds")) == (sorted(analysis.mines), [])
    phone.press("Assist: candidates")
    phone.shows((0, 0), f"{analysis.probability((0, 0)):.0%} risk")


def test_guard_asks_first_and_gives_its_reason(site):
    phone = site.alone()
    phone.open(CENTRE)
    phone.settle(assist="guard")
    phone.tap(MINE)
    phone.sees("Guard: that cell is certainly a mine.")
    proof = explain(view(phone), MINE)
    phone.press("Why?", *["Next step"] * len(proof.steps))
    phone.sees(proof.steps[-1].text)
    phone.shows(MINE, "proven mine")
    phone.press("Close")
    phone.tap(FAR_MINE)
    phone.sees("risk, and another cell is proven safe")
    phone.press("Leave it")
    phone.tap(FAR_MINE)
    phone.press("Open it")
    phone.sees("You hit a mine")


def test_a_hint_marks_its_numbers_then_gives_each_step_and_makes_the_game_assisted(site):
    phone = site.alone()
    phone.open(CENTRE)
    steps = explain(view(phone)).steps
    phone.press("Hint")
    phone.sees("Look at the circled number")
    assert phone.cells(".clue") == sorted({cell for step in steps for cell in step.numbers})
    assert phone.cells(".settled") == []
    for step in steps:
        phone.press("Next step")
        phone.sees(step.text)
        assert phone.cells(".clue") == sorted(step.numbers)
        assert {*step.safe, *step.mines} <= set(phone.cells(".settled"))
    phone.press("Ask about a cell")
    phone.tap(FAR_MINE)
    phone.sees("Nothing proves 6,0 safe or a mine. Its risk is")
    phone.open(*EASY.solution)
    phone.sees("A new best (assisted)!")


def test_a_hint_names_the_lowest_risk_when_nothing_is_provable(site):
    desk = site.alone("9x9/30", site.device(DESK))
    desk.open(CENTRE)
    while safe := analyze(view(desk, 30)).safe:
        desk.open(*safe)
    analysis = analyze(view(desk, 30))
    desk.keys("i")
    desk.sees(
        f"No cell is provably safe. The lowest risk is {analysis.probability(analysis.safest):.1%}"
    )
    assert len(desk.cells(".safest")) == 1


def test_a_ranked_game_has_no_help_outlasts_a_reload_and_counts(site):
    phone = site.visit()
    phone.settle(assist="best")
    phone.press("Ranked game", "Got it")
    phone.enter("ada")
    phone.sees("This game counts")
    assert (phone.page.inner_text("#tools"), phone.cells(".odds, .safe")) == ("Give up", [])
    phone.page.reload()
    phone.open(*Known("easy").solution)
    phone.sees("You have no rank yet, with 1 of 1 cleared.")
    twice = "button => { button.click(); button.click(); }"
    phone.page.get_by_text("New game").locator("visible=true").evaluate(twice)
    phone.press("Give up", "Give up")
    phone.sees("with 1 of 2 cleared.")

    other = site.visit()
    other.press("Ranked game", "Got it")
    other.enter("Ada")
    other.sees("Someone has that name already")
    phone.press("Menu", "Ranked game", "Play")
    phone.sees("This game counts")
