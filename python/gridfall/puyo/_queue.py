"""The game's queues of pairs."""

from .. import _native
from .._arguments import MAX_U16, integer
from ._game import Steps, steps_to_text


def queue(seed: int) -> list[str]:
    """The 128 pairs of one of the game's 65,536 queues, which then repeat.

    >>> queue(0)[:4]
    ['RR', 'PR', 'PY', 'PY']
    """
    return _native.queue(integer("seed", seed, 0, MAX_U16))


def find_queues(pairs: Steps) -> list[int]:
    """The seeds of the queues that begin with `pairs`."""
    return _native.find_queues(steps_to_text(pairs))
