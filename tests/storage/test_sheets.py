"""A sheet that someone has edited is kept as a numbered copy."""

import json
from hashlib import sha256

import pytest

from arena.storage import FileKind, check_outputs, data_directory, replace_sheet


def sheets(folder):
    return {path.name: path.read_text() for path in folder.glob("*.csv")}


def test_only_an_edited_sheet_is_copied_and_each_copy_has_the_next_number(tmp_path):
    path, notes = tmp_path / "a.csv", []
    replace_sheet(path, "first", notes.append)
    replace_sheet(path, "second", notes.append)
    assert (sheets(tmp_path), notes) == ({"a.csv": "second"}, [])
    for edit in "mine", "mine again":
        path.write_text(edit)
        replace_sheet(path, "third", notes.append)
    assert sheets(tmp_path) == {"a.csv": "third", "a-1.csv": "mine", "a-2.csv": "mine again"}
    assert notes[1].endswith("a-2.csv.")


def test_a_sheet_of_unknown_origin_or_of_another_room_is_copied(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    for room in "AB":
        replace_sheet(path, f"room {room}", print, about=room)
    assert sheets(tmp_path) == {"a.csv": "room B", "a-1.csv": "old", "a-2.csv": "room A"}


@pytest.mark.parametrize(
    "saved",
    [
        "name;id;submission;late;status;mark\r\nZoë;1;a.py;;played;1,5\r\n".encode("cp1252"),
        b'"Group","name","id","submission","late","status"\n',
        "name\tid\tsubmission\tlate\tstatus\r\n".encode("utf-16"),
        b"name,submission,status\rada,a.py,played\r",
    ],
)
def test_grades_that_a_spreadsheet_saved_are_accepted_and_kept(tmp_path, saved):
    (path := tmp_path / "grades.csv").write_bytes(saved)
    check_outputs({FileKind.GRADES: path})
    replace_sheet(path, "new", print)
    assert (path.read_text(), (tmp_path / "grades-1.csv").read_bytes()) == ("new", saved)


def test_digests_of_format_1_open(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    stored = {"format": 1, "digests": {path.resolve().as_uri(): sha256(b"\nold").hexdigest()}}
    data_directory().mkdir(parents=True, exist_ok=True)
    (data_directory() / "sheets.json").write_text(json.dumps(stored))
    replace_sheet(path, "new", print)
    assert sheets(tmp_path) == {"a.csv": "new"}
