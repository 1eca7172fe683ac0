"""Trains a Puyo Puyo agent with MaskablePPO, and compares it with random play.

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
model.learn(int(sys.argv[1]) if sys.argv[1:] else 600_000)


def agent(observation: Observation, mask: NDArray[np.int8]) -> int:
    seen = features(observation)
    return int(model.predict(seen, action_masks=mask, deterministic=True)[0])


def random_play(observation: Observation, mask: NDArray[np.int8]) -> int:
    return int(np.random.choice(np.flatnonzero(mask)))


print("Games with a chain of 1,000 points or more, which is three links:")
for policy in random_play, agent:
    evaluation = gridfall.evaluate(policy, range(1000), target=1000, workers=1)
    print(f"{policy.__name__}: {evaluation}")
