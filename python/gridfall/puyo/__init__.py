"""Puyo Puyo by the rules of Tsu, and the chains of Baekjoon 11559."""

from .. import _native
from ._advise import Advice, Builder, ChainScore, advise
from ._chain import ChainReport, chain, explain_chain
from ._game import Field, Game, GameLike, link
from ._puzzle import Puzzle, PuzzleReport, check, generate, permute
from ._queue import find_queues, queue
from ._replay import Replay, replay
from ._simulate import Simulation, simulate
from ._solve import Solutions, solve

__all__ = [
    "PLACEMENTS",
    "Advice",
    "Builder",
    "ChainReport",
    "ChainScore",
    "Field",
    "Game",
    "GameLike",
    "Puzzle",
    "PuzzleReport",
    "Replay",
    "Simulation",
    "Solutions",
    "advise",
    "chain",
    "check",
    "explain_chain",
    "find_queues",
    "generate",
    "link",
    "permute",
    "queue",
    "replay",
    "simulate",
    "solve",
]

PLACEMENTS = tuple(_native.placements())
"""The 22 placements, such as `3N` and `34`. An action is an index in this tuple."""
