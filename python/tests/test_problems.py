import json
import pickle

import pytest

import gridfall
from gridfall import judge, meteor, piet, puyo

PROBLEMS = [
    pytest.param("piet", "walk", piet.walk, piet.explain_walk, id="piet"),
    pytest.param("puyo", "chain", puyo.chain, puyo.explain_chain, id="puyo"),
    pytest.param("meteor", "drop", meteor.drop, meteor.explain_drop, id="meteor"),
]
each_problem = pytest.mark.parametrize(("name", "verb", "answer", "explain"), PROBLEMS)


@each_problem
def test_results_are_the_commands(command, name, verb, answer, explain):
    for seed in range(5):
        text = judge.generate(name, seed=seed)
        assert f"{answer(text)}\n" == command(name, verb, input=text)
        report = explain(text)
        assert report.to_dict() == json.loads(command(name, verb, "--json", input=text))
        assert str(report) == command(name, verb, "--explain", input=text)
        assert pickle.loads(pickle.dumps(report)) == report


@each_problem
def test_drawings_are_the_commands(command, tmp_path, name, verb, answer, explain):
    text = judge.generate(name, seed=1)
    for extension in "svg", "png", "gif":
        ours, theirs = tmp_path / f"a.{extension}", tmp_path / f"b.{extension}"
        explain(text).render(ours)
        command(name, verb, "--render", theirs, input=text)
        assert ours.read_bytes() == theirs.read_bytes()
    assert explain(text)._repr_svg_() == (tmp_path / "b.svg").read_text("utf-8")


@each_problem
def test_a_file_reads_however_it_was_saved(tmp_path, name, verb, answer, explain):
    text, path = judge.generate(name, seed=2), tmp_path / "input.txt"
    for encoding in "utf-8-sig", "utf-16":
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert answer(path) == answer(path.read_bytes()) == answer(text)


@each_problem
@pytest.mark.parametrize("text", ["", "XX\nX\n", "X\x00", "\ud800", b"\xff\xfe\xff"])
def test_bad_input_is_a_value_error(text, name, verb, answer, explain):
    with pytest.raises(ValueError, match=r"line \d+, column \d+"):
        answer(text)


def test_an_error_has_its_code_and_place():
    with pytest.raises(gridfall.Error) as raised:
        meteor.drop("X..\n..?\n###")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.line, error.column) == ("unknown-cell", 2, 3)


def test_an_endless_walk_is_a_limit():
    with pytest.raises(gridfall.LimitError, match="never ends"):
        piet.walk("AB")
    assert piet.explain_walk("AB").loop.letters in ("AB", "BA")


def test_a_warning_points_at_the_caller():
    with pytest.warns(gridfall.GridfallWarning, match="settle=True") as caught:
        assert puyo.chain("R...\n.RRR") == 0
    assert caught[0].filename == __file__
    assert puyo.chain("R...\n.RRR", settle=True) == 1


def test_a_file_name_that_is_taken_as_text_warns():
    with pytest.warns(gridfall.GridfallWarning, match="pass a Path"):
        puyo.chain("README.md", settle=True)


def test_a_large_grid():
    rows = ["X" * 1000, *["." * 1000] * 500, "#" * 1000]
    assert meteor.drop("\n".join(rows)).split("\n") == [*rows[1:-1], rows[0], rows[-1]]


def test_a_failed_drawing_leaves_the_file_alone(tmp_path):
    path = tmp_path / "fall.jpg"
    path.write_text("kept")
    with pytest.raises(gridfall.Error, match="'svg', 'png', 'gif'"):
        meteor.explain_drop("X\n.\n#").render(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]
