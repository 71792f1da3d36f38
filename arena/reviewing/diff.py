"""Find where two bots of a saved run parted ways, and save the positions that cost the most."""

from pathlib import Path

from arena.reviewing.saving import pair_name, save_position
from arena.tournament import Diff, ShownProgress, find_partings, read_results


def diff(
    directory: Path, new: str, old: str, *, run: int | None, limit: int, save: Path | None
) -> Diff:
    """Find the `limit` costliest partings, and save them in `save` or beside the results."""
    with read_results(directory, run) as (results, plan):
        entrants = plan.entrant_named(new), plan.entrant_named(old)
        found = find_partings(results, plan, *entrants, limit=limit, note=ShownProgress().note)
    folder = save or directory / "diff" / pair_name(found.new, found.old)
    for parting in found.partings:
        story = f"New: {parting.new}\nOld: {parting.old}"
        parting.file = save_position(folder, parting.board, parting.position, story)
    return found
