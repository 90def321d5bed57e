"""Promises that contracts make about a result, for `@exercise.promises`.

Each function returns "" if the promise is kept. Otherwise it returns the promise, and then
the first place that breaks it. In a `subject` such as "Your p[{}] is", that place fills the braces.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.curriculum.shared import Array

# A smaller gap would not show in the four digits that are printed.
_RTOL, _ATOL = 1e-3, 1e-6


def _exceeds(a: ArrayLike, b: ArrayLike) -> Array:
    return np.asarray(np.greater(a, b) & ~np.isclose(a, b, _RTOL, _ATOL))


def broken(promise: str, finding: str, where: ArrayLike, *values: ArrayLike) -> str:
    """Fill `finding` with the first place at which `where` is true, and with the values there."""
    where, *arrays = np.broadcast_arrays(where, *values)
    if not where.any():
        return ""
    at = tuple(np.argwhere(where)[0])
    numbers = (f"{float(array[at]) + 0.0:.4g}" for array in arrays)
    return f"{promise} {finding.format(', '.join(map(str, at)), *numbers)}"


def within(
    promise: str,
    subject: str,
    values: ArrayLike,
    low: ArrayLike = -np.inf,
    high: ArrayLike = np.inf,
) -> str:
    finding = subject.replace("{}", "{0}") + " {1}, which is "
    too_low = broken(promise, finding + "below {2}.", _exceeds(low, values), values, low)
    return too_low or broken(promise, finding + "above {2}.", _exceeds(values, high), values, high)


def equal(
    promise: str, subject: str, values: ArrayLike, wanted: ArrayLike, where: ArrayLike = True
) -> str:
    """A `wanted` integer is taken to be named in the promise, and is not repeated."""
    finding = subject.replace("{}", "{0}") + (" {1}." if type(wanted) is int else " {1}, not {2}.")
    differs = _exceeds(values, wanted) | _exceeds(wanted, values)
    return broken(promise, finding, differs & np.asarray(where), values, wanted)


def _outside(promise: str, name: str, values: ArrayLike, low: float, high: float) -> str:
    finding = f"Your {name}[{{}}] is {{}}." if np.ndim(values) else "Yours is {1}."
    return broken(promise, finding, _exceeds(low, values) | _exceeds(values, high), values)


def not_negative(what: str, values: ArrayLike, name: str = "") -> str:
    return _outside(f"{what} is never negative.", name, values, 0, np.inf)


def between(low: float, high: float, what: str, values: ArrayLike, name: str = "") -> str:
    return _outside(f"{what} should be from {low} to {high}.", name, values, low, high)


def rows_of_shares(name: str, table: Array) -> str:
    promise = f"Each row of {name} should sum to 1."
    total = equal(promise, "Your row {} sums to", table.sum(axis=1), 1)
    return total or not_negative("A share", table, name)


def mean_of(terms: ArrayLike, what: str, name: str, mean: ArrayLike) -> str:
    """`mean` averages `terms` along their first axis, with any weights."""
    promise = f"{name} is a mean of {what}, so it should be within their range."
    subject = f"Your {name}[{{}}] is" if np.ndim(mean) else "Yours is"
    return within(promise, subject, mean, np.min(terms, axis=0), np.max(terms, axis=0))


def symmetric(name: str, matrices: Array) -> str:
    mirrored = matrices.swapaxes(-1, -2)
    finding = f"Your {name}[{{}}] is {{}}, but the entry across the diagonal is {{}}."
    where = _exceeds(matrices, mirrored)
    return broken(f"{name} should be symmetric.", finding, where, matrices, mirrored)


def covariance(name: str, matrices: Array) -> str:
    variances = matrices * np.eye(matrices.shape[-1])
    return symmetric(name, matrices) or not_negative("A variance", variances, name)


def standard_columns(Z: Array, varies: ArrayLike = True) -> str:
    centre = "Each column should have a mean of 0."
    spread = "Each column should have a standard deviation of 1."
    return equal(centre, "In your column {} it is", Z.mean(axis=0), 0) or equal(
        spread, "In your column {} it is", Z.std(axis=0), 1, varies
    )


def never_falls(promise: str, what: str, values: Array) -> str:
    """Along the last axis. `what` names the values."""
    before, after = values[..., :-1], values[..., 1:]
    finding = f"In yours, {what} falls from {{1}} to {{2}}."
    return broken(promise, finding, _exceeds(before, after), before, after)


def never_rises(promise: str, what: str, values: Array) -> str:
    before, after = values[..., :-1], values[..., 1:]
    finding = f"In yours, {what} rises from {{1}} to {{2}}."
    return broken(promise, finding, _exceeds(after, before), before, after)


def positions(name: str, values: Array, count: int) -> str:
    promise = f"Each entry of {name} should be a whole number from 0 to {count - 1}."
    if values.dtype == bool:
        return f"{promise} Yours are True or False."
    return broken(promise, "Yours holds {1}.", ~np.isin(values, range(count)), values)


def distinct_positions(name: str, values: Array, count: int) -> str:
    numbers, times = np.unique(values, return_counts=True)
    promise, finding = f"No number should repeat in {name}.", "Yours holds {1} more than once."
    return positions(name, values, count) or broken(promise, finding, times > 1, numbers)


def nearest_centroids(X: Array, labels: Array, centroids: Array) -> str:
    if outside := positions("labels", labels, len(centroids)):
        return outside
    distances = np.linalg.norm(X[:, None] - centroids, axis=2)
    own, least = distances[np.arange(len(X)), labels], distances.min(axis=1)
    finding = "Row {} is {} away from the one that you name, but only {} away from another."
    promise = "Each row's label should name its nearest centroid."
    return broken(promise, finding, _exceeds(own, least), own, least)


def one_if_alike(score: float, a: Array, b: Array) -> str:
    are_alike = np.array_equal(a[:, None] == a, b[:, None] == b)
    promise = "These two groupings agree wholly, so the result should be 1."
    return equal(promise, "Yours is", score, 1, where=are_alike)
