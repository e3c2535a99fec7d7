"""Many games at once, behind Gymnasium's vector interface."""

import copy
from collections.abc import Mapping
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import array_of, items_of, whole_number
from ._board import Board, as_start, as_starts, board_at
from ._core import PLANES, Games, Position

MOST_SQUARES = 2**28  # Of all games together.
MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED)  # As in Games.

Info: TypeAlias = dict[str, Any]


def _mode_of(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        names = ", ".join(repr(mode.value) for mode in MODES)
        raise ValueError(f"autoreset_mode is {given!r:.40}, but must be one of {names}.") from None


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Games in which the caller plays both sides, one action at a time.

    An observation is as from `Board.planes`. `info["action_mask"]` has the legal actions, and
    `info["turn"]` is 0 where White acts next and 1 where Black does. The action that wins a game
    gets a reward of 1. That game starts again in the same step, or as `autoreset_mode` says. A copy
    or a pickle of the environment has games of its own, with the moves that are half made.

    >>> env = VectorEnv(2, board="Q2q w")
    >>> observations, info = env.reset()
    >>> observations.shape, info["action_mask"].shape
    ((2, 6, 1, 4), (2, 4))
    >>> for actions in ([0, 0], [1, 1], [2, 0]):
    ...     observations, rewards, terminated, truncated, info = env.step(actions)
    >>> rewards.tolist(), terminated.tolist(), info["turn"].tolist()
    ([1.0, 0.0], [True, False], [0, 1])
    """

    def __init__(
        self,
        num_envs: int,
        board: Board | str = "10x10",
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        start, mode = as_start(board), _mode_of(autoreset_mode)
        squares = start.width * start.height
        self.num_envs = whole_number("num_envs", num_envs, most=MOST_SQUARES // squares)
        self.metadata = {"autoreset_mode": mode}
        self.autoreset_mode = mode
        shape = (PLANES, start.height, start.width)
        self.single_observation_space = gymnasium.spaces.Box(0, 1, shape, np.uint8)
        self.single_action_space = gymnasium.spaces.Discrete(squares)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = Games(self.num_envs, start._position, MODES.index(mode))
        self._size = (start.width, start.height)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], Info]:
        """Starts the games again. They have no chance, so the seed is only `np_random`'s.

        `options["boards"]` has a board for each game to go on from; later games begin at the start.
        With `options["reset_mask"]`, only the games for which it is true are reset.

        >>> env = VectorEnv(2, board="Q2q w")
        >>> _ = env.reset(options={"boards": ["Q1*q b", "1Q1q w"], "reset_mask": [True, True]})
        Traceback (most recent call last):
        ValueError: boards[0], 'Q1*q b', has no legal move.
        >>> _ = env.reset(options={"boards": ["Q1*q b", "1Q1q w"], "reset_mask": [False, True]})
        >>> env.boards()
        [Board('Q2q w'), Board('1Q1q w')]
        """
        games, positions = self._games_to_reset({} if options is None else options)
        super().reset(seed=None if seed is None else whole_number("seed", seed, 0, 2**128))
        observations, masks, turns = self._games.reset(games, positions)
        return observations, self._info(masks, turns)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Takes an action in each game. If one is illegal, it raises and no game changes."""
        array = array_of("actions", actions, (self.num_envs,), "whole numbers")
        (observations, masks, turns), ended, finals = self._games.step(array.astype(np.int64))
        terminated = np.zeros(self.num_envs, np.bool_)
        info = self._info(masks, turns)
        terminated[ended] = True
        if len(finals[0]):
            last = np.full(self.num_envs, None, object)
            for game, planes in zip(ended, finals[0], strict=True):
                last[game] = planes
            info.update(final_obs=last, _final_obs=terminated.copy())
            info.update(final_info={}, _final_info=terminated.copy())
        rewards = terminated.astype(np.float32)
        return observations, rewards, terminated, np.zeros_like(terminated), info

    def board(self, game: int) -> Board:
        """The position of one game, after its last whole move."""
        index = whole_number("game", game, 0, self.num_envs - 1)
        return board_at(self._games.positions(index, 1)[0])

    def boards(self) -> list[Board]:
        """The positions of all games, each after its last whole move."""
        return list(map(board_at, self._games.positions(0, self.num_envs)))

    def __copy__(self) -> "VectorEnv":
        return copy.deepcopy(self)

    def _games_to_reset(self, options: Mapping[str, Any]) -> tuple[list[int], list[Position]]:
        if not isinstance(options, Mapping):
            raise TypeError(f"options is {options!r:.40}, but must be a dict.")
        if unknown := [key for key in options if key not in ("boards", "reset_mask")]:
            raise ValueError(f"reset has the options boards and reset_mask, but not {unknown[0]}.")
        games = list(range(self.num_envs))
        if "reset_mask" in options:
            mask = array_of("reset_mask", options["reset_mask"], (self.num_envs,), "bools")
            games = np.flatnonzero(mask).tolist()
        if "boards" not in options:
            return games, []
        boards = items_of("boards", options["boards"])
        if len(boards) != self.num_envs:
            raise ValueError(f"there are {len(boards)} boards, but {self.num_envs} games.")
        return games, as_starts({game: boards[game] for game in games}, self._size)

    def _info(self, masks: NDArray[np.bool_], turns: NDArray[np.int8]) -> Info:
        # Gymnasium pairs each key with one that says which games have it.
        everywhere = np.ones(self.num_envs, np.bool_)
        return {
            "action_mask": masks,
            "_action_mask": everywhere,
            "turn": turns,
            "_turn": everywhere,
        }
