"""What an agent sees of a game, in the environment and in `evaluate`."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import integer

Observation: TypeAlias = dict[str, NDArray[np.uint8]]
"""The `field`, with rows from the top, and the visible `pairs`, each axis first."""

ObservationForm: TypeAlias = Literal["codes", "planes"]

# A queue repeats after this many pairs.
MAX_VISIBLE = 128


def make_observer(visible: int, form: ObservationForm) -> _native.Observer:
    return _native.Observer(integer("visible", visible, 1, MAX_VISIBLE), form)
