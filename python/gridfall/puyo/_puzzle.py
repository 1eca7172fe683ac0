"""Checking, generating and reordering puzzles."""

from .. import _native
from .._arguments import MAX_U64, integer, optional_integer, thread_count
from .._results import Diagnostic, Result, decode, decode_list
from ._game import Game, GameLike, Steps


class Puzzle(Result, frozen=True):
    """A question with exactly one solution. A notebook draws only the question."""

    question: Game
    url: str
    """The question's share URL."""
    solution: str

    def _repr_html_(self) -> str:
        return self.question._repr_html_()


class Suggestion(Result, frozen=True):
    """Changes that give one solution which needs every pair, and their result."""

    changes: list[str]
    puzzle: Puzzle


class PuzzleReport(Result, frozen=True):
    """What a check found. `str()` gives a readable account.

    It is true if the puzzle has one solution, and that needs every pair.
    """

    unique: bool
    needs_every_pair: bool
    count: int
    count_complete: bool
    intended: str | None
    """The solution that the puzzle's own placements give, or else the best guess."""
    unwanted: list[str]
    """Up to 20 of the other solutions, shortest first."""
    given_placements_fail: bool
    suggestions: list[Suggestion]
    complete: bool
    warnings: list[Diagnostic]
    _text: str

    def __bool__(self) -> bool:
        return self.unique and self.needs_every_pair

    def __str__(self) -> str:
        return self._text


def check(
    puzzle: GameLike,
    *,
    steps: Steps | None = None,
    goal: str | None = None,
    suggestions: int = 5,
    threads: int | None = None,
    clear_hidden_garbage: bool = False,
) -> PuzzleReport:
    """Whether a puzzle has one solution and needs every pair, and what would mend it.

    Placements in the puzzle say which solution is intended.
    """
    search = _native.PuzzleSearch(thread_count(threads), clear_hidden_garbage)
    puzzle = Game(puzzle, steps=steps, goal=goal)
    json, text = search.check(str(puzzle), integer("suggestions", suggestions, 0))
    return decode(PuzzleReport, json, _text=text)


def generate(
    pairs: int,
    goal: str,
    *,
    colors: int | None = None,
    seed: int = 0,
    count: int = 1,
    threads: int | None = None,
    clear_hidden_garbage: bool = False,
) -> list[Puzzle]:
    """New puzzles, each with one solution that needs all of its `pairs` pairs.

    They use at most `colors` colours: by default 4, or 5 if the goal needs them. The
    same seed gives the same puzzles. If the search gives up after finding some, it
    returns those with a warning.
    """
    search = _native.PuzzleSearch(thread_count(threads), clear_hidden_garbage)
    json = search.generate(
        integer("pairs", pairs, 0),
        goal,
        optional_integer("colors", colors, 0),
        integer("seed", seed, 0, MAX_U64),
        integer("count", count, 1),
    )
    return decode_list(Puzzle, json)


def permute(
    puzzle: GameLike,
    *,
    steps: Steps | None = None,
    goal: str | None = None,
    threads: int | None = None,
    clear_hidden_garbage: bool = False,
) -> list[Puzzle]:
    """The other ways to deal the puyos of the pairs that give exactly one solution."""
    search = _native.PuzzleSearch(thread_count(threads), clear_hidden_garbage)
    json = search.permute(str(Game(puzzle, steps=steps, goal=goal)))
    return decode_list(Puzzle, json)
