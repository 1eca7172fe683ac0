"""Measures the Puyo environment's steps a second on one thread, by CPU time.

Every environment takes random actions, makes an observation at each step, and restarts
the games that end. The baseline is gym_puyopuyo, if it is installed.
"""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np

import gridfall.env  # noqa: F401

ROUNDS = 5
SECONDS_PER_ROUND = 0.3

Stepper = Callable[[], int]
"""Calls `step` once, and returns the number of moves that were made."""


def random_actions(*shape: int) -> Iterator[Any]:
    actions = np.random.default_rng(0).integers(22, size=(1009, *shape))
    return itertools.cycle(list(actions) if shape else actions.tolist())


def peer() -> Stepper | None:
    try:
        from gym_puyopuyo.env.endless import PuyoPuyoEndlessEnv
    except ImportError:
        return None
    env = PuyoPuyoEndlessEnv(13, 6, num_colors=4, num_deals=3, tsu_rules=True)
    env.reset()
    actions = random_actions()

    def step() -> int:
        if env.step(next(actions))[2]:
            env.reset()
        return 1

    return step


def single(observation: str) -> Stepper:
    env = gymnasium.make("gridfall/Puyo-v0", observation=observation, visible=3)
    env.reset(seed=0)
    actions = random_actions()

    def step() -> int:
        if any(env.step(next(actions))[2:4]):
            env.reset()
        return 1

    return step


def vector(games: int, observation: str) -> Stepper:
    envs = gymnasium.make_vec(
        "gridfall/Puyo-v0", games, observation=observation, visible=3
    )
    envs.reset(seed=0)
    actions = random_actions(games)

    def step() -> int:
        # A game that ends spends its next step on restarting, which is not counted.
        _, _, terminated, truncated, _ = envs.step(next(actions))
        return games - int(np.count_nonzero(terminated | truncated))

    return step


def steps_a_second(step: Stepper) -> float:
    start, steps = time.process_time(), 0
    while (elapsed := time.process_time() - start) < SECONDS_PER_ROUND:
        steps += sum(step() for _ in range(200))
    return steps / elapsed


def main() -> None:
    if baseline := peer():
        steppers = {"gym_puyopuyo": baseline}
    else:
        print("skipped gym_puyopuyo, which is not installed")
        steppers = {}
    for form in "codes", "planes":
        steppers[f"one game, {form}"] = single(form)
        for games in 64, 256, 1024, 4096:
            steppers[f"{games} games, {form}"] = vector(games, form)

    # The rounds are interleaved, so that a busy spell does not fall on one case alone.
    rounds = [list(map(steps_a_second, steppers.values())) for _ in range(ROUNDS)]
    rates = np.median(rounds, axis=0)
    print(f"{'':20}{'steps a second':>16}   ratio to the first row")
    for name, rate in zip(steppers, rates):
        print(f"{name:20}{rate:16,.0f}   {rate / rates[0]:.1f}")


if __name__ == "__main__":
    main()
