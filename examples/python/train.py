"""Trains a Puyo Puyo agent with MaskablePPO, and compares it with random play.

The agent earns 1 for each link, so it learns to pop often, and not to build chains.

pip install '.[gymnasium]' sb3-contrib
python examples/python/train.py [STEPS]
"""

import sys

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gridfall.env

Observation = dict[str, NDArray[np.uint8]]

# The cells around each column's landing cell: from two below it to one above.
ROWS = np.arange(4)[:, None, None]
COLUMNS = np.arange(3)[:, None] + np.arange(6)


def features(observation: Observation) -> NDArray[np.float32]:
    """Each column's height, and which cells around its top match the pair's colours."""
    padded = np.zeros((17, 8), np.uint8)
    padded[2:15, 1:7] = observation["field"][::-1]
    heights = np.count_nonzero(observation["field"], axis=0)
    around = padded[heights + ROWS, COLUMNS]
    axis, child = observation["pairs"][0]
    parts = [heights / 6 - 1, around == axis, around == child]
    return np.concatenate(parts, axis=None, dtype=np.float32)


def make_env() -> gymnasium.Env[NDArray[np.float32], int]:
    env = gymnasium.make("gridfall/Puyo-v0", reward="links", loss_penalty=2)
    space = gymnasium.spaces.Box(-2, 2, features(env.reset()[0]).shape)
    return gymnasium.wrappers.TransformObservation(env, features, space)


torch.set_num_threads(1)
model = MaskablePPO(
    "MlpPolicy",
    make_vec_env(make_env, n_envs=32, seed=0),
    n_steps=64,
    batch_size=256,
    n_epochs=4,
    learning_rate=2e-3,
    gamma=0.9,
    gae_lambda=0.8,
    seed=0,
)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 400_000)


def agent(observation: Observation, mask: NDArray[np.int8]) -> int:
    seen = features(observation)
    return int(model.predict(seen, action_masks=mask, deterministic=True)[0])


def random_play(observation: Observation, mask: NDArray[np.int8]) -> int:
    return int(np.random.choice(np.flatnonzero(mask)))


def mean_and_interval(values: list[int]) -> str:
    radius = 1.96 * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):.1f} ± {radius:.1f}"


print("Means over 200 games of at most 50 moves, with 95% intervals:")
for policy in random_play, agent:
    results = gridfall.evaluate(policy, range(200), workers=1).results
    replays = [gridfall.puyo.replay(result.game) for result in results]
    links = mean_and_interval([len(replay.links) for replay in replays])
    score = mean_and_interval([replay.score for replay in replays])
    moves = mean_and_interval([result.moves for result in results])
    print(f"{policy.__name__}: {links} links, {score} points, {moves} moves")
