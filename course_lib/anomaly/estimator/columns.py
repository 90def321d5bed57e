"""A robust centre and scale for each column of the training table."""

from typing import NamedTuple

import numpy as np

# Values this close, relative to their size, differ by rounding alone.
_ROUNDING = 4 * np.finfo(float).eps
# With fewer values than this off the median, trimming can remove nearly all of them.
_MOSTLY_CONSTANT_SHARE = 1 / 3
# A gap of this share of a column's span separates two levels.
_LEVEL_GAP = 1 / 30
# Two levels are settings, not a group of outliers, if they are this many times their jitter apart.
_LEVEL_DISTANCE = 200
# Deviations that grow this many times within 6% of the rows have crossed a gap to a far block.
_GAP_RATIO = 10
# In a shorter column, chance alone leaves gaps that look like steps.
_FEWEST_STEPPED_ROWS = 100


class ColumnSummary(NamedTuple):
    """Each column's median, and a winsorised standard deviation that outliers cannot inflate."""

    centre: np.ndarray
    scale: np.ndarray  # 0 for a constant column
    mostly_constant: np.ndarray

    def select(self, chosen: np.ndarray) -> "ColumnSummary":
        return ColumnSummary(self.centre[chosen], self.scale[chosen], self.mostly_constant[chosen])


def differs(values: np.ndarray, constant: np.ndarray | float) -> np.ndarray:
    """Which values are not the constant. A missing value does not differ."""
    return np.abs(values - constant) > _ROUNDING * np.abs(constant)


def describe_columns(X: np.ndarray, sample: np.ndarray) -> ColumnSummary:
    """Describe the columns from a sample of X. Only all of X can show that one is constant."""
    described = []
    for j in range(X.shape[1]):
        summary = _describe(sample[:, j])
        if summary[1] == 0 and len(sample) < len(X):
            summary = _describe(X[:, j].astype(float))
        described.append(summary)
    return ColumnSummary(*map(np.array, zip(*described, strict=True)))


def coarse_steps(sample: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """For each column, the step in which its readings come, or 0 if they come in none.

    Steps count only if there are three or more, and each is about the column's scale.
    """
    steps = np.zeros(len(scale))
    if len(sample) < _FEWEST_STEPPED_ROWS:
        return steps
    for j, column in enumerate(sample.T):
        values = np.sort(column)
        m = values.searchsorted(np.nan)
        values = values[m // 100 : m - m // 100]
        gaps = np.diff(values)
        wide = np.flatnonzero(gaps > scale[j] / 3)
        # Unlike the gaps in a thin tail, steps also lie among the middle values.
        if len(wide) >= 3 and np.sum(np.abs(wide / len(gaps) - 0.5) < 0.45) >= 2:
            steps[j] = np.median(np.diff(values[wide]))
    return np.where((scale / 2 < steps) & (steps < 2 * scale), steps, 0)


def _describe(column: np.ndarray) -> tuple[float, float, bool]:
    values = np.sort(column)
    values = values[: values.searchsorted(np.nan)]
    m = len(values)
    if m == 0:
        return np.nan, 0.0, False
    centre = _middle(values)
    deviations = np.abs(_without_jitter(values) - centre)
    deviations.sort()
    deviations = deviations[deviations.searchsorted(_ROUNDING * abs(centre), side="right") :]
    if len(deviations) == 0:
        return centre, 0.0, False
    cap = _cap(deviations)
    capped = np.minimum(deviations, cap) / cap
    return centre, cap * np.sqrt(capped @ capped / m), len(deviations) < _MOSTLY_CONSTANT_SHARE * m


def _cap(deviations: np.ndarray) -> float:
    """Where to cut off the sorted deviations, so that outliers do not inflate the scale."""
    shares = np.array([0.75, 0.78, 0.81, 0.84, 0.87, 0.9, 0.93])
    steps = deviations[(shares * (len(deviations) - 1)).astype(int)]
    has_gap = np.any(steps[2:] > _GAP_RATIO * steps[:-2])
    return float(3 * (steps[0] if has_gap else steps[-2]))


def _without_jitter(values: np.ndarray) -> np.ndarray:
    """Sorted values. If they only jitter round a few set levels, each is moved to its level.

    A level must jitter to count, since one repeated value far away is a code for a failed reading.
    """
    m = len(values)
    span = values[-1 - m // 50] - values[m // 50]
    is_gap = values[1:] - values[:-1] > _LEVEL_GAP * span
    if span == 0 or not is_gap[m // 50 : m - 1 - m // 50].any():
        return values
    edges = np.concatenate([[0], np.flatnonzero(is_gap) + 1, [m]])
    first, sizes = edges[:-1], np.diff(edges)
    levels = values[first + sizes // 2]
    # Half of the range of the middle two thirds is about one standard deviation.
    jitter = (values[first + sizes - 1 - sizes // 6] - values[first + sizes // 6]) / 2
    counted = (jitter > 0) & (sizes >= 3)
    if counted.sum() < 2 or sizes[counted].sum() < m / 2:
        return values
    # More levels are better evidence, so they may be closer together.
    if (counted.sum() - 1) * np.ptp(levels[counted]) < _LEVEL_DISTANCE * jitter[counted].max():
        return values
    levels[edges.searchsorted(m // 2, side="right") - 1] = _middle(values)
    return levels.repeat(sizes)


def _middle(ordered: np.ndarray) -> float:
    return float(ordered[(len(ordered) - 1) // 2] / 2 + ordered[len(ordered) // 2] / 2)
