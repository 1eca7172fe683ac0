"""A rigid body that falls onto terrain: Baekjoon 10703."""

from . import _native
from ._arguments import Text, read
from ._results import Drawable, DrawingFormat, Position, Result, decode

__all__ = ["Fall", "drop", "explain_drop"]


class Fall(Result, Drawable, frozen=True):
    """A meteor's fall. `str()` gives a readable account."""

    distance: int
    contacts: list[Position]
    """The meteor's cells that rest on something after the fall."""
    rows: list[str]
    _input: bytes

    def __str__(self) -> str:
        return _native.Fall(self._input).explain()

    def draw(self, format: DrawingFormat = "svg") -> bytes:
        return _native.Fall(self._input).draw(format)


def drop(text: Text) -> str:
    r"""The rows after the fall. `X` is meteor, `#` is ground and `.` is air.

    >>> drop("X\n.\n#")
    '.\nX\n#'
    """
    return _native.Fall(read(text)).answer()


def explain_drop(text: Text) -> Fall:
    """`drop` with its reasons."""
    input = read(text)
    return decode(Fall, _native.Fall(input).report(), _input=input)
