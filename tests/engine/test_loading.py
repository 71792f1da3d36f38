"""The engine is compiled once into the user's cache. A tiny stand-in keeps these tests quick."""

import ctypes
import shutil
import signal
import threading
from pathlib import Path

import numba
import pytest
from numba.core import event

from arena.engine import loading, playing
from arena.storage import cache_directory, locked
from tests.programs import PATIENCE, eventually


def stand_in():
    return 7


@pytest.fixture(autouse=True)
def _tiny_engine(monkeypatch):
    def compile_all(dispatchers):
        for dispatcher in dispatchers:
            dispatcher.compile(())
        return loading.EntryPoints(*dispatchers)

    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(playing, "survey", stand_in)
    monkeypatch.setattr(playing, "play", stand_in)
    monkeypatch.setattr(loading, "_compile", compile_all)


def notes_of_a_load():
    notes = []
    assert loading._load(notes.append).play() == 7
    return notes


def test_the_first_load_says_that_it_compiles_and_the_next_uses_the_users_cache():
    assert [note.split(".")[0] for note in notes_of_a_load()] == ["Compiling the engine"]
    assert notes_of_a_load() == []
    assert list(cache_directory().rglob("*.nbc"))
    assert not list(Path(__file__).parent.rglob("*.nb?"))  # So the install may be read-only.
    assert numba.config.CACHE_DIR == ""


@pytest.mark.slow
def test_a_change_to_any_file_of_the_engine_names_another_cache(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(loading.__file__).parent, tmp_path / "engine")
    folders = [loading.cache_folder()]
    monkeypatch.setattr(loading, "__file__", str(copy / "loading.py"))
    assert loading.cache_folder() == folders[0]
    for path in copy.glob("*.py"):
        path.write_text(path.read_text() + "#")
        folders.append(loading.cache_folder())
    assert len(set(folders)) == len(folders) > 5


@pytest.mark.slow
def test_with_no_cache_to_write_to_it_still_works_and_says_what_to_do():
    cache_directory().parent.mkdir()
    cache_directory().touch()
    (note,) = notes_of_a_load()
    assert "on every run. Set NUMBA_CACHE_DIR" in note
    assert not list(Path(__file__).parent.rglob("*.nb?"))


@pytest.mark.slow
@pytest.mark.parametrize("files", ["*.nbc", "*.nbi"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:40],
        lambda data: data[:200] + bytes(100) + data[300:],
    ],
    ids=["empty", "truncated", "overwritten"],
)
def test_a_damaged_cache_is_made_again(files, damage):
    notes_of_a_load()
    for path in cache_directory().rglob(files):
        path.write_bytes(damage(path.read_bytes()))
    assert (len(notes_of_a_load()), notes_of_a_load()) == (1, [])


@pytest.mark.slow
def test_a_second_program_waits_for_the_first_to_compile():
    notes = []
    second = threading.Thread(target=loading._load, args=[notes.append])
    with locked(loading.cache_folder() / "lock", wait=True):
        second.start()
        eventually(lambda: notes)
        loading._load_cached(loading.cache_folder(), lambda _: None)
    second.join(PATIENCE)
    assert notes == ["Waiting for another program to finish compiling the engine."]


@pytest.mark.slow
def test_a_ctrl_c_that_comes_in_a_callback_from_the_compiler_stops_it_at_the_next_pass():
    press = ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))
    dispatcher = numba.njit(stand_in)
    pressing = event.install_listener("numba:compile", loading._OnStart(press))
    with pytest.raises(KeyboardInterrupt), pressing, loading._ctrl_c_between_passes():
        dispatcher.compile(())
    assert not dispatcher.signatures
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
