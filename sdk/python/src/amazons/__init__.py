"""The Game of the Amazons: its rules, its engines, a search for your net, and training data.

>>> board = Board("8x8")
>>> board.push("c1-c4/e4")
>>> with Engine("otrera") as engine:
...     board.is_legal(engine.play(board, nodes=2000).move)
True
"""

from importlib.metadata import version

from ._board import BLACK, WHITE, Board, Color, LegalMoves
from ._core import Move
from ._engine import Engine, Line, PlayResult
from ._game import Game, Variation
from ._host import EngineError, HostNotFoundError
from ._protocol import Score
from ._records import read_games, write_games
from ._search import SearchResult, search
from ._selfplay import selfplay
from ._serve import serve
from ._symmetry import flip_diagonal, flip_horizontal, flip_vertical
from ._turn import Search
from ._vector_env import VectorEnv

__version__ = version("amazons")
__all__ = [
    "BLACK",
    "WHITE",
    "Board",
    "Color",
    "Engine",
    "EngineError",
    "Game",
    "HostNotFoundError",
    "LegalMoves",
    "Line",
    "Move",
    "PlayResult",
    "Score",
    "Search",
    "SearchResult",
    "Variation",
    "VectorEnv",
    "flip_diagonal",
    "flip_horizontal",
    "flip_vertical",
    "read_games",
    "search",
    "selfplay",
    "serve",
    "write_games",
]
