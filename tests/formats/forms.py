"""Write a grid in each of the ways that people paste one."""

import json
from pprint import pformat

import numpy as np

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


def lines(grid, separator, before="", after=""):
    return "\n".join(before + separator.join(map(str, row)) + after for row in grid)


def labelled(grid, first=0, corner=" "):
    ruler = [corner, *range(first, first + len(grid[0]))]
    return [ruler, *([y, *row] for y, row in enumerate(grid, first))]


def markdown(grid):
    ruler, *rows = labelled(grid)
    return lines([ruler, ["---"] * len(ruler), *rows], " | ", "| ", " |")


def boxed(grid):
    rule = "+---" * len(grid[0]) + "+"
    return "\n".join([rule, *(f"{lines([row], ' | ', '| ', ' |')}\n{rule}" for row in grid)])


def with_units(grid):
    ruler = "".join(str(x % 10) for x in range(len(grid[0])))
    return "\n".join([f"   {ruler}", *(f"{y:2} {''.join(row)}" for y, row in enumerate(grid))])


GRID_FORMS = {
    "plain": lambda grid: lines(grid, ""),
    "indented": lambda grid: lines(grid, "", "    ", " "),
    "quoted in a reply": lambda grid: lines(grid, "", "> "),
    "spaces": lambda grid: lines(grid, " "),
    "double-spaced": lambda grid: lines(grid, " ").replace("\n", "\n\n"),
    "tabs": lambda grid: lines(grid, "\t"),
    "commas": lambda grid: lines(grid, ",", after=",,"),
    "quoted semicolons": lambda grid: lines(grid, '";"', '"', '"'),
    "bracketed cells": lambda grid: lines(grid, "][", "[", "]"),
    "boxed": boxed,
    "markdown": markdown,
    "labels from 0": lambda grid: lines([[f"{c:>2}" for c in r] for r in labelled(grid)], " "),
    "labels from 1": lambda grid: lines(labelled(grid, 1, corner="y\\x"), " "),
    "data frame": lambda grid: lines(labelled(grid, corner=""), ","),
    "a number in the corner": lambda grid: lines(labelled(grid, 1, corner=0), "','", "'", "'"),
    "a digit for each column": with_units,
    "row labels": lambda grid: "\n".join(f"{y}: {' '.join(row)}" for y, row in enumerate(grid)),
    "JSON on a line": json.dumps,
    "pretty JSON": lambda grid: json.dumps(grid, indent=2),
    "JSON strings": lambda grid: json.dumps(["".join(row) for row in grid]),
    "Python": lambda grid: f"board = {pformat(grid, width=40)}",
    "Python tuple": lambda grid: repr(tuple("".join(row) for row in grid)),
    "a list a line": lambda grid: "\n".join(map(repr, grid)),
}

NUMBER_FORMS = {
    "JSON": json.dumps,
    "spaces": lambda grid: lines(grid, " "),
    "commas": lambda grid: lines(grid, ", "),
    "NumPy's print": lambda grid: str(np.array(grid)),
    "NumPy's repr": lambda grid: repr(np.array(grid, dtype=np.int8)),
    "floats": lambda grid: str(np.array(grid, dtype=float)),
}

SURROUNDINGS = [
    "{}",
    "\n\n{}\n\n",
    "Stuck here, please help\n{}\nAny ideas?",
    "What would you do?\n\n```text\n{}\n```\n\nThanks, 3 days and counting",
    "# Saved on Tuesday\n=========\n{}",
]


def saved(text, rng):
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(rng.choice(ENCODINGS))


def damaged(data, rng):
    """`data` with a few pieces cut out, doubled or replaced."""
    pieces = [*(bytes([b]) for b in b'[](){}",|-.*x019H \n\t\0\xff'), "²٣".encode(), b"9" * 5000]
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 1, 1, 5, 50, len(data)])
        data = (
            data[:start] + rng.choice([b"", data[start:end] * 2, rng.choice(pieces)]) + data[end:]
        )
    return data
