"""What `check` prints."""

from pathlib import Path

from arena.evaluation import cost_in_points
from arena.formats import format_position
from arena.game import BadInput, Label, Proof, View, counted, excerpt, harmless, harmless_lines
from arena.players import FAULTS, Fault, Outcome, short_name
from arena.proofs import missed_proof
from arena.replay import Replay
from arena.runs import LATE, BotCheck, Game, LateFault, unpack_record

_HINTS = {
    Outcome.TIMEOUT: "Answer each turn with one flushed line, or raise --move-time or --game-time.",
    Outcome.CRASHED: "A command must outlive each game. Debug it with its own tools.",
    Outcome.ILLEGAL: "A move is one or more cells [x, y], from 0, at least one of them closed.",
}


def show_games(check: BotCheck) -> bool:
    """Print how each board went, and return whether the bot played them all without a fault."""
    for game in check.games():
        if game.outcome in FAULTS:
            _explain(check, f"Board {game.board}, turn {game.turns}", game)
            return False
        print(f"Board {game.board}: {_story(check.name, game)}", flush=True)
        if game.late_fault:
            _explain(check, f"Board {game.board}, {LATE}", game.late_fault)
            return False
    _show_stderr(check.stop())
    print(f"{check.name} plays by the rules.")
    return True


def show_answers(check: BotCheck, positions: dict[Path, View]) -> bool:
    """Print the bot's move in each position and its cost, and return whether it had no fault."""
    costs = []
    for path, view in positions.items():
        place = harmless(str(path), 4000)
        try:
            steps = check.answer(view)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        except Fault as fault:
            _explain(check, place, fault)
            return False
        cells = [f"{step.cell[0]},{step.cell[1]}" for step in steps]
        if steps and all(step.label is Label.PROVEN_SAFE for step in steps):
            move = f"{' '.join(cells)} proven safe"
        else:
            move = "; ".join(f"{cell} {step}" for cell, step in zip(cells, steps, strict=True))
        verdict = "too large to cost"
        if judged := check.cost(steps):
            cost, interval, (x, y), *_ = judged
            costs.append(cost)
            verdict = f"cost {cost_in_points(cost, interval)}"
            verdict += f"; {x},{y} was best" if interval[0] else ""
        needless = next((step.cell for step in steps if step.label is Label.NEEDLESS_RISK), None)
        why = _beneath(needless and missed_proof(view, needless))
        print(f"{place}: {move or 'resigned'}; {verdict}{why}", flush=True)
    print(f"Total cost: {100 * sum(costs):.1f} points in {counted(len(costs), 'position')}.")
    _show_stderr(check.stop())
    return True


def _story(name: str, game: Game) -> str:
    story = f"{game.outcome} after {counted(game.turns, 'turn')} and {1000 * game.seconds:.0f} ms"
    why = ""
    if game.outcome is Outcome.EXPLODED and game.record:
        last = Replay(unpack_record(game.record), short_name(name)).steps[-1]
        story += f"; {last.cell[0]},{last.cell[1]} was a {last}".removesuffix(", and hit a mine")
        why = _beneath(last.proof)
    score = "" if game.expected is None else f"; expected score {game.expected:.3f}"
    return story + score + why


def _beneath(proof: Proof | None) -> str:
    return "".join(f"\n  {step.text}" for step in proof.steps) if proof else ""


def _explain(check: BotCheck, place: str, fault: Game | LateFault | Fault) -> None:
    print(f"{place}: {check.name} has a fault ({fault.outcome}).")
    can_debug = fault.outcome is Outcome.CRASHED and check.is_python
    hint = "To debug it, add --in-process." if can_debug else _HINTS[fault.outcome]
    print(f"  {harmless(fault.reason, 500)}\n  {hint}")
    _show_stderr(fault.stderr)
    if check.view and check.view.width <= 80 and check.view.height <= 40:
        print(f"The position that it was sent:\n{format_position(check.view)}", end="")


def _show_stderr(stderr: str) -> None:
    if stderr.strip():
        print("The end of what it printed or wrote to standard error:")
        for line in harmless_lines(excerpt(stderr)).splitlines():
            print(f"  | {line}")
