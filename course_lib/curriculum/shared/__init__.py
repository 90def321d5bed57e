"""The inputs, checks and hints that several exercises use."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from course_lib.grading import Arguments, Exercise, Lesson

Array = np.ndarray
Pair = tuple[Array, Array]
Layers = list[Pair]
Rng = np.random.Generator
Cases = Iterator[Arguments]
Promises = Iterator[str]
Results = Sequence[tuple[Arguments, Any]]
"""What a symptom is given: each generated input, with the learner's answer to it."""


def exercise_of(module: str) -> Exercise:
    """The exercise that a file in a lesson's package is named after. Pass its `__name__`."""
    package, _, name = module.rpartition(".")
    lesson: Lesson = import_module(package).lesson
    return {exercise.name: exercise for exercise in lesson.exercises}[name]
