"""What a move is worth: the endgame search, dead cells, fifty-fifties and play-outs.

Importing this package loads neither NumPy nor the engine. Only play-outs do that.
"""

# mypy: implicit-reexport
from arena.evaluation.costs import MoveCost, cost_in_points, move_cost
from arena.evaluation.dead import living_cells
from arena.evaluation.endgame import search_endgame, search_every_guess
from arena.evaluation.evaluating import PLAY_OUTS, choose_guess, evaluate, load_engine, play_out
from arena.evaluation.fifty_fifty import fifty_fifties, unbeatable_cells
from arena.evaluation.position import Position
from arena.evaluation.result import Evaluation, Guess
