"""The walk of Baekjoon 15949."""

from typing import Literal

import msgspec

from .. import _native
from .._arguments import Text, read
from .._results import Drawable, DrawingFormat, Position, Result, decode


class Attempt(Position, frozen=True):
    """A try at leaving a block by one of its cells."""

    dp: Literal["right", "down", "left", "up"]
    cc: Literal["left", "right"]


class WalkMove(Result, frozen=True):
    """A move between two blocks, which `from_` and `to` name by their letters."""

    from_: str = msgspec.field(name="from")
    to: str
    blocked: list[Attempt]
    exit: Attempt
    entered: Position


class WalkLoop(Result, frozen=True):
    """The part of a walk that repeats for ever."""

    lead_in: str
    letters: str
    start: Attempt


class WalkReport(Result, Drawable, frozen=True):
    """A walk, move by move. `str()` gives a readable account."""

    letters: str | None
    """The answer, unless the walk never ends."""
    loop: WalkLoop | None
    moves: list[WalkMove]
    halt: list[Attempt] | None
    """The eight attempts that ended the walk."""
    _input: bytes

    def __str__(self) -> str:
        return _native.Walk(self._input).explain()

    def draw(self, format: DrawingFormat = "svg") -> bytes:
        return _native.Walk(self._input).draw(format)


def walk(text: Text) -> str:
    r"""The letters that the walk visits, in a grid where `X` is black.

    Raises `LimitError` if the walk never ends.

    >>> walk("AAX\nXBX\nCCC")
    'ABC'
    """
    return _native.Walk(read(text)).answer()


def explain_walk(text: Text) -> WalkReport:
    """`walk` with its reasons. It also describes a walk that never ends."""
    input = read(text)
    return decode(WalkReport, _native.Walk(input).report(), _input=input)
