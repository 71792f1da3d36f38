"""Names, pseudonyms and page addresses stay with their students."""

import re
from pathlib import Path

import pytest

from arena.contest.download import lone_entry
from arena.contest.ledger import LEDGER_FILE, Ledger
from arena.game import BadInput
from arena.players import short_name
from arena.reports.pages import page_name

SAMPLE = """{"format": 1, "secret": "00", "names": {"id 11": "Sam Reed (kfq)"},
"pseudonyms": {"Sam Reed (kfq)": "teal-yak-10"}, "is_anonymous": true, "shown_seeds": ["s"]}"""


def names(folder, *files, in_use=()):
    entries = [lone_entry(Path(file))._replace(id=re.sub(r"\D", "", file)) for file in files]
    return Ledger(folder).names(entries, in_use)


def sam(number):
    return f"Sam Reed_{number}_assignsubmission_file"


def test_a_late_namesake_gets_the_suffix_and_never_another_students_name(tmp_path):
    assert names(tmp_path, sam(5002)) == ["Sam Reed"]
    late, first = names(tmp_path, sam(5001), sam(5002))
    assert first == "Sam Reed"
    assert late.startswith("Sam Reed (")
    assert not any(map(str.isdigit, late))
    assert names(tmp_path, sam(5001)) == [late]
    assert names(tmp_path, sam(5003))[0] not in (first, late)


def test_namesakes_keep_their_suffixes_even_with_no_results_folder():
    one, other = names(None, sam(5001), sam(5002))
    assert one != other
    assert names(None, sam(5000), sam(5001), sam(5002))[1:] == [one, other]


def test_a_file_passes_its_name_on_and_gives_way_to_the_organisers_bot(tmp_path):
    assert names(tmp_path, "ada.py", "exact.py", in_use=["Exact"]) == ["ada", "exact-2"]
    assert names(tmp_path, "ada.zip") == ["ada"]


def test_pseudonyms_are_distinct_and_stable_and_depend_on_a_secret(tmp_path, monkeypatch):
    class_list = [f"student {number}" for number in range(1000)]
    given = Ledger(tmp_path / "a").pseudonyms(class_list, [])
    assert len(set(given.values())) == 1000
    monkeypatch.setenv("HOME", str(tmp_path / "another organiser"))
    assert Ledger(tmp_path / "a").pseudonyms(["late", *class_list], []).items() > given.items()
    guessed = Ledger(tmp_path / "b").pseudonyms(class_list, [])
    assert len(guessed.items() & given.items()) < 5


def test_a_stored_ledger_opens_and_a_damaged_one_stops_the_contest(tmp_path):
    (tmp_path / LEDGER_FILE).write_text(SAMPLE)
    ledger = Ledger(tmp_path)
    assert ledger.pseudonyms(names(tmp_path, sam(11)), []) == {"Sam Reed (kfq)": "teal-yak-10"}
    assert (ledger.shown_seeds, ledger.is_anonymous(None)) == ({"s"}, True)
    (tmp_path / LEDGER_FILE).write_text(SAMPLE[:40])
    with pytest.raises(BadInput, match="damaged"):
        Ledger(tmp_path)


def test_each_name_has_a_page_of_its_own_and_a_long_one_keeps_its_end():
    long = "course-fall-project3-minesweeper-" * 3
    given = ["a b", "a-b", "a_b", "a/b", "..", "王小明", "😀" * 99, long + "bbb", long + "ccc"]
    pages = list(map(page_name, given))
    assert len(set(pages)) == len(given)
    assert all(Path(page).name == page and len(page.encode()) < 230 for page in pages)
    assert short_name(long + "bbb") == "…e-fall-project3-minesweeper-bbb"
