"""What the commands that play or report on a run print."""

import inspect
import shlex
import sys
from pathlib import Path
from typing import Any

from arena.cli import run_flags
from arena.cli.show import output
from arena.game import as_flags, counted, harmless
from arena.players import at_commit
from arena.reports import Shown, show_document
from arena.reviews import Mistake
from arena.runs import ShownProgress, command_line
from arena.stats import Verdict
from arena.tournament import FEW_BOTS, Comparison, Run, standings_document

_NAMING_FLAGS = "--afresh", "--reuse"
_STARTING_FLAGS = *_NAMING_FLAGS, "--new-round", "--no-resume", "--resume"
# The options of a comparison that a review of it needs too, with their defaults.
_RULES = {
    name: flag.default
    for name, flag in inspect.signature(run_flags.rules).parameters.items()
    if name not in ("boards", "seed", "score")
} | {"out": None}


class CommandProgress(ShownProgress):
    """Names flags where the library's notes name options."""

    def note(self, text: str) -> None:
        super().note(as_flags(text))

    def how_to_resume(self) -> str:
        """Return this command with --resume, and with no flag that chose how the run began."""
        words, typed = [], iter(sys.argv[1:])
        for word in typed:
            if word in _NAMING_FLAGS:
                next(typed)
            elif word.partition("=")[0] not in _STARTING_FLAGS:
                words.append(word)
        end = words.index("--") if "--" in words else len(words)
        return f"To carry on:\n  {shlex.join(['arena', *words[:end], '--resume', *words[end:]])}"


def for_library(options: dict[str, Any]) -> dict[str, Any]:
    """Return a command's shared flags as the library's options."""
    given = {name: value for name, value in options.items() if name != "json"}
    # With no row kept for each game, the memory does not grow with the boards.
    return given | {"games": False, "progress": CommandProgress()}


def show(report: Shown, *, as_json: bool) -> None:
    if as_json:
        output.print_json(report)
    else:
        show_document(report.document(), output.console())


def show_verdict(report: Comparison, bots: tuple[str, str], options: dict[str, Any]) -> None:
    """Print the verdict on standard output, and the rest of the report on standard error."""
    document = standings_document(report)
    del document.blocks[0]
    show_document(document, output.console(stderr=True))
    if report.verdict is Verdict.FAIL:
        output.note(f"To see why:\n  {_review_command(report, bots, options)}")
    if options["json"]:
        output.print_json(report)
    else:
        print(report.sentence)


def show_runs(runs: list[Run], *, as_json: bool) -> None:
    if as_json:
        output.print_json({"runs": runs})
        return
    for run in runs:
        are_few = len(run.bots) <= FEW_BOTS
        bots = ", ".join(run.bots) if are_few else counted(len(run.bots), "bot")
        boards = f"{counted(run.boards, 'board')} of {run.level}, seed {run.seed}"
        print(harmless(f"{run.run:>3}  {run.kind} of {bots}: {boards}, score {run.score}", 1000))


def show_how_to_check(bot: str, mistakes: list[Mistake], first_click: str) -> None:
    """Print the command that tries a bot in every position in the folder of these."""
    if mistakes:
        rule = first_click != "zero" and first_click
        options = {"position": Path(str(mistakes[0].file)).parent, "first_click": rule}
        command = harmless(command_line("check", bot, options), 4000)
        print(f"\nAfter a change, see what its moves there cost: {command}")


def _review_command(report: Comparison, bots: tuple[str, str], options: dict[str, Any]) -> str:
    """Return the command that reviews NEW against OLD, under the comparison's rules."""
    commits = {row.bot: row.commit for row in report.standings}
    new, old = map(at_commit, bots, (commits[report.new], commits[report.old]))
    rules = {name: options[name] for name, default in _RULES.items() if options[name] != default}
    return command_line("review", new, {"against": old, **rules, "seed": report.seed})
