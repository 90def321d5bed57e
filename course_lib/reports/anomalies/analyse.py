"""Score every row, and decide which are flagged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from course_lib.anomaly.estimator import GaussianDetector, labelled_cutoff, share_cutoff
from course_lib.reports.anomalies.checks import Finding, check_rows
from course_lib.reports.anomalies.context import Context, sample_of
from course_lib.reports.anomalies.read import Measurements
from course_lib.reports.anomalies.trial import fit_detector

BLOCK_CELLS = 500_000
_ROWS_PER_COLUMN = 10
_FEWEST_FOR_GROUPS = 100


@dataclass(frozen=True)
class Scoring:
    """Every flagged row scores higher than every other row."""

    detector: GaussianDetector
    scores: np.ndarray
    flagged: np.ndarray
    rule: str
    """What decided the flags: "share", "labels" or "chance"."""
    findings: list[Finding]

    @cached_property
    def oddest(self) -> np.ndarray:
        """The positions of the flagged rows, the oddest first."""
        rows = np.flatnonzero(self.flagged)
        return np.asarray(rows[np.argsort(-self.scores[rows], kind="stable")])


def score_rows(
    data: Measurements, context: Context, share: float | None, on_step: Callable[[int, int], None]
) -> Scoring:
    detector = fit_detector(context.normal_rows)
    n_rows, step = len(data.values), BLOCK_CELLS // len(data.names)
    scores = np.empty(n_rows)
    for start in range(0, n_rows, step):
        scores[start : start + step] = detector.distances(context.values[start : start + step])
        on_step(min(start + step, n_rows), n_rows)
    scores[~data.has_values] = 0
    labels = data.labels
    if share is None and labels.anomalous.any():
        flagged = scores > labelled_cutoff(scores[labels.known], labels.anomalous[labels.known])
        if flagged[data.has_values].mean() <= max(0.5, 1.5 * labels.anomalous.mean()):
            return Scoring(detector, scores, flagged, "labels", [])

    findings = check_rows(data, context, _joint_distances(data, context, detector, scores))
    flagged = np.zeros(n_rows, dtype=bool)
    for finding in findings:
        flagged[finding.rows] |= finding.kind != "routine"
    if flagged.any():
        scores[flagged] += max(1.01 * scores[~flagged].max(initial=0) - scores[flagged].min(), 0)
    if share is not None:
        return Scoring(detector, scores, scores > share_cutoff(scores, share), "share", findings)
    return Scoring(detector, scores, flagged, "chance", findings)


def _joint_distances(
    data: Measurements, context: Context, detector: GaussianDetector, scores: np.ndarray
) -> list[np.ndarray]:
    """The distances in which to look for an odd combination of values, if there can be one."""
    if data.normal_values is not None:
        usual = detector.distances(context.normal_rows)
        # The tail of these distances is uneven, so a row must also be well beyond all normal rows.
        is_beyond = scores > max(detector.distance_threshold_, 2 * usual.max())
        found = [np.append(scores * is_beyond, usual)]
        if len(context.normal_rows) >= _ROWS_PER_COLUMN * len(data.names):
            both = np.vstack([context.values, context.normal_rows])
            found.append(_plain_distances(context.normal_rows, both))
        return found
    # A switch or a column of mostly zeros would put each of its rare values far from the rest.
    varied = [j for j, column in enumerate(context.columns) if column.step < 1]
    if len(varied) < 2:
        return []
    # The rows of closed hours are exactly as expected, and would make every other row look far.
    values = context.values[:, varied]
    is_open = (np.abs(values) > 0).any(axis=1)
    rows = sample_of(np.flatnonzero(is_open))
    if len(varied) < len(data.names) or is_open.mean() < 0.9:
        scores = fit_detector(values[rows]).distances(values)
    # The detector finds far groups. One Gaussian is better at a row that breaks a relation, and
    # does not take the places to which a series wanders for groups.
    found = [scores] * (len(rows) >= _FEWEST_FOR_GROUPS)
    if len(rows) >= _ROWS_PER_COLUMN * len(varied):
        rows = rows[scores[rows] <= np.quantile(scores[rows], 0.9 if data.times else 0.99)]
        plain = _plain_distances(values[rows], values)
        found = [plain] if data.times else [*found, plain]
    return [np.where(is_open, distances, np.nan) for distances in found]


def _plain_distances(normal_rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    return GaussianDetector("full", missing="ignore").fit(normal_rows).distances(values)
