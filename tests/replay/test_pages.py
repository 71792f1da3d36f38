"""The web page of a game: its data, and the page itself in a browser."""

from itertools import combinations

import msgspec
import pytest

from arena import Simulation, analyze
from arena.game import Label
from arena.replay import REPLAY_ASSETS, Replay, replay_page, timeline
from arena.web import BackLink, asset
from tests.browser import DESKTOP, PHONE, fits_its_window, visited
from tests.replay.games import small_game
from tests.replay.test_records import record

MARKUP = '</script><img src=x id="made">'


def lost_game():
    """Thirty safe cells of the lowest risk, and then a proven mine."""
    game = Simulation("expert", seed="pages")
    for _ in range(30):
        safe = [cell for cell in game.view.closed() if cell not in game.mines]
        game.open([min(safe, key=analyze(game.view).probability)])
    game.open([analyze(game.view).mines[0]])
    played = game.record()
    text = msgspec.json.encode(played).replace(
        msgspec.json.encode(played.players[0]), msgspec.json.encode(MARKUP)
    )
    return Replay(msgspec.json.decode(text, type=type(played)), MARKUP)


def shown(replay, made):
    """What each cell should say before that move."""
    symbols = {None: "", 0: "✓", 1: "!"}
    rows = zip(replay.view(made).rows, replay.probabilities(made), strict=True)
    return [
        number.strip("0H")
        or (symbols[risk] if risk in symbols else str(min(max(round(100 * risk), 1), 99)))
        for row, risks in rows
        for number, risk in zip(row, risks, strict=True)
    ]


def test_the_timeline_has_the_cells_the_changes_of_odds_and_the_risks_taken():
    data = timeline.timeline(Replay(record(), "bob"))
    assert (data["cells"][10:], data["moves"]) == ("122211**2*", [8, 17])
    assert data["opened"] == [1] * 15 + [-1] * 5
    rest, *changes = data["odds"][0]
    assert (rest, set(changes[1::2]), len(changes)) == (27, {0}, 2 * 9)
    assert data["notes"] == {
        1: ["needless_risk", "needless risk at 100.0% (the lowest was 50.0%), and hit a mine"]
    }


def test_a_vast_game_has_percentages_only_where_a_proof_was_wanting(monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_CELLS_ANALYSED", 0)
    data = timeline.timeline(lost_game())
    rests = [odds[0] for odds in data["odds"]]
    assert -1 in rests
    assert all(rests[made] > 0 for made in data["notes"])


def test_a_page_holds_no_secret_and_a_linked_one_leaves_out_the_shared_files():
    game = Replay(record(), "ada")
    alone, linked = replay_page(game), replay_page(game, assets="../")
    assert not any(text in alone for text in (record().secret, record().commitment, "http"))
    assert all(text in alone and text not in linked for text in map(asset, REPLAY_ASSETS))


def opened(browser, file, size=DESKTOP, scheme="light", move=""):
    own = file.parents[1].as_uri()
    return visited(browser, file.as_uri() + move, within=own, size=size, scheme=scheme)


def saved(folder, replay, **options):
    file = folder / "games" / "game.html"
    file.parent.mkdir()
    file.write_text(replay_page(replay, **options), encoding="utf-8")
    return file


def place(page):
    return page.inner_text("#place").partition(":")[0]


@pytest.mark.chromium
def test_every_move_shows_the_board_and_the_odds_that_were_faced(browser, tmp_path):
    game = lost_game()
    with opened(browser, saved(tmp_path, game, move=1)) as page:
        for made, step in enumerate(game.steps):
            assert page.locator("#board .cell").all_text_contents() == shown(game, made)
            assert page.text_content("#label") == str(step)
            chosen = page.evaluate(
                "[...board.children].indexOf(document.querySelector('#board .chosen'))"
            )
            assert divmod(chosen, 30)[::-1] == step.cell
            page.keyboard.press("ArrowRight")
        assert [page.locator(f"#board .{kind}").count() for kind in ("hit", "mine")] == [1, 98]


@pytest.mark.chromium
def test_it_steps_by_key_click_slider_and_address(browser, tmp_path):
    with opened(browser, saved(tmp_path, lost_game(), move=3)) as page:
        assert place(page) == "Move 3 of 31"
        page.click("[data-go=back]")
        assert place(page) == "Move 2 of 31"
        page.fill("#slider", "20")
        assert place(page) == "Move 21 of 31"
        page.keyboard.press("ArrowLeft")
        assert place(page) == "Move 20 of 31"
        page.wait_for_url("**#20")
        page.reload()
        assert place(page) == "Move 20 of 31"
        page.click("#risks li:last-child button")
        assert place(page) == "Move 31 of 31"
        page.locator("#board .cell").nth(
            page.evaluate("JSON.parse(timeline.text).moves[1]")
        ).click()
        assert place(page) == "Move 2 of 31"
        page.keyboard.press("o")
        page.keyboard.press("m")
        assert [page.locator(f"#board .{kind}").count() for kind in ("odds", "mine")] == [0, 99]
        page.click("#play")
        page.wait_for_selector("#board .hit")


@pytest.mark.chromium
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_the_screen_and_a_name_stays_text(browser, tmp_path, size, scheme):
    with opened(browser, saved(tmp_path, lost_game()), size, scheme) as page:
        assert page.inner_text("h1") == f"{MARKUP} hit a mine"
        assert page.title().startswith(MARKUP)
        assert page.locator("#made").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        board, cell = (page.locator(s).first.bounding_box() for s in ("#board", "#board .cell"))
        assert board["x"] + board["width"] <= size[0]
        assert cell["width"] >= 20
        controls = page.locator(".controls").bounding_box()
        assert controls["y"] + controls["height"] <= size[1] + 1
        red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        assert (red < 128) == (scheme == "dark")


@pytest.mark.chromium
def test_a_page_works_from_shared_files_even_with_no_move(browser, tmp_path):
    for name in REPLAY_ASSETS:
        (tmp_path / name).write_text(asset(name), encoding="utf-8")
    game = Replay(record('"cells": [[3, 1], [2, 3]]', '"cells": []'), "bob", fault="timeout")
    file = saved(tmp_path, game, assets="../", back=BackLink("../index.html", MARKUP))
    with opened(browser, file, move="#7") as page:
        page.keyboard.press("n")
        assert (place(page), page.text_content("#label")) == ("After 0 moves", "ran out of time")
        assert page.locator("#board").evaluate("board => getComputedStyle(board).display") == "grid"
        assert page.inner_text(".masthead a") == f"← {MARKUP}"


def in_window(page, selector):
    box, size = page.locator(selector).first.bounding_box(), page.viewport_size
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return min(box["x"], box["y"], size["width"] - right, size["height"] - bottom) >= -1


def overlap(one, other):
    return all(
        one[start] < other[start] + other[length] and other[start] < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def is_seen(page, selector):
    boxes = (page.locator(found).first.bounding_box() for found in (selector, ".controls"))
    return in_window(page, selector) and not overlap(*boxes)


@pytest.mark.chromium
def test_a_lost_game_opens_at_its_verdict_which_links_to_the_losing_move(browser, tmp_path):
    with opened(browser, saved(tmp_path, lost_game()), PHONE) as page:
        assert page.inner_text("#verdict").startswith("Lost at move 31, by a needless risk at 100")
        assert (place(page), in_window(page, "#verdict")) == ("Move 31 of 31", True)
        page.keyboard.press("Home")
        page.click("#verdict a")
        page.get_by_text("Move 31 of 31").wait_for()
        assert is_seen(page, "#board .chosen")


@pytest.mark.chromium
def test_a_needless_risk_shows_the_proof_that_it_missed_with_its_cells_marked(browser, tmp_path):
    game = lost_game()
    steps = game.steps[-1].proof.steps
    marked = "kind => [...board.children].flatMap((cell, at) => cell.matches(kind) ? [at] : [])"
    with opened(browser, saved(tmp_path, game)) as page:
        assert page.inner_text("#why") == " ".join(step.text for step in steps)
        for kind, cells in [
            (".clue", {cell for step in steps for cell in step.numbers}),
            (".settled", {cell for step in steps for cell in (*step.safe, *step.mines)}),
        ]:
            assert {divmod(at, 30)[::-1] for at in page.evaluate(marked, kind)} == cells
        page.keyboard.press("Home")
        assert (page.is_hidden("#why"), page.evaluate(marked, ".clue")) == (True, [])


@pytest.mark.chromium
def test_a_guess_shows_its_cost_and_the_best_cell(browser, tmp_path):
    game = small_game([(3, 2)])
    game.add_cost(0)
    with opened(browser, saved(tmp_path, game)) as page:
        assert page.text_content("#label").endswith("cost 0.2 points; 0,2 was best")
        assert page.locator("#board .cell").nth(8).get_attribute("class").endswith(" best")
        assert page.locator("#board .best").count() == 1


@pytest.mark.chromium
def test_the_position_in_which_a_bot_crashed_shows_its_odds(browser, tmp_path):
    game = small_game([], fault="crashed")
    with opened(browser, saved(tmp_path, game)) as page:
        assert page.inner_text("#verdict") == "Crashed after 0 moves."
        assert page.locator("#board .cell").all_text_contents() == shown(game, 0)


@pytest.mark.chromium
def test_the_address_the_controls_and_the_board_agree(browser, tmp_path):
    game = lost_game()
    rightmost = max(range(31), key=lambda made: game.steps[made].cell)
    file = saved(tmp_path, game)
    with opened(browser, file, (360, 480), move=f"#{rightmost + 1}") as page:
        assert is_seen(page, "#board .chosen")
        page.keyboard.press("Home")
        page.click("#play")
        page.wait_for_function("slider.value >= 3")
        assert page.evaluate("location.hash === `#${Number(slider.value) + 1}`")
        page.click("#play")
        page.click("#mines")
        (file.parent / "other.html").write_text("Another page")
        page.goto((file.parent / "other.html").as_uri())
        page.go_back()
        assert page.is_checked("#mines") == (page.locator("#board .mine").count() > 0)
        assert place(page) == f"Move {int(page.input_value('#slider')) + 1} of 31"


@pytest.mark.chromium
def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(browser, tmp_path):
    with opened(browser, saved(tmp_path, lost_game(), move=5)) as page:
        for clicked in "[data-go=back]", "label:has(#mines)":
            page.click(clicked)
            page.keyboard.press("Space")
            assert page.inner_text("#play") == "Pause"
            page.keyboard.press("Space")
        assert page.is_checked("#mines")
        page.focus("#slider")
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        assert (place(page), page.inner_text("#play")) == ("Move 1 of 31", "Play")


@pytest.mark.chromium
def test_every_cell_answers_a_click(browser, tmp_path):
    game = lost_game()
    first, last = game.view(0), game.view(31)
    never = next(cell for cell in last.closed() if cell != game.steps[-1].cell)
    cells = {first.start: "Move 1 of 31", game.steps[-1].cell: "Move 31 of 31"}
    with opened(browser, saved(tmp_path, game, move=9)) as page:
        for (x, y), reached in (cells | {never: "After 31 moves"}).items():
            page.locator("#board .cell").nth(30 * y + x).click()
            assert place(page) == reached


@pytest.mark.chromium
@pytest.mark.parametrize("size", [(320, 568), (568, 320), (667, 375), (844, 390)])
def test_it_is_usable_on_a_small_phone_either_way_up(browser, tmp_path, size):
    game = lost_game()
    for made, step in enumerate(game.steps):  # So that every move has a mark.
        game.steps[made] = msgspec.structs.replace(step, label=Label.FORCED_GUESS, risk=0.2)
    with opened(browser, saved(tmp_path, game, move=1), size) as page:
        assert fits_its_window(page)
        assert page.is_visible("#turned") == (size[0] < size[1])
        marks = [mark.bounding_box() for mark in page.locator("#marks span:visible").all()]
        assert len(marks) > 5
        assert not any(overlap(*pair) for pair in combinations(marks, 2))
        assert page.locator(".buttons").evaluate("row => row.scrollWidth <= row.clientWidth")
        for _ in range(30):
            page.keyboard.press("ArrowRight")
            assert is_seen(page, "#board .chosen")
            assert in_window(page, "[data-go=risk]")
