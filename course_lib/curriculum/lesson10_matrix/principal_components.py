"""Inputs, checks and known mistakes for `principal_components`.

A direction may have either sign, so answers and mistakes are compared up to their signs.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib import segment
from course_lib.curriculum.shared import (
    Array,
    Cases,
    Pair,
    Promises,
    Results,
    Rng,
    exercise_of,
    promises,
)
from course_lib.grading import WrongAnswerError

exercise = exercise_of(__name__)
exercise.hints = [
    "There are three steps: centre the rows, form their covariance matrix, and find its "
    "eigenvectors.",
    "`variances, directions = np.linalg.eigh(Sigma)` puts one eigenvector in each *column*, "
    "with the *smallest* variance first.",
    "The covariance matrix is `centred.T @ centred / len(X)`. Reverse the order of the "
    "eigenvectors with `directions[:, ::-1]`, and keep the first `size` columns.",
]

Method = Callable[[Array, int], Pair]


@exercise.cases
def clouds(rng: Rng) -> Cases:
    yield np.array([[0.0, 1.0], [3.0, 5.0], [6.0, 9.0]]), 1
    for m, n, size in [(5, 2, 2), (6, 3, 1), (8, 3, 3), (12, 5, 2), (4, 6, 2)]:
        # Set the spreads apart: where two are equal, their directions are not determined.
        rank = min(m - 1, n)
        noise = rng.normal(size=(m, rank))
        positions = np.linalg.qr(noise - noise.mean(axis=0))[0] * 3 * np.arange(1, rank + 1)
        directions = np.linalg.qr(rng.normal(size=(n, rank)))[0]
        yield (
            (positions @ directions.T + rng.uniform(2, 9, n) * (-1) ** np.arange(n)).round(2),
            size,
        )


def _differs(W: Array, right: Array) -> Array:
    """For each column, whether it is neither the right one nor its negative."""
    gaps = np.minimum(np.abs(W - right).max(axis=0), np.abs(W + right).max(axis=0))
    return np.asarray(~(gaps < 1e-5))


@exercise.accepts
def right_but_for_signs(answer: Pair, X: Array, size: int) -> None:
    mu, W = segment.principal_components(X, size)
    if not np.allclose(answer[0], mu):
        raise WrongAnswerError("mu should be the mean of the rows of X.")
    if len(wrong := np.flatnonzero(_differs(answer[1], W))):
        raise WrongAnswerError(
            f"Column {wrong[0]} of W should be {W[:, wrong[0]].round(3).tolist()}, or its negative."
        )


def _mistake(hint: str) -> Callable[[Method], Method]:
    """Register a mistake that is recognised whatever the signs of its directions."""

    def register(imitation: Method) -> Method:
        def symptom(results: Results) -> bool:
            return not any(_differs(W, imitation(*args)[1]).any() for args, (_, W) in results)

        return exercise.mistake(hint, symptom=symptom)(imitation)

    return register


@_mistake(
    "You do not centre the rows, so your first direction points from the origin towards the data. "
    "Subtract the mean row first."
)
def not_centred(X: Array, size: int) -> Pair:
    return X.mean(axis=0), np.linalg.svd(X)[2][:size].T


@_mistake(
    "You take the directions of least variance. The eigenvalues come in rising order, so the "
    "directions that you want are the last ones."
)
def least_variance(X: Array, size: int) -> Pair:
    return X.mean(axis=0), np.linalg.eigh(np.cov(X.T))[1][:, :size]


@_mistake("You keep the right directions, but in rising order of variance. Put the greatest first.")
def greatest_last(X: Array, size: int) -> Pair:
    mu, W = segment.principal_components(X, size)
    return mu, W[:, ::-1]


@_mistake(
    "You divide each column by its standard deviation, which changes the directions. Only centre "
    "the columns: their scale was chosen when the table was prepared."
)
def standardised(X: Array, size: int) -> Pair:
    return X.mean(axis=0), segment.principal_components(segment.standardise(X), size)[1]


@exercise.mistake(
    "You reverse the rows of the matrix of eigenvectors. Each eigenvector is a column, so it is "
    "the order of the columns that must be reversed."
)
def rows_reversed(X: Array, size: int) -> Pair:
    return X.mean(axis=0), np.linalg.eigh(np.cov(X.T, bias=True))[1][::-1, :size]


@exercise.mistake("Your directions are the rows of W. Put each one in a column.")
def directions_in_rows(X: Array, size: int) -> Any:
    mu, W = segment.principal_components(X, size)
    return mu, W.T


@exercise.promises
def promised(answer: Pair, X: Array, size: int) -> Promises:
    _, W = answer
    yield promises.equal(
        "Each column of W should have length 1.",
        "Your column {} has length",
        np.linalg.norm(W, axis=0),
        1,
    )
    yield promises.equal(
        "The columns of W should be at right angles, with a dot product of 0.",
        "For your columns {} it is",
        np.triu(W.T @ W, 1),
        0,
    )
    yield promises.never_rises(
        "The direction of greatest variance should come first.", "the variance", (X @ W).var(axis=0)
    )
