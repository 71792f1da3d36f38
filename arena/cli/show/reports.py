"""What `tournament`, `compare`, `report` and `diff` print."""

import shlex
import sys
from pathlib import Path
from typing import Any

from arena.cli.show import output
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, as_flags, counted, harmless
from arena.players import at_commit
from arena.reviewing import Review, show_review
from arena.tournament import (
    Comparison,
    Diff,
    Run,
    ShownProgress,
    Summary,
    SweepReport,
    Verdict,
    table,
    wording,
)

_STARTING_FLAGS = "--afresh", "--new-round", "--no-resume", "--resume"
# The options of a comparison that a review of it needs too, with their defaults.
_RULES = {
    "level": None,
    "start": None,
    "first_click": "zero",
    "no_guess": False,
    "boards_from": None,
    "move_time": MOVE_SECONDS,
    "game_time": None,
    "startup_time": STARTUP_SECONDS,
    "memory": MEMORY_MB,
    "sandbox": False,
    "out": None,
}


class CommandProgress(ShownProgress):
    """Names flags where the library's notes name options."""

    def note(self, text: str) -> None:
        super().note(as_flags(text))

    def how_to_resume(self) -> str:
        """Return this command with --resume, and with no flag that would start again."""
        words, typed = [], iter(sys.argv[1:])
        for word in typed:
            if word == "--afresh":
                next(typed)
            elif word.partition("=")[0] not in _STARTING_FLAGS:
                words.append(word)
        end = words.index("--") if "--" in words else len(words)
        return f"To carry on:\n  {shlex.join(['arena', *words[:end], '--resume', *words[end:]])}"


def show_report(summary: Summary, *, as_json: bool, lessons: bool = False) -> None:
    if as_json:
        output.print_json(summary)
        return
    console = output.console()
    table.show_standings(summary, console)
    table.show_details(summary, console, lessons=lessons)


def show_verdict(
    report: Comparison, *, as_json: bool, bots: tuple[str, str], options: dict[str, Any]
) -> None:
    """Print the verdict on standard output, and everything else on standard error."""
    if not as_json:
        table.show_details(report, output.console(stderr=True), lessons=False)
    for line in wording.findings(report):
        output.note(line)
    if report.verdict is Verdict.FAIL:
        output.note(_how_to_see_why(report, bots, options))
    if as_json:
        output.print_json(report)
    else:
        print(report.sentence)


def show_reviewed(report: Review, bot: str, first_click: str, *, as_json: bool) -> None:
    if as_json:
        output.print_json(report)
        return
    show_review(report, output.console())
    if report.positions:
        command = _check_command(bot, report.positions[0].file, first_click)
        print(f"\nAfter a change, see what its moves there cost: {command}")


def show_swept(report: SweepReport, *, as_json: bool) -> None:
    if as_json:
        output.print_json(report)
    else:
        report.show(output.console())


def show_runs(runs: list[Run], *, as_json: bool) -> None:
    if as_json:
        output.print_json({"runs": runs})
        return
    for run in runs:
        are_few = len(run.bots) <= wording.FEW_BOTS
        bots = ", ".join(run.bots) if are_few else counted(len(run.bots), "bot")
        boards = f"{counted(run.boards, 'board')} of {run.level}, seed {run.seed}"
        print(harmless(f"{run.run:>3}  {run.kind} of {bots}: {boards}, score {run.score}", 1000))


def show_diff(diff: Diff, *, as_json: bool) -> None:
    if as_json:
        output.print_json(diff)
        return
    boards = counted(diff.boards, "board")
    print(f"{diff.new} and {diff.old} made different moves on {diff.differed:,} of {boards}.")
    if diff.differed and not diff.partings:
        print(f"Where they first parted, no move of {diff.new}'s was confirmed to be worse.")
    for parting in diff.partings:
        print(f"\nBoard {parting.board}: {parting.verdict}\n  {parting.new}\n  {parting.old}")
        print(f"  {harmless(str(parting.file), 4000)}")
    if diff.partings:
        command = _check_command("BOT", diff.partings[0].file, diff.first_click)
        print(f"\nTo see a bot's move in each: {command}")


def _check_command(bot: str, position: str | None, first_click: str) -> str:
    """Return the command that tries a bot in every position in the folder of this one."""
    assert position
    rule = [] if first_click == "zero" else ["--first-click", first_click]
    words = ["arena", "check", bot, "--position", str(Path(position).parent), *rule]
    return harmless(shlex.join(words), 4000)


def _how_to_see_why(report: Comparison, bots: tuple[str, str], options: dict[str, Any]) -> str:
    """Return the command that reviews NEW against OLD, under the comparison's rules."""
    commits = {row.bot: row.commit for row in report.standings}
    new, old = map(at_commit, bots, (commits[report.new], commits[report.old]))
    words = ["arena", "review", new, "--against", old]
    for name, default in _RULES.items():
        if (value := options[name]) != default:
            words += [as_flags(f"`{name}`"), *([] if value is True else [str(value)])]
    return f"To see why:\n  {shlex.join([*words, '--seed', report.seed])}"
