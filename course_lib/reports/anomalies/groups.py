"""The machines, sites or other groups within which rows are judged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

MIN_GROUP_ROWS = 5


@dataclass(frozen=True)
class Groups:
    """`codes` has a position in `names` for each row."""

    columns: list[str]
    codes: np.ndarray
    names: list[str]


def read_groups(columns: list[str], cells: list[pd.Series]) -> Groups:
    """One group for each combination of these columns' cells."""
    first, *others = (column.fillna("").replace("", "(empty)") for column in cells)
    codes, names = pd.factorize(sum((", " + other for other in others), first))
    return Groups(columns, codes, list(names))
