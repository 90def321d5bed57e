"""Try the detector and a simple rule on labelled rows that neither has seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from course_lib.anomaly.estimator import GaussianDetector, labelled_cutoff
from course_lib.reports.anomalies.context import Context
from course_lib.reports.anomalies.labels import Labels
from course_lib.reports.anomalies.read import Measurements
from course_lib.reports.verdict import Outcome, compare
from course_lib.text import counted

MIN_OF_EACH_LABEL = 6
_FOLDS = 3


@dataclass(frozen=True)
class ConfusionCounts:
    found: int
    missed: int
    false_alarms: int

    @property
    def mistakes(self) -> int:
        return self.missed + self.false_alarms


@dataclass(frozen=True)
class Trial:
    """`outcome` says how the detector did against the simple rule."""

    detector: ConfusionCounts
    simple_rule: ConfusionCounts
    outcome: Outcome

    @property
    def summary(self) -> str:
        ours, theirs = self.detector.mistakes, self.simple_rule.mistakes
        if min(ours, theirs) >= self.detector.found + self.detector.missed:
            ending = "neither did better than flagging nothing"
        elif ours == theirs:
            ending = "a draw"
        elif self.outcome == "unclear":
            ending = "too close to tell which is better"
        else:
            ending = f"the {'detector' if ours < theirs else 'simple rule'} is better here"
        return (
            f"On labelled rows that it had not seen, the detector made {counted(ours, 'mistake')}, "
            f"and a simple rule that checks one column at a time made {theirs:,}: {ending}."
        )


def fit_detector(normal_rows: np.ndarray) -> GaussianDetector:
    return GaussianDetector(missing="ignore").fit(normal_rows)


def run_trial(
    data: Measurements, context: Context, on_step: Callable[[int, int], None]
) -> Trial | None:
    """Cross-validate both methods, thresholds included. None if there are too few labels."""
    labels = data.labels
    if min(labels.anomalous.sum(), labels.normal.sum()) < MIN_OF_EACH_LABEL:
        return None
    folds = _stratified_folds(labels)
    known, truth = labels.known, labels.anomalous[labels.known]
    as_read, values = data.values[known], context.values[known]
    flags = np.zeros((2, len(values)), dtype=bool)
    for fold in range(_FOLDS):
        is_hidden = np.isin(context.normal_positions, np.flatnonzero(folds == fold))
        normal_rows, seen = context.normal_rows[~is_hidden], folds[known] != fold
        scores = fit_detector(normal_rows).distances(values)
        flags[0, ~seen] = scores[~seen] > labelled_cutoff(scores[seen], truth[seen])
        flags[1, ~seen] = _best_simple_rule(as_read, values, seen, truth)[~seen]
        on_step(fold + 1, _FOLDS)

    ours, theirs = flags
    outcome = compare(ours == truth, theirs == truth).outcome
    return Trial(_confusion_counts(ours, truth), _confusion_counts(theirs, truth), outcome)


def _stratified_folds(labels: Labels) -> np.ndarray:
    """Each row's fold, with each label spread evenly over the folds. An unlabelled row gets -1."""
    rng = np.random.default_rng(0)
    folds = np.full(len(labels.anomalous), -1)
    for rows in (labels.anomalous, labels.normal):
        folds[rows] = rng.permutation(int(rows.sum())) % _FOLDS
    return folds


def _confusion_counts(flags: np.ndarray, truth: np.ndarray) -> ConfusionCounts:
    return ConfusionCounts(
        *(int(rows.sum()) for rows in (flags & truth, ~flags & truth, flags & ~truth))
    )


def _best_simple_rule(
    as_read: np.ndarray, z: np.ndarray, seen: np.ndarray, truth: np.ndarray
) -> np.ndarray:
    """The flags of the limit that best fits the `seen` rows: on one column, or on the largest z."""

    def flags(scores: np.ndarray) -> np.ndarray:
        scores = np.nan_to_num(scores - np.fmin.reduce(scores))
        return np.asarray(scores > labelled_cutoff(scores[seen], truth[seen]))

    def fewest_mistakes(scores: np.ndarray) -> int:
        present = seen & ~np.isnan(scores)
        ranks = np.unique(-scores[present], return_inverse=True)[1]
        return -int(np.bincount(ranks, 2.0 * truth[present] - 1).cumsum().max(initial=0))

    one_column = min(
        (sign * column for column in as_read.T for sign in (1, -1)), key=fewest_mistakes
    )
    rules = [flags(np.fmax.reduce(np.abs(z), axis=1)), flags(one_column)]
    return min(rules, key=lambda rule: np.count_nonzero((rule != truth)[seen]))
