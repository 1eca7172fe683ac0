import numpy as np
import pytest

import gridfall
from gridfall import puyo


def random_fields(count):
    """Fields of every cell, with floating puyos and many chains."""
    shares = [0.15, 0.3, 0.25, 0.15, 0.05, 0.04, 0.04, 0.02]
    cells = np.random.default_rng(0).choice(8, (count, 13, 6), p=shares)
    return cells.astype(np.uint8)


def to_text(cells):
    return "/".join("".join(".RGBYPOH"[code] for code in row) for row in cells)


@pytest.mark.parametrize("flags", [[], ["--clear-hidden-garbage"]])
def test_simulate_agrees_with_the_command(command, flags):
    fields = random_fields(9000)
    result = puyo.simulate(fields, clear_hidden_garbage=bool(flags))
    ours = zip(result.chains, result.scores, result.fields.tolist())
    sheet = "\n".join(map(to_text, fields.tolist()))
    theirs = command("puyo", "sim", "--batch", *flags, input=sheet).splitlines()
    assert [f"{n}\t{score}\t{to_text(field)}" for n, score, field in ours] == theirs
    assert np.array_equal(fields, random_fields(9000))


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        lambda fields: fields[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
        lambda fields: np.repeat(fields, 2, axis=2)[:, :, ::2],
        lambda fields: np.frombuffer(fields.tobytes(), np.uint8).reshape(-1, 13, 6),
        lambda fields: fields.astype(">i4"),
        lambda fields: fields.tolist(),
        lambda fields: [puyo.Field(field) for field in fields],
    ],
)
def test_any_layout_gives_the_same_result(arrange):
    fields = random_fields(50)
    expected, actual = puyo.simulate(fields), puyo.simulate(arrange(fields))
    assert expected.scores.any()
    assert np.array_equal(actual.scores, expected.scores)
    assert np.array_equal(actual.fields, expected.fields)
    assert puyo.Field(arrange(fields)[7]) == puyo.Field(to_text(fields[7]))


def test_no_fields_and_repeated_fields():
    assert puyo.simulate(np.zeros((0, 13, 6), np.uint8)).fields.shape == (0, 13, 6)
    repeated = np.broadcast_to(puyo.Field("RRRR.."), (3, 13, 6))
    assert puyo.simulate(repeated).scores.tolist() == [40, 40, 40]


@pytest.mark.parametrize("code", [8, 256, -1])
def test_a_bad_cell_is_named(code):
    fields = np.zeros((9000, 13, 6), int)
    fields[8999, 4, 5] = code
    with pytest.raises(gridfall.Error, match=rf"\[8999, 4, 5\] is {code}"):
        puyo.simulate(fields)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (np.zeros((13, 6), int), "shape"),
        (np.zeros((1, 6, 13), int), "shape"),
        (np.zeros((1, 13, 6)), "float64"),
        (None, "shape"),
        (["RRRR.."], "Field"),
        ([puyo.Field("RRI...")], "iron"),
    ],
)
def test_a_bad_array_names_its_cause(fields, cause):
    with pytest.raises(gridfall.Error, match=cause):
        puyo.simulate(fields)


def test_a_batch_that_cannot_fit_is_a_memory_error():
    with pytest.raises(MemoryError):
        puyo.simulate(np.broadcast_to(np.uint8(0), (10**16, 13, 6)))


def test_a_notebook_draws_the_first_fields():
    assert puyo.simulate(random_fields(100))._repr_html_().count("<svg") == 8
