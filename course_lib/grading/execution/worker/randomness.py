"""Make an answer's own random numbers the same on every run, so that its mark is too."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_SEED = 0
_entropy = random.Random(_SEED)


@contextmanager
def repeatable_entropy() -> Iterator[None]:
    """A generator with no seed, such as `default_rng()`, gets one through `random._urandom`."""
    system_entropy = vars(random)["_urandom"]
    vars(random)["_urandom"] = _entropy.randbytes
    try:
        yield
    finally:
        vars(random)["_urandom"] = system_entropy


def reseed() -> None:
    """Start afresh, so that one function's draws do not depend on the functions before it.

    Do not call it between calls: an answer that ignores its `rng` would then look repeatable.
    """
    _entropy.seed(_SEED)
    random.seed(_SEED)
    # Loading the module is slow. When it does load, it makes its generator in just this way.
    if "numpy.random" in sys.modules:
        np.random.set_state(np.random.RandomState().get_state())  # noqa: NPY002
