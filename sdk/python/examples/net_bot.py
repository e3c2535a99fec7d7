"""A small net that learns 8x8 from Otrera's games, and then plays.

python net_bot.py train                            # writes net.pt, in under ten minutes
amazons-host match "uci:python net_bot.py" greedy
"""

import random
import sys
import time
from pathlib import Path

import amazons
import numpy as np
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).with_name("net.pt")
GAMES, SECONDS, BATCH, CHANNELS = 4000, 570, 128, 40
FLIPS = (amazons.flip_horizontal, amazons.flip_vertical, amazons.flip_diagonal)

layers = nn.ModuleList(
    nn.Sequential(nn.Conv2d(inputs, CHANNELS, 3, padding=1), nn.BatchNorm2d(CHANNELS), nn.ReLU())
    for inputs in (6, *[CHANNELS] * 5)
)
head = nn.Conv2d(CHANNELS, 2, 1)
net = nn.ModuleList([layers, head]).to(memory_format=torch.channels_last)


def run_net(planes: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """Returns each action's log-probability, and the lead in squares, summed square by square."""
    features = layers[0](planes.float().contiguous(memory_format=torch.channels_last))
    for layer in layers[1:]:
        features = features + layer(features)
    logits, leads = head(features).flatten(2).unbind(1)
    return logits.masked_fill(~masks, -1e9).log_softmax(1), leads.sum(1) / 8


def train() -> None:
    end = time.monotonic() + SECONDS
    data = amazons.selfplay("otrera", games=GAMES, board="8x8", nodes=1500, seed=1)
    optimiser = torch.optim.AdamW(net.parameters())
    seconds = max(end - time.monotonic(), 60)
    end = time.monotonic() + seconds
    while (left := (end - time.monotonic()) / seconds) > 0:
        rows = np.random.randint(len(data["actions"]), size=BATCH)
        keys = ("observations", "action_masks", "policies")
        grids = [data[key][rows].reshape(BATCH, -1, 8, 8) for key in keys]
        for flip in FLIPS:
            grids = list(map(flip, grids)) if random.random() < 0.5 else grids
        planes, masks, policies = (torch.from_numpy(grid.copy()) for grid in grids)
        log_policies, leads = run_net(planes, masks.flatten(1))
        scores = torch.from_numpy(data["scores"][rows])
        loss = -(policies.flatten(1) * log_policies).sum(1).mean()
        loss = loss + 4 * ((leads / 10).tanh() - (scores / 10).tanh()).square().mean()
        optimiser.param_groups[0]["lr"] = 0.004 * left
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        print(f"\r{left * seconds:4.0f} s left, loss {loss:.2f}", end="", file=sys.stderr)
    print(file=sys.stderr)
    torch.save(net.state_dict(), WEIGHTS)


def ask_net(board: amazons.Board, begun: list[list[int]]) -> tuple[Tensor, Tensor]:
    planes = np.stack([board.planes(actions) for actions in begun])
    masks = np.stack([board.action_mask(actions) for actions in begun])
    return run_net(torch.from_numpy(planes), torch.from_numpy(masks))


@torch.no_grad()  # type: ignore[untyped-decorator]
def choose(board: amazons.Board, search: amazons.Search) -> amazons.Move:
    """Builds the likeliest moves action by action, and weighs them by the leads after them."""
    begun: list[list[int]] = [[]]
    likelihoods = torch.zeros(1)
    for _ in range(3):
        totals = (likelihoods[:, None] + ask_net(board, begun)[0]).flatten()
        likelihoods, best = totals.topk(min(search.options["Width"], int((totals > -1e8).sum())))
        begun = [[*begun[index // 64], index % 64] for index in best.tolist()]
    leads = -ask_net(board, begun)[1]
    chosen = int((leads + likelihoods).argmax())
    search.report(float(leads[chosen]))
    return board.move_of(begun[chosen])


def load() -> None:
    torch.set_num_threads(1)
    net.load_state_dict(torch.load(WEIGHTS))
    net.eval()
    ask_net(amazons.Board("8x8"), [[]])  # The first call is slow.


if __name__ == "__main__":
    if sys.argv[1:] == ["train"]:
        train()
    else:
        amazons.serve(choose, options={"Width": (12, 1, 64)}, boards=["8x8"], setup=load)
