"""Know what the arena itself has written into a project, which must not change its hash."""

import os
import re
from contextlib import suppress
from pathlib import Path

_SITE_MANIFEST = "arena-site.json"
_NAMES = re.compile(
    r"(results|arena)\.sqlite(-wal|-shm|-journal|\.lock)?|.*\.mine|arena-site\.json"
)
_HEAD_BYTES = 2048
_HEADS = re.compile(
    b"|".join(
        [
            rb"bot,board,outcome,opened,turns,",  # --csv
            rb"(>[^\n]*\n\n)?### [0-9,]+ boards? of [^\n]*, seed ",  # --markdown
            rb'<svg class="rich-terminal"',  # --svg
            rb'\{".{0,1000}"standings":\[',  # --json
            rb'\s*<!doctype html>.*<meta name="generator" content="Minesweeper Arena">',  # --html
            rb"PK\x03\x04.{26}bots\.npy",  # --positions
            rb'\{"format":\d+,"kind":"\w+","race":\d+,"rules":',  # A record.
        ]
    ),
    re.DOTALL,
)


def holds_output(folder: Path) -> bool:
    """Whether results or a site were written there."""
    return any(os.path.isfile(folder / name) for name in ("results.sqlite", _SITE_MANIFEST))


def is_output_file(path: Path) -> bool:
    """Whether it holds results, a report or a position, or is where we are printing to."""
    if _NAMES.fullmatch(path.name) or _is_site_asset(path):
        return True
    return bool(_HEADS.match(_head(path))) or _is_our_stream(path)


def _is_site_asset(path: Path) -> bool:
    manifest = path.parent.parent / _SITE_MANIFEST
    if path.parent.name != "assets" or not os.path.isfile(manifest):
        return False
    return os.fsencode(f'"assets/{path.name}"') in _head(manifest)  # They are listed first.


def _head(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():  # A stranger's link may lead anywhere.
        return b""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _is_our_stream(path: Path) -> bool:
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return False
