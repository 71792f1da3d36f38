"""The player's own files."""

import threading
from math import inf

import pytest

from arena.game import Rules
from arena.storage.directories import config_directory, data_directory
from arena.terminal.player_profile import Assist, BestTimes, Profile, Settings, SoloSeat

SETTINGS_1 = """{"format": 1, "name": "ada", "level": "expert", "assist": "best",
"question_marks": false, "safe_start": true, "no_guess": true, "server": "ws://127.0.0.1:8765",
"seen_help": true}"""
BEST_TIMES_1 = '{"format": 1, "unaided": {"9x9/10": 12.5}, "assisted": {"30x16/99": 80.25}}'
SOLO_SEAT_1 = (
    '{"format": 1, "code": "K7QM3X", "token": "ab", "unfinished": "hard", "assisted": true}'
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def test_files_of_format_1_open():
    write(config_directory() / "settings.json", "\ufeff" + SETTINGS_1.replace("\n", "\r\n"))
    write(data_directory() / "best-times.json", BEST_TIMES_1)
    write(data_directory() / "solo-seats" / "private.json", SOLO_SEAT_1)
    profile = Profile(pytest.fail)
    assert profile.settings == Settings(
        1, "ada", "expert", Assist.BEST, False, True, True, "ws://127.0.0.1:8765", True
    )
    assert profile.best_times == BestTimes(1, {"9x9/10": 12.5}, {"30x16/99": 80.25})
    assert profile.solo_seat(None).value == SoloSeat(1, "K7QM3X", "ab", "hard", True)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "not JSON"),
        (b"\xff\xfe", "not JSON"),
        (b"{}", "format is missing"),
        (b'{"format": 1, "assist": "psychic"}', "assist: not one of the allowed values"),
        (b'{"format": 1, "name": "\\u001b[2J"}', "control or invisible"),
        (b'{"format": 2, "level": ["of the future"]}', "newer than this arena's"),
    ],
)
def test_an_unusable_file_is_reported_once_and_never_overwritten(content, problem):
    path, reports = write(config_directory() / "settings.json", content), []
    profile = Profile(reports.append)
    profile.set(level="hard")
    assert profile.settings.level == "hard"
    assert path.read_bytes() == content
    assert [problem in report for report in reports] == [True]


def test_a_seat_with_an_impossible_level_counts_as_damaged():
    write(data_directory() / "solo-seats" / "private.json", SOLO_SEAT_1.replace("hard", "vast"))
    reports = []
    assert Profile(reports.append).solo_seat(None).value.unfinished is None
    assert "is damaged" in reports[0]


def test_a_directory_that_cannot_be_written_is_reported_and_stops_nothing():
    write(config_directory(), "a file in the way")
    reports = []
    profile = Profile(reports.append)
    profile.set(level="hard")
    assert profile.settings.level == "hard"
    assert "cannot be used" in reports[0]


def test_two_programs_keep_each_others_settings():
    first, second = Profile(pytest.fail), Profile(pytest.fail)
    first.set(level="hard")
    second.set(assist=Assist.GUARD)
    settings = Profile(pytest.fail).settings
    assert (settings.level, settings.assist) == ("hard", Assist.GUARD)


def test_times_set_at_the_same_moment_are_all_kept():
    def win(mines):
        Profile(pytest.fail).note_time(Rules(mines=mines), 5, assisted=False)

    threads = [threading.Thread(target=win, args=[mines]) for mines in range(1, 13)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(Profile(pytest.fail).best_times.unaided) == 12


def test_only_a_better_time_replaces_the_best():
    profile = Profile(pytest.fail)
    bests = [profile.note_time(Rules(), time, assisted=False) for time in (20, 30, 10, 15)]
    assert bests == [inf, 20, 20, 10]


def test_each_aid_has_its_own_best_time_and_stored_times_are_kept():
    write(data_directory() / "best-times.json", BEST_TIMES_1)
    profile = Profile(pytest.fail)
    aided = [Rules(safe_start=True), Rules(no_guess=True), Rules(safe_start=True, no_guess=True)]
    assert [profile.note_time(rules, 3, assisted=False) for rules in aided] == [inf] * 3
    assert profile.note_time(Rules(), 20, assisted=False) == 12.5


def test_a_name_from_the_command_line_is_not_remembered():
    write(config_directory() / "settings.json", SETTINGS_1)
    Profile(pytest.fail, "guest").set(level="hard")
    assert Profile(pytest.fail).name == "ada"
