"""What a column's cells show about it, whatever its name."""

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.recommend.estimator.scale import (
    is_on_scale,
    look_like_amounts,
    scale_without_strays,
)
from course_lib.reports.recommendations import words
from course_lib.reports.tables import Table, numbers
from course_lib.reports.tables.kinds import MIN_REPEATS, ROWS_COMPARED

_MAX_GRADES = 21


def filled(table: Table, column: str) -> pd.Series:
    """A sample of the column's cells, without the blank ones."""
    text = table.sample[column]
    return text[~numbers.is_blank(text)]


def plain_numbers(table: Table, column: str) -> np.ndarray:
    """The column as floats. A stray word matters only if the column is used, so here it is NaN."""
    try:
        return table.numbers(column)
    except CourseError:
        return pd.to_numeric(table.cells[column].astype(object), errors="coerce").to_numpy(float)


def never_repeats(table: Table, column: str) -> bool:
    text = table.cells[column].head(ROWS_COMPARED)
    return len(text) > MIN_REPEATS and text[text != ""].is_unique


def as_opinions(text: pd.Series) -> pd.Series | None:
    """Words such as yes and dislike as 1 and 0, NaN where blank. None if any other word occurs."""
    meanings = words.OPINIONS | words.YES_OR_NO
    distinct = pd.Series(text.unique())
    distinct = distinct[~numbers.is_blank(distinct)]
    plain = distinct.str.casefold().str.replace("[ _]", "", regex=True)
    if distinct.empty or not plain.isin(meanings).all():
        return None
    return text.map(dict(zip(distinct, plain.map(meanings), strict=True))).astype(float)


def look_like_ratings(values: np.ndarray) -> bool:
    """Whether they lie on a short scale, apart from strays. Quantities are mostly 1."""
    values = values[~np.isnan(values)]
    if len(np.unique(values)) < 2:
        return False
    values = values[is_on_scale(values, scale_without_strays(values))]
    if np.isin(values, [-1, 0, 1]).all():
        return True
    if zeros_stand_out(values):
        values = values[values != 0]
    lowest, middle, highest = np.quantile(values, [0.001, 0.5, 0.999], method="nearest")
    is_short = len(np.unique(values)) <= _MAX_GRADES and max(-lowest, highest) <= 10
    is_percentage = lowest >= 0 and 50 < middle < highest <= 100 and (values % 1 == 0).all()
    is_crowded = look_like_amounts(values) or 0 <= middle <= max(lowest, 1)
    return bool((is_short or is_percentage) and not is_crowded)


def zeros_stand_out(ratings: np.ndarray) -> bool:
    """Whether 0 is the lowest value, and far commoner than the low grades next to it."""
    others = ratings[ratings != 0]
    if len(np.unique(others)) < 3 or others.min() < 0 or look_like_amounts(others):
        return False
    n_zeros = len(ratings) - len(others)
    n_low = (others <= max(others.max() / 5, others.min())).sum()
    # Three standard deviations of the difference between two counts.
    return bool(n_zeros - n_low > max(3 * np.sqrt(n_zeros + n_low), n_low / 2))
