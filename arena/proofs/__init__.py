"""Say why a cell is safe or is a mine: the steps of a proof, its grade, and their words."""

# mypy: implicit-reexport
from arena.proofs.explaining import explain, missed_proof
