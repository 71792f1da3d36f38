"""Rooms and races on the player's page."""

import re

import pytest

from tests.relay import Relay
from tests.terminal.desk import set_up
from tests.terminal.emulator import Emulator
from tests.terminal.seeded import Known
from tests.web.visitors import DESK, Site

pytestmark = pytest.mark.chromium

RACE = Known("easy")
HOSTILE = "<img src=x onerror=alert(1)>"


def names(visitor, rows):
    return visitor.page.locator(f"{rows} .name").all_inner_texts()


def test_a_phone_a_terminal_and_a_bot_race_through_a_killed_server(site, programs, tmp_path):
    host = site.host("host", site.device(DESK), countdown=2)
    phone, room = site.guest(host.code, HOSTILE), f"{site.address}/{host.code}"
    programs.start("bot", "exact", room)
    set_up()
    with Emulator(tmp_path, "play", room, "--name", "term") as term:
        phone.sees("4 of 10 seats")
        host.press("Start the race")
        phone.sees("Get ready: 9×9 with 10 mines")  # noqa: RUF001
        assert phone.cells(".start") == [RACE.start]
        phone.sees("Go!")
        phone.open(*RACE.solution[:3])
        phone.hold(RACE.mines[0])
        host.open(RACE.start, RACE.mines[1])
        host.sees("You hit a mine. The others are still racing.")
        assert (host.cells(".hit"), host.cells(".mine")) == ([RACE.mines[1]], [])
        phone.page.locator("#progress .exploded").wait_for()

        closed = phone.cells(".closed")
        site.kill()
        phone.sees("The connection is lost")
        site.start()
        phone.page.locator("#reconnecting").wait_for(state="hidden")
        assert (phone.cells(".closed"), phone.cells(".flag")) == (closed, RACE.mines[:1])
        phone.open(*RACE.solution)
        phone.sees("You cleared it")

        def plays_on():
            for cell in RACE.solution:
                if term.label(cell) is not None and not term.is_open(cell):
                    term.click(*term.spot(cell))
            phone.page.wait_for_timeout(100)
            return "still racing" not in phone.page.inner_text("#note")

        term.wait(plays_on)
    phone.press("Standings and table")
    finishers = names(phone, "#racers .cleared")
    assert finishers.index(HOSTILE) < finishers.index("term")
    assert sorted(names(phone, "#table")) == [HOSTILE, "exact", "host", "term"]
    assert phone.page.locator("img").count() == 0
    assert re.fullmatch(re.escape(site.home) + r"#\w{6}", phone.page.url)


def test_a_reload_and_a_silent_network_each_return_a_racer_to_their_board(site):
    with Relay(site.address) as relay:
        phone = site.visit("#/host", home=f"{relay.address.replace('ws', 'http', 1)}/")
        phone.page.clock.install()
        phone.enter("ada")
        phone.press("Got it")
        phone.set_rules(countdown=0)
        phone.press("Start the race")
        phone.open(RACE.start)
        phone.hold(RACE.mines[0])
        phone.page.reload()
        phone.shows(RACE.mines[0], "flagged")

        relay.deaf = True
        phone.tap(RACE.solution[1])
        assert relay.lost.wait(30)
        phone.page.clock.run_for(16_000)
        phone.sees("The connection is lost")
        relay.cut()
        relay.up, relay.deaf = True, False
        phone.tile(RACE.solution[1]).and_(phone.page.locator(":not(.closed)")).wait_for()


def test_a_guest_whose_seat_was_freed_while_away_is_seated_again_unasked(browser, tmp_path):
    with Site(browser, tmp_path, "--limit", "absence_seconds=0.5") as site:
        host = site.host()
        bob = site.guest(host.code, "bob")
        bob.press("Menu")
        host.sees("1 of 10 seats")
        bob.press(f"Back to room {host.code}")
        bob.sees("You have a seat.")


def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight_back(site):
    device = site.device()
    first = site.host(device=device)
    first.page.clock.install()
    second = site.visit(f"#{first.code.lower()}", device)
    first.sees("Your seat is now open in another tab")
    first.page.clock.run_for(5000)
    second.press("Start the race")
    second.open(RACE.start)
    assert first.page.is_visible("#notice")
    first.press("Take it back")
    first.shows(RACE.start, "0")
    second.sees("Your seat is now open in another tab")


def test_a_password_brings_a_seat_to_another_device(site):
    host = site.host()
    phone = site.guest(host.code, "bob", password="sesame")
    host.press("Start the race")
    phone.open(RACE.start)
    other = site.visit(f"#{host.code}")
    other.enter("Bob")
    other.sees("Someone has that name already. Choose another")
    other.enter("bob", "wrong")
    other.sees("that is not its password")
    other.enter("bob", "sesame")
    other.shows(RACE.start, "0")
    phone.sees("on another device")


def test_a_host_locks_removes_bans_lifts_a_ban_and_ends_a_race(site):
    host = site.host()
    bob = site.guest(host.code, "bob")
    host.press("Host")
    host.page.check("#locked")
    bob.sees("The room is locked.")
    host.press("Remove")
    bob.sees("The host removed you from the room.")
    bob.press("Join again", "Join")
    bob.sees("The host has locked this room. Ask them to unlock it")
    host.page.uncheck("#locked")
    host.sees("The room is open.")
    bob.press("Join")
    bob.sees("You have a seat.")
    host.press("Close", "Start the race")
    host.sees("Go!")
    host.press("Host", "Ban", "Ban")
    bob.sees("The host banned you")
    bob.press("Join again", "Join")
    bob.sees("Ask them to lift the ban.")
    host.press("Lift the ban")
    host.sees("may join again")
    bob.press("Join")
    bob.sees("You play from the next one.")
    host.press("End the race as it stands")
    bob.sees("Standings of race 1")


def test_a_full_room_lets_a_guest_watch_until_a_seat_is_free(site):
    host = site.host(seats=1, watchers="nobody")
    bob = site.visit(f"#{host.code}")
    bob.enter("bob")
    bob.sees("Every seat is taken, and the host does not let bob watch. Ask the host")
    host.set_rules(watchers="bob, cyd")
    bob.press("Join", "Got it")
    bob.sees("Every seat is taken, so you are watching.")
    host.press("Leave the room", "Leave")
    bob.sees("1 of 1 seats")
    bob.page.locator("#members li").nth(1).wait_for(state="detached")
    assert "Every seat" not in bob.page.inner_text("#room-status")
    host.sees("Open a room")
    assert host.page.is_hidden("#return")


def test_a_bad_rule_code_or_name_is_refused_where_it_was_typed(site):
    host = site.host()
    host.press("Rules")
    host.page.fill("#rule-countdown", "99")
    host.press("Save")
    host.page.locator("#rules-error").get_by_text(re.compile("Countdown.*60")).wait_for()
    guest = site.visit()
    guest.page.fill("#room-code", "abc")
    guest.press("Join")
    guest.sees("A room's code is six letters and digits.")
    guest.press("Menu")
    guest.page.fill("#room-code", f"{site.home}#aaaaaa")
    guest.press("Join")
    guest.enter("w" * 40)
    guest.page.locator("#entry-error").get_by_text("32").wait_for()
    guest.enter("bob")
    guest.sees("No room has that code")
