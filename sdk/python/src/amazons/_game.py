"""A recorded game with its comments and variations, and its form in the host's JSON."""

from collections import defaultdict
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ._arguments import by_name, items_of, whole_number
from ._board import Board, Color, as_move
from ._core import Move, as_moves
from ._protocol import Score

# The fields that go by ply, with their keys in an annotation.
ANNOTATIONS = {"comments": "comment", "prefaces": "preface", "marks": "marks", "markup": "markup"}
PLAIN_FIELDS = ("winner", "white", "black", "reason")
DETAILS = (
    "id",
    "event",
    "date",
    "round",
    "clock",
    "tags",
    "detail",
    "cause",
    "stderr",
    "revision",
    "white_cpu_ms",
    "black_cpu_ms",
)


@dataclass(frozen=True, kw_only=True)
class _Notes:
    """What is written about a line of moves.

    The dicts go by ply, which is the number of moves from the start of the game. So `comments[1]`
    follows the game's first move, and `comments[0]` is about the game.
    """

    times_ms: list[int | None] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)
    prefaces: dict[int, str] = field(default_factory=dict)
    marks: dict[int, list[int]] = field(default_factory=dict)
    markup: dict[int, list[list[str]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Variation(_Notes):
    """Other moves, from the position after `ply` moves of the main line.

    With `parent`, it leaves the game's variation of that index instead. It has `scores`, `comments`
    and the like as a Game does.
    """

    ply: int
    moves: list[Move]
    parent: int | None = None
    scores: list[Score | None] = field(default_factory=list)


@dataclass(frozen=True)
class Game(_Notes):
    """A recorded game. `start` is a FEN. What the file does not say is None.

    That holds for `winner` too. `end().winner()` tells whether the last position has one.

    `scores` and `times_ms` have an item for each move. `comments`, `prefaces`, `marks` and `markup`
    go by ply: `comments[1]` follows the first move, and `comments[0]` is about the game. `details`
    has the other keys of a game in the host's JSON, such as "event", "date" and "tags".

    >>> game = Game("6x6", ["b1-b4/d4"], variations=[Variation(0, ["b1-b2/b1"])])
    >>> game.end(variation=0).move_stack
    [Move('b1-b2/b1')]
    """

    start: str
    moves: list[Move]
    winner: Color | None = None
    white: str | None = None
    black: str | None = None
    reason: str | None = None
    scores: list[Score | None] = field(default_factory=list)
    _: KW_ONLY
    variations: list[Variation] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)

    def board(self) -> Board:
        """The position before the first move."""
        return Board(self.start)

    def end(self, variation: int | None = None) -> Board:
        """The position after the last move of the main line, or of the variation of that index."""
        lines, most = [], len(self.variations) - 1
        while variation is not None:
            index = whole_number("variation", variation, 0, most)
            lines.append(self.variations[index])
            variation, most = lines[-1].parent, index - 1
        moves = list(self.moves)
        for line in reversed(lines):
            moves[whole_number("a variation's ply", line.ply, 0, len(moves)) :] = line.moves
        board = self.board()
        for move in moves:
            board.push(move)
        return board


def _take_line(fields: dict[str, Any]) -> dict[str, Any]:
    moves = as_moves(fields.pop("moves"))
    line: dict[str, Any] = {
        "moves": moves,
        "scores": [score and Score(**score) for score in fields.pop("scores", [None] * len(moves))],
        "times_ms": fields.pop("times_ms", [None] * len(moves)),
    }
    if annotations := fields.pop("annotations", None):
        for name, key in ANNOTATIONS.items():
            line[name] = {notes["ply"]: notes[key] for notes in annotations if key in notes}
    return line


def game_from_json(fields: dict[str, Any]) -> Game:
    return Game(
        **{key: fields.pop(key) for key in ("start", *PLAIN_FIELDS)},
        **_take_line(fields),
        variations=[
            Variation(ply=line["ply"], parent=line["parent"], **_take_line(line))
            for line in fields.pop("variations", ())
        ],
        details={key: value for key, value in fields.items() if value not in (None, "")},
    )


def _score_to_json(score: Score | None) -> dict[str, Any] | None:
    if score is not None and not isinstance(score, Score):
        raise TypeError(f"a score is {score!r:.40}, but must be a Score or None.")
    return None if score is None else vars(score)


def _line_to_json(line: Game | Variation) -> dict[str, Any]:
    fields: dict[str, list[Any]] = {
        "moves": list(map(str, map(as_move, items_of("moves", line.moves)))),
        "scores": list(map(_score_to_json, items_of("scores", line.scores))),
        "times_ms": items_of("times_ms", line.times_ms),
    }
    for name in ("scores", "times_ms"):
        if any(item is not None for item in fields[name][len(fields["moves"]) :]):
            raise ValueError(f"there are more {name} than moves. Cut them to the same length.")
    annotations = defaultdict[int, dict[str, Any]](dict)
    for name, key in ANNOTATIONS.items():
        if not isinstance(notes := getattr(line, name), dict):
            raise TypeError(f"{name} is {notes!r:.40}, but must be a dict by ply.")
        for ply, note in notes.items():
            annotations[ply][key] = note
    return {**fields, "annotations": [{"ply": ply, **note} for ply, note in annotations.items()]}


def game_to_json(game: Game | Board) -> dict[str, Any]:
    if isinstance(game, Board):
        reason = "no-moves" if game.is_game_over() else None
        game = Game(game.root().fen(), game.move_stack, game.winner(), reason=reason)
    if not isinstance(game, Game):
        raise TypeError(f"{game!r:.40} is neither a Game nor a Board.")
    variations = items_of("variations", game.variations)
    if strangers := [line for line in variations if not isinstance(line, Variation)]:
        raise TypeError(f"{strangers[0]!r:.40} is not a Variation.")
    details = by_name("details", game.details)
    if unknown := [key for key in details if key not in DETAILS]:
        raise ValueError(
            f"details has {unknown[0]!r:.40}, which no format holds. Put it into a tag, as in "
            "details={'tags': [['Simulations', '64']]}."
        )
    for key in ("event", "date"):
        if not isinstance(details.get(key, ""), str):
            raise TypeError(f"details has {key!r} as {details[key]!r:.40}, but it must be text.")
    if game.winner is None and (lost := details.keys() & {"detail", "cause", "stderr"}):
        raise ValueError(f"details has {min(lost)!r}, which needs a winner. Or use a comment.")
    return {
        **details,
        **{key: getattr(game, key) for key in PLAIN_FIELDS},
        "start": game.board().fen(),
        **_line_to_json(game),
        "variations": [
            {"parent": line.parent, "ply": line.ply, **_line_to_json(line)} for line in variations
        ],
    }
