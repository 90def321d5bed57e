"""What a column's values rule out."""

import numpy as np

from course_lib.recommend.estimator.scale import is_on_scale, scale_without_strays
from course_lib.reports.purchases.orders import order_column
from course_lib.reports.tables import Table, numbers, vocabulary
from course_lib.reports.tables.numbers import as_numbers

TOP_GRADE = 10
FEW = 10
"""So few rows show nothing about a column."""
_COMMON = 0.05


def sampled(table: Table, column: str) -> np.ndarray:
    """A sample of the column's numbers. A stray word matters only if the column is used."""
    text = table.sample[column]
    values = numbers.parse(text, table.decimal or numbers.decimal_mark(text) or ".")
    return np.asarray(values[np.isfinite(values)])


def holds_amounts(table: Table, column: str) -> bool:
    """Whether it has fractions or many zeros, as ids do not."""
    if not table.is_numeric(column):
        return False
    values = sampled(table, column)
    return bool((values % 1).any() or (values == 0).sum() > max(1, _COMMON * len(values)))


def could_be_ids(table: Table, column: str) -> bool:
    """Fractions and ticks cannot. Nor can "Item #", if it numbers the lines of each order."""
    if len(table.cells) > FEW and as_numbers(table.sample[column], vocabulary.TICKS) is not None:
        return False
    if not table.is_numeric(column):
        return True
    if (order := order_column(table)) not in (None, column):
        firsts = table.cells.head(1000).drop_duplicates(order)[column]
        if len(firsts) > FEW and (firsts == "1").all():
            return False
    return (
        vocabulary.mentions(column, vocabulary.ID_WORDS) or not (sampled(table, column) % 1).any()
    )


def are_never_small(values: np.ndarray) -> bool:
    """Whether hardly any lies far below the median. Ages and codes are so; spending is not."""
    low, middle = np.quantile(values, [_COMMON, 0.5]) if len(values) > FEW else (0, 0)
    return bool(low >= middle / 3 > 0)


def could_be_ratings(values: np.ndarray) -> bool:
    """Whether they differ and lie on a short scale, apart from strays."""
    if len(np.unique(values)) < 2:
        return False
    return bool(abs(values[is_on_scale(values, scale_without_strays(values))]).max() <= TOP_GRADE)


def could_be_quantities(values: np.ndarray) -> bool:
    """Whether they are whole, and 1 is the commonest."""
    distinct, counts = np.unique(values, return_counts=True)
    return bool(len(distinct) and distinct[counts.argmax()] == 1 and not (distinct % 1).any())
