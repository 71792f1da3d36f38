"""A race from the host's start to its result."""

from hashlib import sha256

import pytest

from arena.game.status import Mark, Role
from arena.protocol import requests as rq
from arena.protocol.messages import Countdown, Go, Ok, Progress, Result, RoomInfo
from arena.referee.dealing import deal, needs_no_guess
from arena.referee.effects import FetchRecord
from tests.referee.table import Table

DENSE = "8x8/25"  # One open never clears it.


@pytest.fixture
def table():
    return Table()


def outcome(guest):
    return [(s.name, s.status, s.place, s.seconds) for s in guest.last(Result).standings]


def test_no_board_exists_until_the_host_starts(table):
    ada, bob = table.room("ada", "bob")
    assert ada.race is None
    assert bob.refusal(rq.Open(1, [(0, 0)])) == "not_racing"


def test_all_racers_get_the_same_board_and_each_race_a_new_one(table):
    ada, bob = table.race("ada", "bob", level=DENSE)
    first = ada.mines
    assert ada.clear().cells == bob.clear().cells
    ada.send(rq.Start())
    assert ada.mines != first


def test_a_room_with_no_racer_cannot_start(table):
    host = table.guest("host")
    host.enter(rq.Create(role=Role.WATCHER))
    assert host.refusal(rq.Start()) == "no_racers"


def test_everyone_is_told_the_rules_and_one_start_cell(table):
    ada, bob = table.race("ada", "bob", level=DENSE, play_on=False)
    countdown = bob.last(Countdown)
    assert countdown == ada.last(Countdown)
    assert (countdown.seconds, countdown.rules.mines, countdown.rules.play_on) == (0, 25, False)
    assert bob.last(Go).cells == []
    assert bob.open(countdown.start).cells[0] == (*countdown.start, 0)


def test_a_first_cell_other_than_the_start_is_at_the_racers_risk(table):
    ada, _ = table.race("ada", "bob")
    assert ada.explode().status == "exploded"


def test_safe_start_opens_for_all_racers_at_once_but_not_for_watchers(table):
    ada, bob = table.room("ada", "bob", level=DENSE, safe_start=True, countdown=2)
    eve = table.guest("eve")
    eve.join(ada.code, role=Role.WATCHER)
    ada.send(rq.Start())
    table.wait(2)
    assert len(ada.last(Go).cells) >= 9
    assert ada.last(Go) == bob.last(Go)
    assert eve.last(Go).cells == []


def test_an_opening_that_clears_the_board_is_a_tie(table):
    ada, _ = table.race("ada", "bob", level="4x4/7", safe_start=True)
    assert outcome(ada) == [("ada", "cleared", 1, 0), ("bob", "cleared", 1, 0)]
    assert ada.last(Result).winner is None
    assert ada.members["ada"].wins == 0


def test_a_move_before_the_countdown_ends_is_refused(table):
    (ada,) = table.race("ada", countdown=5)
    table.wait(4.99)
    assert ada.last(RoomInfo).phase == "countdown"
    assert ada.refusal(rq.Open(1, [ada.safe[0]])) == "not_racing"
    assert ada.refusal(rq.SetMark(1, (0, 0), Mark.FLAG)) == "not_racing"
    table.wait(0.01)
    assert ada.last(RoomInfo).phase == "racing"
    assert ada.open(ada.safe[0]).cells


def test_a_move_for_another_race_is_stale(table):
    (ada,) = table.race("ada")
    ada.resign()
    ada.send(rq.Start())
    assert ada.refusal(rq.Open(1, [(0, 0)])) == "stale"
    assert ada.refusal(rq.Resign(1)) == "stale"


@pytest.mark.parametrize("cell", [(-1, 0), (9, 0), (0, 9), (2**63, 0)])
def test_a_cell_off_the_board_refuses_the_whole_request(table, cell):
    (ada,) = table.race("ada")
    assert ada.refusal(rq.Open(1, [ada.safe[0], cell])) == "bad_cell"
    assert ada.race.boards["ada"].opened == 0


def test_a_flag_protects_a_cell_and_a_question_mark_does_not(table):
    (ada,) = table.race("ada")
    mine = ada.mines[0]
    ada.mark(mine, Mark.FLAG)
    assert ada.refusal(rq.Open(1, [ada.safe[0], mine])) == "flagged"
    ada.mark(mine, Mark.QUESTION)
    assert ada.open(mine).hit == mine


def test_marks_are_private_and_no_part_of_progress(table):
    ada, bob = table.race("ada", "bob")
    heard = len(bob.inbox)
    ada.mark((0, 0), Mark.FLAG)
    table.wait(1)
    assert len(bob.inbox) == heard


def test_progress_is_coalesced_and_gives_only_counts_and_status(table):
    ada, bob = table.race("ada", "bob", level=DENSE)
    opened = sum(len(ada.open(cell).cells) for cell in ada.safe[:8])
    bob.explode()
    table.wait(5)
    (progress,) = ada.all(Progress)
    assert [(r.name, r.opened, r.status) for r in progress.racers] == [
        ("ada", opened, "playing"),
        ("bob", 0, "exploded"),
    ]


def test_an_exploded_racer_is_out_and_sees_only_the_mine_they_hit(table):
    ada, _ = table.race("ada", "bob")
    opened = ada.explode()
    assert (opened.cells, opened.hit) == ([], ada.mines[0])
    assert ada.refusal(rq.Open(1, [ada.safe[0]])) == "not_racing"
    assert ada.all(Result) == []


def test_the_first_to_clear_wins_and_later_places_get_times(table):
    ada, bob, cyd = table.race("ada", "bob", "cyd", countdown=3)
    table.wait(10)
    bob.clear()
    ada.clear()  # In the same instant, but second.
    assert ada.all(Result) == []
    table.wait(5)
    cyd.clear()
    assert ada.last(Result).winner == "bob"
    assert outcome(ada) == [
        ("bob", "cleared", 1, 7),
        ("ada", "cleared", 2, 7),
        ("cyd", "cleared", 3, 12),
    ]


def test_without_play_on_the_first_finish_freezes_every_board(table):
    ada, bob = table.race("ada", "bob", play_on=False)
    bob.clear()
    assert outcome(ada) == [("bob", "cleared", 1, 0), ("ada", "unfinished", None, None)]
    assert ada.refusal(rq.Open(1, [ada.safe[0]])) == "not_racing"


def test_if_all_explode_or_resign_nobody_wins_and_they_rank_by_cells_opened(table):
    ada, bob = table.race("ada", "bob", level=DENSE)
    assert ada.resign() == Ok()
    bob.open(bob.safe[0], bob.mines[0])
    assert ada.last(Result).winner is None
    assert outcome(ada) == [("bob", "exploded", None, None), ("ada", "resigned", None, None)]


def test_leaving_a_race_resigns_it(table):
    ada, bob = table.race("ada", "bob", countdown=1)
    bob.send(rq.Leave())
    table.wait(1)
    ada.clear()
    assert outcome(ada)[1] == ("bob", "resigned", None, None)


def test_a_vanished_racer_holds_the_room_only_until_the_time_limit(table):
    ada, bob = table.race("ada", "bob")
    bob.hang_up()
    ada.clear()
    table.wait(1799)
    assert ada.all(Result) == []
    table.wait(1)
    assert outcome(ada) == [("ada", "cleared", 1, 0), ("bob", "unfinished", None, None)]


def test_a_move_after_the_time_limit_is_refused_even_if_the_alarm_is_late(table):
    (ada,) = table.race("ada", time_limit=10)
    table.now = 11
    assert ada.clear().code == "not_racing"


def test_a_room_keeps_a_running_count_of_wins(table):
    ada, bob = table.room("ada", "bob", play_on=False)
    for winner in ada, bob, bob:
        ada.send(rq.Start())
        winner.clear()
    assert {name: member.wins for name, member in ada.members.items()} == {"ada": 1, "bob": 2}
    assert [result.race for result in ada.all(Result)] == [1, 2, 3]


@pytest.mark.parametrize("no_guess", [False, True])
def test_the_result_reveals_the_secret_that_the_countdown_committed_to(table, no_guess):
    (ada,) = table.race("ada", level="expert", no_guess=no_guess)
    ada.resign()
    countdown, result = ada.last(Countdown), ada.last(Result)
    secret = bytes.fromhex(result.secret)
    layout = deal(secret, countdown.rules.level, countdown.start, no_guess=no_guess)
    assert (len(secret), sha256(secret).hexdigest()) == (32, countdown.commitment)
    assert list(layout.mines) == result.mines
    assert needs_no_guess(layout) or not no_guess


def test_a_record_is_given_once_the_race_is_over_and_never_before(table):
    ada, bob = table.race("ada", "bob")
    ada.explode()
    assert ada.refusal(rq.GetRecord(1)) == "race_running"
    bob.resign()
    assert ada.send(rq.GetRecord(1)) == FetchRecord(ada.code, 1)
    assert ada.refusal(rq.GetRecord(2)) == "no_record"
    assert table.store.record(ada.code, 1).standings == ada.last(Result).standings


def test_analysis_is_blocked_in_a_shared_room_in_every_phase_for_every_role(table):
    (ada,) = table.room("ada", countdown=1)
    eve = table.guest("eve")
    eve.join(ada.code, role=Role.WATCHER)
    for step in lambda: None, lambda: ada.send(rq.Start()), lambda: table.wait(1), ada.resign:
        step()
        assert ada.refusal(rq.Analyze()) == eve.refusal(rq.Analyze()) == "analysis_blocked"
        assert ada.refusal(rq.Explain()) == eve.refusal(rq.Explain((0, 0))) == "analysis_blocked"
