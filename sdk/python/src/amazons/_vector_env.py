"""Many games at once, behind Gymnasium's vector interface."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole_number
from ._board import Board, as_start
from ._core import PLANES, Games

MOST_SQUARES = 2**28  # Of all games together.

Info: TypeAlias = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Games in which the caller plays both sides, one action at a time.

    An observation is as from `Board.planes`. `info["action_mask"]` has the legal actions, and
    `info["turn"]` is 0 where White acts next and 1 where Black does. The action that wins a game
    gets a reward of 1, and that game starts again in the same step.

    >>> env = VectorEnv(2, board="Q2q w")
    >>> observations, info = env.reset()
    >>> observations.shape, info["action_mask"].shape
    ((2, 6, 1, 4), (2, 4))
    >>> for actions in ([0, 0], [1, 1], [2, 0]):
    ...     observations, rewards, terminated, truncated, info = env.step(actions)
    >>> rewards.tolist(), terminated.tolist(), info["turn"].tolist()
    ([1.0, 0.0], [True, False], [0, 1])
    """

    def __init__(self, num_envs: int, board: Board | str = "10x10") -> None:
        start = as_start(board)
        squares = start.width * start.height
        self.num_envs = whole_number("num_envs", num_envs, most=MOST_SQUARES // squares)
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}
        shape = (PLANES, start.height, start.width)
        self.single_observation_space = gymnasium.spaces.Box(0, 1, shape, np.uint8)
        self.single_action_space = gymnasium.spaces.Discrete(squares)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = Games(self.num_envs, start._position)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], Info]:
        """Starts every game again. The game has no chance, so the seed is only `np_random`'s."""
        if options:
            raise ValueError(f"reset has no options, but was given {', '.join(options)}.")
        super().reset(seed=seed)
        observations, masks, turns = self._games.reset()
        return observations, self._info(masks, turns)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Takes an action in each game. If one is illegal, it raises and no game changes."""
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions has the shape {array.shape}, but needs ({self.num_envs},).")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions has the dtype {array.dtype}, but needs whole numbers.")
        (observations, masks, turns), ended, finals = self._games.step(array.astype(np.int64))
        terminated = np.zeros(self.num_envs, np.bool_)
        info = self._info(masks, turns)
        if ended:
            terminated[ended] = True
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
        return Board(self._games.position(index).fen())

    def _info(self, masks: NDArray[np.bool_], turns: NDArray[np.int8]) -> Info:
        # Gymnasium pairs each key with one that says which games have it.
        everywhere = np.ones(self.num_envs, np.bool_)
        return {
            "action_mask": masks,
            "_action_mask": everywhere,
            "turn": turns,
            "_turn": everywhere,
        }
