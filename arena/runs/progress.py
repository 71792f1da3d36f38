"""Tell whoever started a run how far it has come, and what they should know of it."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import TypeVar

from arena.game import BadOption, harmless_lines

Advance = Callable[[int], None]
"""Is told how many boards are done."""

Estimate = Callable[[], str]
"""Says in a few words what the boards so far show, or nothing."""

_Item = TypeVar("_Item")

_LOG_SECONDS = 10
_BAR_SECONDS = 0.5


class RunProgress:
    """Follows a run, and shows nothing. `callback` gets the boards done and the most to play."""

    def __init__(self, callback: Callable[[int, int], object] = lambda done, total: None) -> None:
        self._callback = callback

    def note(self, text: str) -> None:
        """Tell the user something. `text` names any option in backticks, as the API spells it."""

    def how_to_resume(self) -> str:
        return "To carry on, give `resume=True`, and neither `afresh` nor `reuse`."

    @contextmanager
    def counting(self, total: int, estimate: Estimate = str) -> Iterator[Advance]:
        def advance(done: int) -> None:
            self._callback(done, total)

        yield advance

    def through(self, items: Sequence[_Item], nouns: str) -> Iterator[_Item]:
        """Yield each of `items`, as steps of some work before or after the games."""
        yield from items


class ShownProgress(RunProgress):
    """Notes on standard error, with a bar on a terminal, and a line now and then in a log."""

    def note(self, text: str) -> None:
        print(harmless_lines(text, limit=10_000), file=sys.stderr, flush=True)

    def through(self, items: Sequence[_Item], nouns: str) -> Iterator[_Item]:
        with self.counting(len(items), nouns=nouns) as advance:
            for done, item in enumerate(items, 1):
                yield item
                advance(done)

    @contextmanager
    def counting(
        self, total: int, estimate: Estimate = str, nouns: str = "boards"
    ) -> Iterator[Advance]:
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True, force_jupyter=False)
        bar = progress.Progress(
            progress.BarColumn(20),
            progress.MofNCompleteColumn(),
            progress.TextColumn(f"{nouns},"),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left {task.description}", markup=False),
            console=console,
            transient=True,
            refresh_per_second=4,
            disable=not console.is_terminal,
        )
        task = bar.add_task("", total=total)
        pause = _LOG_SECONDS if bar.disable else _BAR_SECONDS
        told_at, told = time.monotonic(), 0

        def advance(done: int) -> None:
            nonlocal told_at, told
            if (now := time.monotonic()) > told_at + pause:
                so_far = f" ({text})" if (text := estimate()) else ""
                bar.update(task, completed=done, description=so_far.strip())
                if bar.disable:
                    left = timedelta(
                        seconds=round((total - done) * (now - told_at) / (done - told))
                    )
                    self.note(f"{done:,} of {total:,} {nouns}, {left} left{so_far}")
                told_at, told = now, done

        with nullcontext() if bar.disable else bar:
            yield advance


def read_progress(option: object) -> RunProgress:
    if isinstance(option, RunProgress):
        return option
    if callable(option):
        return RunProgress(option)
    if option not in (True, False, None):
        raise BadOption(
            "`progress` is True, False or a function of the boards done and their total"
        )
    return ShownProgress() if option else RunProgress()
