"""Tell the author of a right answer when its type could break the code that uses it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.grading.execution.worker.calling import Outcome
from course_lib.grading.exercise import Exercise
from course_lib.grading.judging.cases import Case, result_names
from course_lib.grading.judging.compare import leaves

_CONTENTS = {"b": "booleans", "i": "integers", "u": "integers", "f": "floats"}


def type_note(exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> str:
    """A note on the first type that is not the reference's. Empty if there is none."""
    parts = result_names(exercise.reference)
    for case, outcome in zip(cases, outcomes, strict=True):
        if outcome.detail == "complex":
            fact = "the result is complex, as `np.linalg.eig` can make it (`eigh` does not)"
            return _note(fact, "real")
        if outcome.detail:
            return _note(f"the result uses the type {outcome.detail}", "a plain NumPy array")
        for name, yours, right in leaves(outcome.value, case.expected, parts):
            for describe in (_container, _shape, _contents):
                if describe(right) and describe(yours) != describe(right):
                    return _note(f"{name} is {describe(yours)}", describe(right))
    return ""


def _note(fact: str, wanted: str) -> str:
    return (
        f"The values are right, but {fact}. Code that uses it may fail unless it is {wanted}. "
        "This costs no points."
    )


def _container(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__}"
    return "an array" if np.ndim(value) else "a single value"


def _shape(value: Any) -> str:
    return f"an array of shape {value.shape}" if _container(value) == "an array" else ""


def _contents(value: Any) -> str:
    """Empty for a single value, where 0 serves as well as 0.0."""
    if _container(value) != "an array":
        return ""
    return f"an array of {_CONTENTS.get(value.dtype.kind, 'text or other objects')}"
