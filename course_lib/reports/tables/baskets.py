"""A file with one basket to a line, read as a log with one item to a row."""

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables.grid import TEXT
from course_lib.reports.tables.numbers import is_blank, looks_numeric
from course_lib.reports.tables.vocabulary import ITEM, find_by_name, is_column_name

_SAMPLE_ROWS, _SAMPLE_COLUMNS = 2000, 50
_MIN_BASKETS = 5
_MAX_LEADING, _MAX_TITLES = 3, 6
_MOST_WITH_GAPS = 0.05
_LEAST_SHARED = 0.25
_DATE_OR_TIME = r"(?:\d+[-/.]\d+[-/.]\d+|\d+:\d\d).*"


def find_baskets(cells: pd.DataFrame) -> pd.DataFrame | None:
    """The columns basket and item, indexed by line. A basket with no id is named by its line."""
    top = cells.iloc[:_SAMPLE_ROWS, :_SAMPLE_COLUMNS].fillna("")
    top = top[(top != "").any(axis=1)]
    if len(top) < _MIN_BASKETS + 1 or top.shape[1] < 2:
        return None
    lines = top.index[_count_titles(top) :]
    top = top.loc[lines]
    if mark := _mark_within_lists(top.iloc[1:]):
        parts = top.iloc[:, -1].str.split(mark, n=_SAMPLE_COLUMNS, expand=True).fillna("")
        top = pd.concat([top.iloc[:, :-1], parts], axis=1)
    flat = pd.Series(top.to_numpy(object).ravel(), dtype=TEXT).str.strip()
    sample = flat.mask(is_blank(flat), "").to_numpy(object).reshape(top.shape)
    start = next((n for n in range(_MAX_LEADING) if _are_items(sample[1:, n:])), None)
    if start is None or (mark and start != cells.shape[1] - 1):
        return None
    sizes = (sample[1:, start:] != "").sum(axis=1)
    leading = [n for n in range(start) if not _is_size_or_date(sample[1:, n], sizes)]
    n_header_lines = _count_header_lines(sample[:, start:], sample[0, :start])
    if len(leading) > 1 or n_header_lines is None:
        return None
    body = cells.loc[lines[n_header_lines] :].fillna("")
    names = body.iloc[:, leading[0]] if leading else body.index.to_series().astype(TEXT)
    items = pd.concat([column[column != ""] for _, column in body.iloc[:, start:].items()])
    if mark:
        items = items.str.split(mark).explode().astype(TEXT).str.strip()
    items = items[~is_blank(items)].sort_index(kind="stable")
    return pd.DataFrame({"basket": names[items.index].array, "item": items.array}, items.index)


def _mark_within_lists(cells: pd.DataFrame) -> str | None:
    """The mark between items, if each line may be an id of its own and a list in one cell."""
    if cells.shape[1] > _MAX_LEADING or not cells.iloc[:, 0].is_unique:
        return None
    lists = cells.iloc[:, -1]
    return next((m for m in ",;|" if lists.str.contains(m, regex=False).mean() > 0.5), None)


def _count_titles(cells: pd.DataFrame) -> int:
    """Comments at the top, and the lines above the only empty line near the top."""
    top = cells.iloc[: _MAX_TITLES + 1, 0]
    n_comments = int(top.str.startswith("#").to_numpy(bool).argmin())
    gaps = np.flatnonzero(np.diff(cells.index) > 1) + 1
    if len(gaps) != 1 or gaps[0] > _MAX_TITLES:
        return n_comments
    is_item = top.iloc[: gaps[0]].isin(cells.iloc[gaps[0] :, :2].to_numpy().ravel())
    return n_comments if is_item.any() else int(gaps[0])


def _are_items(text: np.ndarray) -> bool:
    """Baskets have no gaps, and name any item in any position, but only once.

    A damaged table may be ragged too, but each of its columns keeps to values of its own.
    """
    filled = text != ""
    sizes = filled.sum(axis=1)
    has_gap = (filled[:, 1:] > filled[:, :-1]).any(axis=1)
    if len(text) < _MIN_BASKETS or sizes.max() < 2 or has_gap.mean() > _MOST_WITH_GAPS:
        return False
    if not all(_is_shared(text, position) for position in range(min(sizes.max(), 3))):
        return False
    share_of_usual_size = np.bincount(sizes).max() / len(sizes)
    has_no_repeat = [len({*row} - {""}) == np.count_nonzero(row) for row in text[sizes > 1]]
    items = pd.Series(text[filled], dtype=TEXT)
    if (looks_numeric(items) | items.str.fullmatch(_DATE_OR_TIME)).mean() > 0.5:
        # Measurements with missing ends resemble numbered items, so these need more evidence.
        is_ragged = share_of_usual_size < 0.5 and len(set(sizes)) > 3
        return bool(is_ragged and items.str.fullmatch(r"\d+").all() and all(has_no_repeat))
    if share_of_usual_size > MOSTLY:
        # Pairs may be who follows whom. Answers to a survey often repeat on a line.
        return bool(np.median(sizes) > 2 and np.mean(has_no_repeat) >= MOSTLY)
    return bool(np.mean(has_no_repeat) >= 0.5)


def _is_shared(text: np.ndarray, position: int) -> bool:
    """Whether the values in this position occur in others too."""
    own = text[text[:, position] != "", position]
    others = set(np.delete(text, position, axis=1).ravel())
    # In sorted baskets, the commonest first item may never come later, so count each item once too.
    shares = (np.mean([item in others for item in items or [""]]) for items in ([*own], {*own}))
    return bool(max(shares) >= _LEAST_SHARED)


def _is_size_or_date(column: np.ndarray, sizes: np.ndarray) -> bool:
    is_date = pd.Series(column, dtype=TEXT).str.fullmatch(_DATE_OR_TIME)
    return bool(max(np.mean(column == sizes.astype(str)), is_date.mean()) >= MOSTLY)


def _count_header_lines(items: np.ndarray, leading: np.ndarray) -> int | None:
    """1 for names such as Item 1, Item 2 or Products. None for a table's, such as from, to, via."""
    names = [name for name in items[0] if name]
    if not set(names).isdisjoint(items[1:].ravel()):
        return 0
    if len(names) == items.shape[1]:
        return 1 if len({name.rstrip("0123456789") for name in names}) == 1 else None
    is_named = any(find_by_name([name.removesuffix("s")], ITEM) for name in names)
    return int(is_named or any(map(is_column_name, leading)))
