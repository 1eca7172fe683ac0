"""Finding an input that breaks a solution to a contest problem.

This is not a sandbox: the programs run with all the rights of this process.
"""

import html
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import (
    MAX_U32,
    MAX_U64,
    StrPath,
    Text,
    check_keywords,
    integer,
    optional_integer,
    optional_real,
    read,
)
from ._errors import Error
from ._results import Result, decode

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Options",
    "Problem",
    "Solution",
    "TestReport",
    "generate",
    "stress",
    "test",
    "validate",
]

Problem: TypeAlias = StrPath | int
"""`"piet"`, `"puyo"` or `"meteor"`, its number on Baekjoon, or a problem folder."""

Solution: TypeAlias = StrPath | Sequence[StrPath]
"""A source file, or a command as a list of words, which no shell reads."""

_NAMES_BY_NUMBER = {"15949": "piet", "11559": "puyo", "10703": "meteor"}
# A printed report shows this many characters of an input or an output.
_MAX_SHOWN = 2000


class Options(TypedDict, total=False):
    """The keywords that say how a solution is run."""

    inputs: Iterable[Text]
    """Inputs that run first, and are shrunk if they fail."""
    seed: int
    """Another seed tries other inputs. Default: 0."""
    seconds: float
    """How long to look for a failure."""
    jobs: int
    """How many cases run side by side. Default: one for each core."""
    time_limit: float
    """The CPU seconds of one run. Default: the problem's, with an allowance."""
    memory_limit: int
    """The megabytes of one run. Default: the problem's, with an allowance."""
    language: str
    """The solution's language, such as "pypy". Default: by its extension."""


class Finding(Result, frozen=True):
    """A statement about the cause of a failure."""

    kind: str
    text: str


class Flakiness(Result, frozen=True):
    """How often a solution failed in repeated runs on one input."""

    failures: int
    runs: int


class TestReport(Result, frozen=True):
    """A verdict, which is true only if it is "AC". `str()` gives a readable account.

    The attributes from `input` on are set only if the solution fails.
    """

    verdict: Literal["AC", "WA", "RE", "TLE", "MLE", "OLE", "CE"]
    cases: int
    time_seconds: float
    memory_bytes: int
    uncompared: int
    """How many cases had no expected output to compare with."""
    warnings: list[str]
    input: str | None = None
    """The smallest failing input that was found."""
    expected: str | None = None
    actual: str | None = None
    diagnosis: str | None = None
    stderr: str | None = None
    findings: list[Finding] | None = None
    flakiness: Flakiness | None = None
    checker_message: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "AC"

    def __str__(self) -> str:
        texts = {
            "Input": self.input,
            "Expected": self.expected,
            "Actual": self.actual,
            "Diagnosis": self.diagnosis,
            "Standard error": self.stderr,
            "Warnings": "\n".join(self.warnings),
        }
        sections = [
            f"\n\n{title}:\n{textwrap.indent(_shorten(text.rstrip()), '  ')}"
            for title, text in texts.items()
            if text
        ]
        return f"{self.verdict}. Cases run: {self.cases}{''.join(sections)}"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


def test(
    problem: Problem, solution: Solution, **options: "Unpack[Options]"
) -> TestReport:
    """Tests a solution to a built-in problem or to a problem folder.

    `Options` lists the keywords.
    """
    return _judge(_named_problem(problem), solution, options)


def stress(
    solution: Solution,
    reference: StrPath,
    *,
    format: Text | None = None,
    generator: StrPath | None = None,
    validator: StrPath | None = None,
    checker: StrPath | None = None,
    tolerance: float | None = None,
    **options: "Unpack[Options]",
) -> TestReport:
    """Compares a solution with a right one, and shrinks an input on which they differ.

    `Options` lists the other keywords. A broken helper program raises `Error`.

    Args:
        solution: The solution to test.
        reference: A right solution, which may be a slow brute force.
        format: The input's format, such as "N:1..2e5; A[N]:1..1e9", or a `Path` to it.
        generator: A program that takes a seed as its argument and prints an input.
        validator: A program that reads an input, and exits with 0 if it is valid.
        checker: A program that takes the files INPUT OUTPUT ANSWER, and exits with 0 if
            the output is right and with 1 if it is wrong.
        tolerance: The absolute or relative error that is allowed in numbers.
    """
    if format is None and generator is None and "inputs" not in options:
        raise Error("there are no inputs to try: give a format, a generator or inputs")
    if checker is not None and tolerance is not None:
        raise Error("a checker decides alone, so it cannot be given with a tolerance")
    problem = {
        "format": None if format is None else read(format),
        "reference": os.fspath(reference),
        "generator": generator and os.fspath(generator),
        "validator": validator and os.fspath(validator),
        "checker": checker and os.fspath(checker),
        "tolerance": optional_real("tolerance", tolerance, 0, sys.float_info.max),
    }
    return _judge(problem, solution, options)


def generate(
    problem: Problem | None = None,
    *,
    format: Text | None = None,
    seed: int = 0,
    size: Literal["small", "medium", "max"] = "small",
) -> str:
    """A valid input for a problem or a format. The same seed gives the same input."""
    seed = integer("seed", seed, 0, MAX_U64)
    return _native.generate_input(_problem_or_format(problem, format), seed, size)


def validate(
    input: Text, problem: Problem | None = None, *, format: Text | None = None
) -> None:
    """Raises `Error` with the reason, unless `input` suits the problem or the format."""
    _native.validate_input(_problem_or_format(problem, format), read(input))


def _judge(problem: object, solution: Solution, options: Options) -> TestReport:
    check_keywords(options, Options)
    inputs = options.get("inputs", [])
    if isinstance(inputs, str | bytes | os.PathLike):
        raise TypeError("inputs must be a list of inputs")
    if not isinstance(solution, str | os.PathLike):
        solution = [os.fspath(word) for word in solution]
    if not solution:
        raise Error("the solution is empty: give a source file or a command")
    time_limit, memory_limit = options.get("time_limit"), options.get("memory_limit")
    checked = {
        "inputs": [read(input) for input in inputs],
        "seed": integer("seed", options.get("seed", 0), 0, MAX_U64),
        "seconds": optional_real("seconds", options.get("seconds"), 0.001, 86_400),
        "jobs": optional_integer("jobs", options.get("jobs"), 1, 256),
        "time_limit": optional_real("time_limit", time_limit, 0.001, 3600),
        "memory_limit": optional_integer("memory_limit", memory_limit, 1, MAX_U32),
        "language": options.get("language"),
    }
    return decode(TestReport, _native.judge_solution(problem, solution, checked))


def _named_problem(problem: Problem) -> str | Path:
    """The name of a built-in problem, which wins over a folder of that name."""
    name = _NAMES_BY_NUMBER.get(str(problem), str(problem))
    if name in _NAMES_BY_NUMBER.values() and not isinstance(problem, os.PathLike):
        return name
    if isinstance(problem, int) or not Path(problem).is_dir():
        choices = "'piet', 'puyo', 'meteor' or a problem folder"
        raise Error(f"problem must be {choices}, not {problem!r}")
    return Path(problem)


def _problem_or_format(problem: Problem | None, format: Text | None) -> object:
    if problem is not None and format is None:
        return _named_problem(problem)
    if problem is None and format is not None:
        others = ["reference", "generator", "validator", "checker", "tolerance"]
        return {"format": read(format), **dict.fromkeys(others)}
    raise Error("give either a problem or a format")


def _shorten(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN else text[:_MAX_SHOWN] + "…"
