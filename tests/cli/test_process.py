"""The command's own streams, and the systems that it does not run on."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from arena.cli.exits import failure
from arena.protocol import Refused


def test_windows_gets_one_line_that_says_to_use_wsl():
    code = "import signal; del signal.SIGHUP; from arena.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n"), "WSL" in run.stderr) == (1, 1, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs /dev/full")
def test_output_to_a_full_disk_is_one_message(programs):
    with Path("/dev/full").open("w") as full:
        run = programs.start("analyze", "-", "--json", stdout=full)
        _, err = run.communicate("2x1x1\n1H\n")
    assert (run.returncode, err) == (4, "arena: cannot write the output: No space left on device\n")


def test_escape_codes_in_a_path_are_shown_as_text(programs):
    _, err = programs.run("report", "\x1b[2Jresults", code=2)
    assert err.startswith("arena: \\x1b[2Jresults holds no results")


def test_rows_can_be_written_to_a_named_pipe(programs):
    os.mkfifo(programs.folder / "pipe")
    run = programs.start("tournament", "random", "--boards", 2, "--csv", "pipe")
    assert len((programs.folder / "pipe").read_text().splitlines()) == 3
    assert run.wait() == 0


def test_a_name_that_is_taken_points_to_the_flag():
    assert failure(Refused("name_taken", "pick another name")) == (
        "pick another name with --name",
        2,
    )
