"""The examples in the docstrings and in the manual print what they show."""

import doctest
import importlib
import pkgutil
import typing
from pathlib import Path

import pytest

import gridfall

MODULES = [
    found.name for found in pkgutil.walk_packages(gridfall.__path__, "gridfall.")
]


def test_docstrings():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_manual(tmp_path, monkeypatch):
    page = Path("docs/python.md").read_text("utf-8")
    (tmp_path / "examples").symlink_to(Path("examples").resolve())
    monkeypatch.chdir(tmp_path)
    # doctest needs a blank line before the end of each code block.
    text = page.replace("\n```\n", "\n\n```\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", ["", ".env", ".judge", ".meteor", ".piet", ".puyo"])
def test_every_public_function_and_class_has_a_docstring(name):
    module = importlib.import_module(f"gridfall{name}")
    items = [getattr(module, public) for public in module.__all__]
    defined = [it for it in items if typing.get_origin(it) is None and callable(it)]
    assert [item for item in defined if not item.__doc__] == []
