"""Ranked games, the names that they count for, and the ranking."""

import random
from hashlib import sha256

import msgspec
import pytest
from scipy.stats import binomtest

from arena.game import LEVELS
from arena.protocol import requests as rq
from arena.protocol.messages import Closing, Dealt, Joined, Result
from arena.referee.ladder import standings, with_game
from arena.referee.saved import Claim, LadderGames
from arena.replay.verification import verify
from tests.referee.table import Table

DAY = 86_400
EXPERT = LEVELS["expert"]


def ladder(**options):
    return Table(ladders=["expert", "beginner"], **options)


def ranked(table, name="ada", bot=False, **fields):
    player = table.guest(name, bot)
    player.enter(rq.Ranked(**fields))
    return player


def counted(table, index=0):
    rows = table.lobby.ladder.standings(table.now).ladders[index].standings
    return {row.name: (row.played, row.cleared) for row in rows}


def test_a_ranked_game_opens_safely_commits_first_and_its_record_verifies():
    table = ladder()
    ada = ranked(table)
    joined = ada.last(Joined)
    rules = joined.current.rules
    assert (rules.level, rules.time_limit, joined.solo) == (EXPERT, 1800, True)
    assert "0" in "".join(joined.board.rows)
    assert counted(table) == {}
    ada.clear()
    assert sha256(bytes.fromhex(ada.last(Result).secret)).hexdigest() == joined.current.commitment
    assert len(list(verify(table.store.record(ada.code, 1)))) == 3
    ada.send(rq.Start())
    assert ada.last(Dealt).current.commitment != joined.current.commitment
    assert counted(table) == {"ada": (1, 1)}


def test_a_ranked_game_is_neither_analysed_configured_nor_watched():
    table = ladder()
    ada = ranked(table)
    assert ada.refusal(rq.Analyze()) == ada.refusal(rq.Explain()) == "analysis_blocked"
    assert ada.refusal(rq.Configure({"mines": 1})) == "bad_rules"
    assert table.guest("eve").refusal(rq.Join(ada.code)) == "no_watching"
    assert table.guest("eve").refusal(rq.Join(ada.code, token=ranked(table, "eve").token)) == (
        "bad_token"
    )


def test_a_level_is_known_by_its_size_and_any_other_has_no_ladder():
    assert Table().guest("ada").refusal(rq.Ranked()) == "no_ladder"
    table = ladder()
    for level in "normal", "what":
        assert table.guest("ada").refusal(rq.Ranked(level)) == "no_ladder"
    ranked(table, level="9x9/10").resign()
    assert (counted(table, 0), counted(table, 1)) == ({}, {"ada": (1, 0)})


def hang_up_and_wait(ada):
    ada.hang_up()
    ada.table.wait(1800)


@pytest.mark.parametrize(
    "ending",
    [
        lambda ada: ada.explode(),
        lambda ada: ada.resign(),
        lambda ada: ada.send(rq.Start()),
        lambda ada: ada.send(rq.Leave()),
        lambda ada: ada.table.wait(1800),
        hang_up_and_wait,
    ],
)
def test_a_board_that_was_seen_and_not_cleared_is_one_loss(ending):
    table = ladder(unloading=True)
    ada = ranked(table)
    ending(ada)
    assert counted(table) == {"ada": (1, 0)}
    table.restart()
    assert counted(table) == {"ada": (1, 0)}
    assert len(list(verify(table.store.record(ada.code, 1)))) == 3


def test_a_board_that_its_opening_clears_is_a_win():
    table = Table(ladders=["30x30/1"])
    ada = ranked(table)
    assert ada.last(Joined).board.status == "cleared"
    assert counted(table) == {"ada": (1, 1)}


def test_the_open_game_goes_on_for_whoever_next_proves_the_name_and_its_clock_ran():
    table = ladder(unloading=True)
    first = ranked(table, password="sesame")
    first.hang_up()
    table.wait(100)
    table.restart()
    second = ranked(table, "ADA", token=first.token)
    third = ranked(table, password="sesame")
    assert second.last(Closing).reason == "replaced"
    before, after = first.last(Joined), third.last(Joined)
    assert (after.name, after.board, after.current.clock) == ("ada", before.board, 100)
    assert counted(table) == {}


def test_join_shows_a_finished_game_and_only_ranked_deals_the_next():
    table = ladder()
    ada = ranked(table)
    ada.explode()
    ada.hang_up()
    again, joined = ada.come_back()
    assert (joined.race, joined.result.race) == (1, 1)
    again.hang_up()
    assert ranked(table, token=ada.token).last(Joined).race == 2
    assert counted(table) == {"ada": (1, 0)}


def test_a_name_needs_its_token_or_password_on_every_ladder_even_after_leaving():
    table = ladder()
    ada = ranked(table)
    ada.send(rq.Leave())
    table.restart()
    for attempt in rq.Ranked(), rq.Ranked("easy"), rq.Ranked(token="0" * 32, password="guess"):
        assert table.guest("Ada").refusal(attempt) == "name_taken"
    ranked(table, token=ada.token, password="sesame")
    assert table.guest("ada").refusal(rq.Ranked(password="guess")) == "bad_password"
    other = ranked(table, level="easy", password="sesame")
    stored = msgspec.json.encode(table.store.claims()).decode()
    assert not any(secret in stored for secret in ("sesame", ada.token, other.token))


def test_a_new_name_adopts_a_well_formed_token_and_no_other():
    table = ladder()
    assert ranked(table, token="ab" * 16).token == "ab" * 16
    assert len(ranked(table, "bob", token="weak").token) == 32


def test_names_are_limited_and_idle_ones_with_few_games_expire():
    table = ladder(names=2)
    ranked(table, "few").resign()
    many = ranked(table, "many", level="easy")
    for _ in range(100):
        many.send(rq.Start())
    many.send(rq.Leave())
    assert table.guest("late").refusal(rq.Ranked()) == "server_full"
    assert table.lobby.ladder.expired(29 * DAY, table.limits) == []
    assert table.lobby.ladder.expired(30 * DAY, table.limits) == ["few"]


def test_a_removed_names_game_does_not_count_for_whoever_takes_the_name():
    table = ladder()
    old = ranked(table)
    table.lobby.ladder.put("ada", None)
    new = ranked(table)
    table.wait(1)
    assert old.send(rq.Resign(1)).code == "no_room"
    assert old.all(Closing)[0].reason == "kicked"
    new.clear()
    assert counted(table) == {"ada": (1, 1)}


def test_a_game_on_a_ladder_that_was_taken_down_is_finished_and_counted():
    table = ladder()
    ada = ranked(table)
    levels, table.ladders = table.ladders, {}
    table.restart()
    ada, _ = ada.come_back()
    ada.clear()
    assert ada.refusal(rq.Start()) == "no_ladder"
    table.ladders = levels
    table.restart()
    assert counted(table) == {"ada": (1, 1)}


@pytest.mark.parametrize("seed", range(6))
def test_whatever_players_do_every_board_that_they_saw_is_counted_once(seed):
    dice, table = random.Random(seed), Table(seed, unloading=True, ladders=["5x5/4"])
    token, seen, code = "ab" * 16, set(), ""
    for _ in range(300):
        if len(table.guests) < 2:
            table.guest("ada")
        ada, luck = dice.choice(list(table.guests.values())), dice.random()
        room = table.lobby.room_of(ada.peer)
        race = room.race_number if room else 1
        moves = [rq.Open(race, [(dice.randrange(5), dice.randrange(5))])] * 4
        moves += rq.Resign(race), rq.Start(), rq.Leave()
        entries = rq.Ranked(token=token), rq.Join(code, token=token)
        if luck < 0.08:
            ada.hang_up()
        elif luck < 0.12:
            table.restart()
        elif luck < 0.2:
            table.wait(dice.choice([1, 1000, 8 * DAY]))
        elif isinstance(reply := ada.send(dice.choice(moves if room else entries)), Joined):
            code = reply.code
        seen |= {message.current.commitment for message in ada.all(Joined | Dealt)}
    table.wait(1800)
    assert counted(table)["ada"][0] == len(seen) > 20


def claim(name, outcomes, played_at=0):
    games = LadderGames()
    for cleared in outcomes:
        games = with_game(games, cleared, played_at)
    return Claim(name, False, None, [], 0, {str(EXPERT): games})


def share(name, cleared, played, **options):
    return claim(name, [True] * cleared + [False] * (played - cleared), **options)


def test_ranks_go_by_the_lower_end_of_a_wide_interval_from_a_hundred_games_on():
    claims = [share("lucky", 65, 100), share("steady", 540, 1000), share("twin", 65, 100)]
    claims += share("new", 99, 99), share("weak", 1, 100), claim("idle", [])
    rows = standings(claims, EXPERT, now=0)
    assert [(row.name, row.rank) for row in rows] == [
        *[("steady", 1), ("lucky", 2), ("twin", 2), ("weak", 4)],
        ("new", None),
    ]
    expected = binomtest(540, 1000).proportion_ci(0.999, method="wilson")
    assert rows[0].interval == pytest.approx(tuple(expected))


def test_only_the_latest_ten_thousand_games_count():
    (row,) = standings([claim("better", [False] * 3000 + [True] * 9000)], EXPERT, now=0)
    assert (row.played, row.cleared) == (10_000, 9000)


def test_a_name_that_has_not_played_for_thirty_days_is_listed_without_a_rank():
    claims = [share("gone", 90, 100), share("here", 10, 100, played_at=1)]
    rows = standings(claims, EXPERT, now=30 * DAY)
    assert [(row.name, row.rank) for row in rows] == [("here", 1), ("gone", None)]


def test_a_name_that_once_declared_itself_a_bot_stays_one():
    table = ladder()
    ranked(table, token=ranked(table, bot=True).token).resign()
    assert table.lobby.ladder.standings(0).ladders[0].standings[0].bot


@pytest.mark.parametrize(
    "name", ["\N{CYRILLIC SMALL LETTER A}da", "b\N{GREEK SMALL LETTER OMICRON}b 2", "r2\u04342"]
)
def test_a_name_that_mixes_scripts_in_one_word_cannot_be_claimed(name):
    assert ladder().guest(name).refusal(rq.Ranked()) == "bad_message"


@pytest.mark.parametrize(
    "name", ["\u0410\u0434\u0430", "ada \u0431\u043e\u0442", "Zo\u00eb\u592a2"]
)
def test_a_name_in_any_one_script_or_with_a_script_for_each_word_can(name):
    assert ranked(ladder(), name).last(Joined).name == name
