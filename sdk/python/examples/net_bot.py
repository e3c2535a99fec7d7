"""AlphaZero on 6x6: a net that learns from the rules alone, and then plays.

python net_bot.py train [MINUTES]                  # writes net.pt, and draws rating.png
amazons-host match "uci:python net_bot.py" greedy
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from typing import Any

import amazons
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

BOARD, WEIGHTS, CHART = "6x6", Path(__file__).with_name("net.pt"), Path("rating.png")
MINUTES, RATINGS, GAMES, SIMULATIONS, STEPS, BATCH, CHANNELS = 14, 4, 256, 12, 200, 128, 32
FLIPS = (amazons.flip_horizontal, amazons.flip_vertical, amazons.flip_diagonal)

layers = nn.ModuleList(
    nn.Sequential(nn.Conv2d(size, CHANNELS, 3, padding=1, bias=False), nn.BatchNorm2d(CHANNELS))
    for size in (6, *[CHANNELS] * 4)
)
head = nn.Conv2d(CHANNELS, 2, 1)
net = nn.ModuleList([layers, head]).to(memory_format=torch.channels_last).eval()


def run_net(observations: NDArray[Any]) -> tuple[Tensor, Tensor]:
    """Returns a logit for each square, and a value to which each square adds its part."""
    features = layers[0](torch.tensor(observations).float()).relu_()
    for layer in layers[1:]:
        features = features + layer(features).relu_()
    logits, parts = head(features).flatten(2).unbind(1)
    return logits, (parts.sum(1) / 12).tanh()


def evaluate(observations: NDArray[Any], masks: NDArray[Any]) -> tuple[Tensor, Tensor]:
    with torch.inference_mode():
        return run_net(observations)


def loss_on_a_sample(data: dict[str, NDArray[Any]]) -> Tensor:
    rows = np.random.randint(len(data["actions"]), size=BATCH)
    arrays = [data[key][rows] for key in ("observations", "action_masks", "policies")]
    for flip in FLIPS:
        arrays = [flip(array, BOARD) for array in arrays] if random.random() < 0.5 else arrays
    logits, values = run_net(arrays[0])
    masks, policies = map(torch.tensor, arrays[1:])
    # One game's result is a noisy target, and the search's value a biased one.
    targets = torch.tensor(data["results"][rows] + data["scores"][rows]) / 2
    log_policies = logits.masked_fill(~masks, -1e9).log_softmax(1)
    return 2 * (values - targets).square().mean() - (policies * log_policies).sum(1).mean()


def draw_rating(history: list[tuple[float, int, int]], minutes: float) -> None:
    from matplotlib.figure import Figure  # Here, so that the bot starts sooner.

    bot = f"uci:{shlex.join([sys.executable, __file__])}"
    with tempfile.TemporaryDirectory() as folder:
        command = [os.environ.get("AMAZONS_HOST", "amazons-host"), "rate", bot, "--json"]
        command += ["--board", BOARD, "--nodes", "192", "--games", "60", "--out", folder]
        rated = json.loads(subprocess.check_output(command))
    print(f"After {minutes:.1f} minutes, the rating is {rated['rating']} ± {rated['error']}.")
    history.append((minutes, rated["rating"], rated["error"]))
    axes = (figure := Figure()).subplots()
    axes.errorbar(*zip(*history, strict=True), marker="o", label="net_bot")
    axes.axhline(1000, color="grey", linestyle="--", label="greedy")
    axes.set(xlabel="Minutes of training", ylabel=f"Rating on {BOARD}")
    axes.legend()
    figure.savefig(CHART)


def train(minutes: float) -> None:
    optimiser, start = torch.optim.AdamW(net.parameters()), time.monotonic()
    recent: deque[dict[str, NDArray[Any]]] = deque(maxlen=8)
    history: list[tuple[float, int, int]] = []
    done = 0.0
    while done < 1:
        recent.append(
            amazons.selfplay(evaluate, GAMES, board=BOARD, simulations=SIMULATIONS, progress=False)
        )
        data = {key: np.concatenate([games[key] for games in recent]) for key in recent[0]}
        optimiser.param_groups[0]["lr"] = 0.003 * (1.05 - done)
        net.train()
        for _ in range(STEPS):
            optimiser.zero_grad()
            loss_on_a_sample(data).backward()
            optimiser.step()
        torch.save(net.eval().state_dict(), WEIGHTS)
        done = (time.monotonic() - start) / 60 / minutes
        if done * RATINGS >= len(history) or done >= 1:
            draw_rating(history, done * minutes)


def choose(board: amazons.Board, search: amazons.Search) -> amazons.Move:
    return amazons.search([board], evaluate, clock=search, noise=False).moves[0]


def load() -> None:
    torch.set_num_threads(1)
    net.load_state_dict(torch.load(WEIGHTS))
    amazons.search([BOARD], evaluate)  # The first calls are slow.


if __name__ == "__main__":
    if sys.argv[1:2] == ["train"]:
        train(float(sys.argv[2]) if sys.argv[2:] else MINUTES)
    else:
        amazons.serve(choose, boards=[BOARD], setup=load)
