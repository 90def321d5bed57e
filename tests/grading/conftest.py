"""A toy course, so that the grader is tested apart from the real one."""

import textwrap

import numpy as np
import pytest

from course_lib.grading import Course, Lesson, Library, expect
from course_lib.grading.practice import check_work


def centre(X):
    return X - X.mean(axis=0)


def spread(X):
    return float((centre(X) ** 2).sum())


def apply_twice(f, x, rng):
    return f(f(x)) + rng.integers(100)


lesson = Lesson(1, "Toys", module="toys")
centring = lesson.exercise(centre, points=2, section="Centring")
spreading = lesson.exercise(spread, points=3)
applying = lesson.exercise(apply_twice)


@centring.cases
@spreading.cases
def tables(rng):
    for shape in [(3, 2), (2, 2), (5, 3), (4, 6)]:
        yield (rng.normal(size=shape),)


@applying.cases
def functions(rng):
    yield (lambda x: 2 * x, rng.normal(), np.random.default_rng(1))


@centring.mistake("One mean per column.")
def no_axis(X):
    return X - X.mean()


@spreading.mistake("This is a sum.")
def averaged(X):
    return float((centre(X) ** 2).mean())


@spreading.check
def test_known_value(learner):
    expect(learner(np.array([[0.0], [200.0]])), 20000.0, "two far points")


@pytest.fixture
def toys():
    return Course((lesson,), Library(loaders=("course_lib.datasets",)))


@pytest.fixture
def judge_text(toys, tmp_path):
    """Verdicts, by name, on a file with this text."""

    def judge(text, name="toys.py"):
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return {v.name: v for v in check_work(toys, tmp_path / name).verdicts.values()}

    return judge
