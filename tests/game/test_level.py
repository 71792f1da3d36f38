"""Levels, rules and names."""

import pytest

from arena.game.errors import BadInput
from arena.game.level import LEVELS, parse_level
from arena.game.rules import Rules
from arena.game.text import clean_name, harmless, name_key, percent


def test_the_named_levels_have_their_sizes():
    assert {name: str(level) for name, level in LEVELS.items()} == {
        "easy": "9x9/10",
        "normal": "12x20/38",
        "hard": "16x30/99",
        "beginner": "9x9/10",
        "intermediate": "16x16/40",
        "expert": "30x16/99",
    }


@pytest.mark.parametrize("text", ["4x4/1", "4x4/7", "200x200/39991"])
def test_a_custom_level_may_reach_its_bounds(text):
    assert str(parse_level(f" {text.upper()} ")) == text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3x9/5", "width must be from 4 to 200"),
        ("9x201/5", "height must be from 4 to 200"),
        ("4x4/8", "mines must be from 1 to 7"),
        ("9x9/0", "mines must be from 1 to 72"),
        ("9x9", "WxH/M"),
        ("extreme", "one of easy"),
    ],
)
def test_any_other_level_is_refused_with_the_reason(text, reason):
    with pytest.raises(BadInput, match=reason):
        parse_level(text)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"colour": 1}, "colour is not a rule"),
        ({"\x1b[2J": 1}, "^that is not a rule"),
        ({"level": 9}, "level must be"),
        ({"level": "expert", "width": 9}, "level and width disagree"),
        ({"countdown": 61}, "countdown"),
        ({"countdown": -1}, "countdown"),
        ({"countdown": float("nan")}, "countdown"),
        ({"time_limit": 0}, "time_limit"),
        ({"safe_start": 1}, "safe_start"),
        ({"watchers": "some"}, "watchers"),
        ({"watchers": ["a\n"]}, "watchers: each name"),
        ({"level": "30x16/170", "no_guess": True}, "too long to deal.*at most 109 mines"),
        ({"level": "4x200/160", "no_guess": True}, "too long to deal"),
    ],
)
def test_a_bad_rule_is_refused_by_name(changes, reason):
    with pytest.raises(BadInput, match=reason):
        Rules().merged(changes)


@pytest.mark.parametrize("name", LEVELS)
def test_every_named_level_can_be_dealt_without_guesses(name):
    assert Rules().merged({"level": name, "no_guess": True}).level == LEVELS[name]


@pytest.mark.parametrize(
    "name",
    ["", "  ", "a\n", "a\x1b", "a\u200bb", "a\u202e", "\u3164", "a\u00a0b", "\u0301", "x" * 33],
)
def test_a_name_with_hidden_characters_or_a_bad_length_is_refused(name):
    with pytest.raises(BadInput, match="name must"):
        clean_name(name)


def test_names_are_normalised_and_compared_without_case():
    assert clean_name("  Zoe\u0308   地雷 ") == "Zoë 地雷"
    assert name_key("STRASSE") == name_key("Straße")


def test_harmless_text_has_no_controls_and_a_bounded_length():
    assert harmless("a\x1b[2J\nb") == r"a\x1b[2J\nb"
    assert harmless("x" * 9, 4) == "xxxx..."


def test_only_a_proof_reads_as_0_or_100_percent():
    assert [percent(share, 0) for share in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]
