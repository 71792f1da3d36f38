"""Where a bot's points go: its review against a reference, and where two bots parted ways."""

# mypy: implicit-reexport
from arena.reviews.diff import Parting, Turning, diff, find_partings, through_parting
from arena.reviews.mistakes import Mistake, suspect
from arena.reviews.positions import file_name, position_sections
from arena.reviews.run import review
