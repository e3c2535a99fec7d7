"""The parts of the stdio protocol that both of its ends use."""

from dataclasses import dataclass

WHOLE_SHARE = 1_000_000
LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Score:
    """For the side to move. Either `cp` or `mate` is None.

    `cp` is an estimate, in hundredths of a square. `mate` is a proven win within that many moves,
    or a proven loss if it is not positive.
    """

    cp: int | None = None
    mate: int | None = None

    def __post_init__(self) -> None:
        if (self.cp is None) == (self.mate is None):
            raise ValueError("a Score needs either cp or mate.")

    def is_mate(self) -> bool:
        return self.mate is not None


def format_option_value(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if not text.isprintable():
        raise ValueError(f"{text!r} cannot be sent to an engine. Leave out tabs and line ends.")
    return text
