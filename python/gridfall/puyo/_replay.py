"""Playing a game, with the details of every link."""

from .. import _native
from .._results import Drawable, DrawingFormat, Position, Result, decode
from ._chain import Group
from ._game import Field, Game, GameLike, Steps


class ScoredLink(Result, frozen=True):
    """One link of a game. Its rows count from 1 at the floor."""

    step: int | None
    """The step that fired it, from 1, or None for the field's own chain."""
    link: int
    """Its place in the chain, from 1."""
    field: Field
    """The field with the groups still in it."""
    groups: list[Group]
    cleared: list[Position]
    """The garbage that is removed."""
    popped: int
    chain_power: int
    color_bonus: int
    group_bonus: int
    score: int
    total: int
    """The game's score so far."""
    garbage: int


class Replay(Result, Drawable, frozen=True):
    """What happened in a game. `str()` gives a readable account."""

    chains: int
    """The number of links in the longest chain."""
    score: int
    garbage: int
    """The garbage that was sent."""
    leftover: int
    all_clear: bool
    all_clear_pending: bool
    dead: bool
    solved_at: int | None
    """The step, from 1, after which the goal was first met."""
    goal_met: bool | None
    field: Field
    """The field at the end."""
    links: list[ScoredLink]
    game: Game
    """The game that was played."""
    _clear_hidden_garbage: bool

    def __str__(self) -> str:
        return _native.explain_game(str(self.game), self._clear_hidden_garbage)

    def draw(self, format: DrawingFormat = "svg") -> bytes:
        return _native.draw_game(str(self.game), self._clear_hidden_garbage, format)


def replay(
    game: GameLike,
    *,
    steps: Steps | None = None,
    goal: str | None = None,
    clear_hidden_garbage: bool = False,
) -> Replay:
    """Plays the field and the placed steps, as `gridfall puyo sim` does.

    With `clear_hidden_garbage`, a pop in row 12 removes garbage in row 13.

    >>> replay("RRR.GG", steps="RG:45").score
    40
    """
    game = Game(game, steps=steps, goal=goal)
    json = _native.replay(str(game), clear_hidden_garbage)
    return decode(Replay, json, game=game, _clear_hidden_garbage=clear_hidden_garbage)
