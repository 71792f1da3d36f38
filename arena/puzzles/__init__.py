"""Graded positions with their right moves. Nothing here reaches the referee."""

# mypy: implicit-reexport
from arena.puzzles.drawing import OutOfPuzzles, draw_puzzles
from arena.puzzles.puzzle import GRADES, GUESS, Puzzle, proof_puzzle
