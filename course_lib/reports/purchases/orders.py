"""Order exports, which may state the customer or the status only on an order's first line."""

from dataclasses import replace

import numpy as np
import pandas as pd

from course_lib.reports.tables import Table, find_by_name, vocabulary


def order_column(table: Table) -> str | None:
    """By its name, or else the first column, unless that holds people or items."""
    if named := find_by_name(table.columns, vocabulary.ORDER):
        return named
    is_party = vocabulary.mentions(table.columns[0], [*vocabulary.PERSON, *vocabulary.ITEM])
    return table.columns[0] if table.has_header and not is_party else None


def with_later_lines_filled(table: Table) -> tuple[Table, list[str]]:
    """The table in which later lines have their order's values, and the columns so filled."""
    key = order_column(table)
    with_gaps = [c for c in table.columns if c != key and (table.sample[c] == "").any()]
    if key is None or not with_gaps:
        return table, []
    ids = table.cells[key]
    order = pd.factorize(ids.mask(ids == "").ffill().fillna(""))[0]
    n_lines = np.bincount(order)
    is_filled = {column: (table.cells[column] != "").to_numpy(bool) for column in with_gaps}
    for is_first in is_filled.values():
        n_stated = np.bincount(order, is_first)[n_lines > 1]
        if n_stated.max(initial=0) == 1 and n_stated.mean() > 0.5:
            break
    else:
        return table, []
    source = np.full(len(n_lines), -1)
    source[order[is_first]] = np.flatnonzero(is_first)
    source = np.where(source[order] < 0, np.arange(len(order)), source[order])
    stated_once = [
        c for c, filled in is_filled.items() if filled.any() and filled[~is_first].sum() == 0
    ]
    filled = {column: table.cells[column].array.take(source) for column in [key, *stated_once]}
    return replace(table, cells=table.cells.assign(**filled)), stated_once
