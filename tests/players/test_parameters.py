"""The `key=value` words that may follow a bot."""

import pytest

from arena.game.errors import BadInput, Unavailable
from arena.players import digest_bot
from arena.players.preparation import prepare
from arena.players.sources.arguments import parse_bot, parse_bots
from arena.players.sources.parameters import as_keywords, as_words
from tests.players.projects import PACKAGE, PATIENT, first_move, identity, write


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)
    programs.write("bot.py", "def move(view, x=0, *, y=0): return x, y")
    programs.write("my bot.py", "class Bot:\n def __init__(s, x): s.move = lambda view: (x, 3)")
    write(programs, "new", PACKAGE)


def test_values_are_read_as_toml_or_else_as_text():
    typed = """bot.py a=3 b=-1e-3 c=false d=fast e="5" f='x y' g=[1, "two"] h=True i=.5 j= k=a=b"""
    assert as_keywords(parse_bot(typed).parameters) == {
        "a": 3,
        "b": -0.001,
        "c": False,
        "d": "fast",
        "e": "5",
        "f": "x y",
        "g": [1, "two"],
        "h": True,
        "i": 0.5,
        "j": "",
        "k": "a=b",
    }
    assert as_words(parse_bot("new a=3 f='x y'").parameters) == ["a=3", "f=x y"]


@pytest.mark.parametrize(
    ("typed", "name", "kind", "parameters"),
    [
        ("lookahead endgame=false", "lookahead endgame=false", "bundled", ("endgame=false",)),
        ("deep=bot.py x=3 y=1", "deep", "file", ("x=3", "y=1")),
        ("bot.py x=exact", "bot x=exact", "file", ("x=exact",)),
        ("'my bot.py' x=1", "my bot x=1", "file", ("x=1",)),
        ("new x=true", "new x=true", "project", ("x=true",)),
        ("exact again=exact", "exact again", "bundled", ()),
        ("new bot=bot.py", "new bot", "file", ()),
        ("env x=1 cat", "env", "command", ()),
        ("cat x=1", "cat", "command", ()),
    ],
)
def test_parameters_are_told_from_names_and_commands(typed, name, kind, parameters):
    bot = parse_bot(typed)
    assert (bot.name, bot.kind, bot.parameters) == (name, kind, parameters)


@pytest.mark.parametrize(
    ("typed", "cell"), [("bot.py x=1 y=2", (1, 2)), ("my bot.py x=2", (2, 3)), ("new x=3", (3, 2))]
)
def test_a_function_or_a_class_gets_them_as_keywords(typed, cell):
    assert first_move(typed) == cell


def test_a_projects_command_gets_them_as_words(programs):
    programs.write("shell/arena.toml", 'command = "sh bot.sh"')
    programs.write("shell/bot.sh", 'read turn; echo "{\\"open\\": [[${1#x=}, $#]]}"')
    assert first_move("shell x=3 note='a b'") == (3, 2)


def test_each_setting_is_another_bot():
    typed = ["bot.py", "bot.py x=1", "bot.py x=2", "new", "new x=1"]
    assert len({*map(identity, typed)}) == len({bot.name for bot in parse_bots(typed)}) == 5


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("bot.py z=1", "no parameter `z`; it takes x, y"),
        ("exact depth=1", "no parameter `depth`; its function takes no keywords"),
        ("lookahead endgame=many", "many: ValueError: `endgame` is a number of layouts"),
        ("lookahead weights=nowhere", "cannot read the weights nowhere"),
        ("bot.py x=1 x=2", "given twice"),
        ("a=bot.py x = 1", "each as key=value"),
        ("missing.py x=1", "cannot start missing.py: no such file"),
    ],
)
def test_a_bad_parameter_is_explained_before_play(typed, message):
    with pytest.raises((BadInput, Unavailable), match=message):
        prepare(parse_bot(typed), PATIENT, print)


def test_a_long_name_keeps_its_start_and_shows_that_it_was_cut():
    assert parse_bot("bot.py x=0.060276337607164390123").name == "bot x=0.06027633760716439..."


def test_weights_that_are_fitted_again_into_one_folder_make_another_bot(tmp_path):
    bot = parse_bot(f"lookahead weights={tmp_path}")
    (tmp_path / "value.npz").write_text("first")
    before = digest_bot(bot.code)
    (tmp_path / "value.npz").write_text("second")
    assert digest_bot(parse_bot(bot.typed).code) != before
