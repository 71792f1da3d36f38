"""Choose each puzzle of a visit to Practice, and keep the player's progress."""

from contextlib import closing
from functools import partial

import trio

from arena.client import alongside
from arena.game import BadInput, parse_level
from arena.puzzles import GRADES, Puzzle, draw_puzzles
from arena.terminal.context import Context
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.text import sentence
from arena.terminal.practice.missed import game_key, missed_puzzles
from arena.terminal.practice.page import PuzzlePage
from arena.terminal.practice.progress import IN_A_ROW, PracticeProgress, open_progress

MOST_MISSED = 10  # In one visit, so that a long history does not keep the grades out of reach.
_LEVEL = parse_level("9x9/16")  # It is small, and dense enough to give every grade quickly.
_PATIENCE_SECONDS = 0.3


async def practise(context: Context) -> None:
    """Set the positions that the player got wrong in their games, and then drawn puzzles."""
    course = _Course(context)
    if await course.set_missed():
        while await course.set_drawn():
            pass


class _Course:
    def __init__(self, context: Context) -> None:
        self._window = context.window
        self._services = context.services
        self._name = context.profile.name
        self._progress = open_progress(context.window.notify)
        self._examined: set[str] = set()  # The games that this visit has looked at.
        self._reported: set[str] = set()

    async def set_missed(self) -> bool:
        """Set the player's own positions, and return whether they want to go on."""
        waiting: list[Puzzle] = []
        for _ in range(MOST_MISSED):
            if not (waiting := waiting or await self._find_missed()):
                break
            if not await self._set_own(waiting.pop(0)):
                return False
        return True

    async def set_drawn(self) -> bool:
        """Set one puzzle of the player's grade, and return whether they want another."""
        before = self._progress.value
        drawn = draw_puzzles(before.grade, _LEVEL, f"practice {before.answered}")
        puzzle = await trio.to_thread.run_sync(drawn.__next__, abandon_on_cancel=True)
        source = f"{before.grade}, grade {GRADES.index(before.grade) + 1} of {len(GRADES)}"
        page = PuzzlePage(self._window, puzzle, source, _standing(before))
        if (right := await page.ask()) is None:
            return False
        self._progress.change(lambda progress: progress.after_answer(right))
        after = self._progress.value
        if after.grade == before.grade:
            return await page.explain(_standing(after))
        return await page.explain(f"You go {'up' if right else 'back'} to the grade {after.grade}.")

    async def _set_own(self, puzzle: Puzzle) -> bool:
        note = "You took a needless risk in this position."
        page = PuzzlePage(self._window, puzzle, "from one of your games", note)
        if (right := await page.ask()) is None:
            return False
        if not right:
            return await page.explain("This position will be back on your next visit.")
        self._progress.change(lambda progress: progress.with_solved(puzzle.id))
        return await page.explain("This position will not come back.")

    async def _find_missed(self) -> list[Puzzle]:
        """Return the unsolved positions of the next game that has any, unless the player skips."""

        async def offer_to_skip() -> None:
            await trio.sleep(_PATIENCE_SECONDS)
            text = ["Looking for needless risks in your saved games…"]
            await Dialog("Practice", text, escape="skip them").ask(self._window)
            nursery.cancel_scope.cancel()

        found: list[Puzzle] = []
        settled: list[str] = []
        problems: list[str] = []
        async with alongside(offer_to_skip) as nursery:
            search = partial(self._search, settled, problems)
            found = await trio.to_thread.run_sync(search, abandon_on_cancel=True)
        self._progress.change(lambda progress: progress.with_settled(settled))
        for problem in sorted(set(problems) - self._reported):
            self._reported.add(problem)
            self._window.notify(sentence(f"Practice passed over a saved game: {problem}"))
        return found

    def _search(self, settled: list[str], problems: list[str]) -> list[Puzzle]:
        """Go through the games in a thread. What is added to the lists outlasts a skip."""
        done, solved = set(self._progress.value.settled), set(self._progress.value.solved)
        with closing(self._services.saved_games(self._name, problems.append)) as games:
            for record, player in games:
                trio.from_thread.check_cancelled()
                if (key := game_key(record, player)) in done or key in self._examined:
                    continue
                self._examined.add(key)
                try:
                    missed = missed_puzzles(self._services.replay(record, player))
                    if unsolved := [puzzle for puzzle in missed if puzzle.id not in solved]:
                        return unsolved
                except BadInput as error:
                    problems.append(str(error))
                else:
                    settled.append(key)
        return []


def _standing(progress: PracticeProgress) -> str:
    score = (
        f"You have got {progress.right} of {progress.answered} right. " if progress.answered else ""
    )
    if progress.grade == GRADES[-1]:
        return f"{score}This is the top grade."
    needed = f"{IN_A_ROW - progress.streak} more" if progress.streak > 0 else IN_A_ROW
    return f"{score}Get {needed} right in a row to go up a grade."
