"""Checking arrays of cell codes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import Error

FIELD_SHAPE = (13, 6)
MAX_CODE = 7


def as_cells(cells: ArrayLike, *, is_batch: bool) -> NDArray[Any]:
    """`cells` as an array of integers: one field, or a batch of them."""
    array = np.asarray(cells)
    if array.dtype.kind == "U":
        raise Error("an array holds codes and not text: Field(text) converts a text")
    if array.shape[int(is_batch) :] != FIELD_SHAPE:
        wanted = "(N, 13, 6)" if is_batch else "(13, 6)"
        raise Error(f"the cells must have the shape {wanted}, not {array.shape}")
    if array.dtype.kind not in "iu":
        raise Error(f"a field's cells must be integers, not {array.dtype}")
    return array


def check_codes(cells: NDArray[Any], first_field: int = 0) -> None:
    """Refuses a cell that has no code. The message adds `first_field` to its index."""
    if cells.min() < 0 or cells.max() > MAX_CODE:
        index = np.argwhere((cells < 0) | (cells > MAX_CODE))[0]
        code = cells[tuple(index)]
        index[0] += first_field
        message = f"the cell at {index.tolist()} is {code}, but codes are from 0 to 7"
        raise Error(message, "unknown-cell")
