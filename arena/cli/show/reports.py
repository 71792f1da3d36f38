"""What `tournament`, `compare`, `report` and `diff` print."""

import shlex
from pathlib import Path

from arena.cli.show import output
from arena.game import as_flags, counted, harmless
from arena.tournament import Comparison, Diff, Run, ShownProgress, Summary, Verdict, table, wording


class CommandProgress(ShownProgress):
    """Names flags where the library's notes name options."""

    def note(self, text: str) -> None:
        super().note(as_flags(text))


def show_report(summary: Summary, *, as_json: bool, lessons: bool = False) -> None:
    if as_json:
        output.print_json(summary)
        return
    console = output.console()
    table.show_standings(summary, console)
    table.show_details(summary, console, lessons=lessons)


def show_verdict(report: Comparison, *, as_json: bool, new: str, out: Path | None) -> None:
    """Standard output gets just the verdict."""
    if not as_json:
        table.show_details(report, output.console(stderr=True), lessons=False)
    for line in wording.findings(report):
        output.note(line)
    if report.verdict is Verdict.FAIL:
        output.note(_how_to_see_why(report, new, out))
    if as_json:
        output.print_json(report)
    else:
        print(report.sentence)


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
        print("But up to the end of each game they took the same risks in the same positions.")
    for parting in diff.partings:
        scores = f"{diff.new} scored {parting.new.score:.3g}, {diff.old} {parting.old.score:.3g}"
        print(f"\nBoard {parting.board}: {scores}\n  {parting.new}\n  {parting.old}")
        print(f"  {harmless(str(parting.file), 4000)}")
    if diff.partings:
        folder = harmless(shlex.quote(str(Path(str(diff.partings[0].file)).parent)), 4000)
        print(f"\nTo see a bot's move in each: arena check BOT --position {folder}")


def _how_to_see_why(report: Comparison, new: str, out: Path | None) -> str:
    again = shlex.join(["--out", "results", "--seed", report.seed])
    return "\n  ".join(
        [
            "To see why:" if out else f"To see why, run this again with {again}, and then:",
            shlex.join(["arena", "diff", str(out or "results"), report.new, report.old])
            + " --save positions",
            shlex.join(["arena", "check", new, "--position", "positions"]),
        ]
    )
