"""A club of racers in the test's own process, and `arena room` as their host."""

import queue
import subprocess
import threading
from collections import Counter
from contextlib import suppress
from itertools import permutations

import trio

import arena
from tests.programs import PATIENCE


class Host:
    """`arena room` in a process of its own."""

    def __init__(self, programs, *arguments):
        self.process = programs.start("room", *arguments, stderr=subprocess.STDOUT)
        self.said = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(ValueError):  # The test closes the pipe when it ends.
            for line in self.process.stdout:
                self._lines.put(line.rstrip())
        self._lines.put(None)

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    async def says(self, words):
        """Return the next line that holds `words`."""
        while True:
            line = await trio.to_thread.run_sync(lambda: self._lines.get(timeout=PATIENCE))
            assert line is not None, "\n".join(self.said)
            self.said.append(line)
            if words in line:
                return line

    async def exit_code(self):
        return await trio.to_thread.run_sync(self.process.wait, PATIENCE)


def bot_that_blunders_after(turns):
    def move(view):
        analysis = arena.analyze(view)
        if view.turn > turns:
            return analysis.mines[:1] or view.closed()
        return analysis.safe or analysis.safest

    return move


def table_from(records, *, without=()):
    """Work out each name's points, wins and races by comparing every pair in every race."""
    points, wins, races = Counter(), Counter(), Counter()
    for record in records:
        results = {
            row["name"]: (0, row["seconds"]) if row["place"] else (1, -row["opened"])
            for row in record["standings"]
        }
        for one, other in permutations(results, 2):
            points[one] += (results[one] < results[other]) + (results[one] == results[other]) / 2
        wins[record["winner"]] += 1
        races.update(list(results))
    return {name: (points[name], wins[name], races[name]) for name in races if name not in without}
