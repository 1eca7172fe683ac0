"""Piet programs, and the walk of Baekjoon 15949."""

from ._compile import compile, compile_to_assembly
from ._picture import Picture
from ._run import (
    CheckReport,
    Program,
    Rules,
    RunDrawing,
    check,
    disassemble,
    draw_run,
    run,
)
from ._walk import WalkReport, explain_walk, walk

__all__ = [
    "CheckReport",
    "Picture",
    "Program",
    "Rules",
    "RunDrawing",
    "WalkReport",
    "check",
    "compile",
    "compile_to_assembly",
    "disassemble",
    "draw_run",
    "explain_walk",
    "run",
    "walk",
]
