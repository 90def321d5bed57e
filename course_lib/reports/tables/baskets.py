"""A file with one basket to a line, read as a log with one item to a row."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables.grid import TEXT
from course_lib.reports.tables.numbers import is_blank, looks_numeric
from course_lib.reports.tables.vocabulary import ITEM, find_by_name, is_column_name
from course_lib.text import counted

_SAMPLE_ROWS, _SAMPLE_COLUMNS = 2000, 50
_MIN_BASKETS = 5
_MAX_LEADING, _MAX_TITLES = 3, 6
_MOST_WITH_GAPS = 0.05
_LEAST_SHARED = 0.25
# Two columns of the same names may be who follows whom.
_FEWEST_OF_EQUAL = 3
_DATE_OR_TIME = r"(?:\d+[-/.]\d+[-/.]\d+|\d+:\d\d).*"


@dataclass(frozen=True)
class Baskets:
    """`log` has the columns basket and item. Its rows are numbered from 1."""

    log: pd.DataFrame
    how: str
    """A sentence on how the lines were read."""


def find_baskets(cells: pd.DataFrame) -> Baskets | None:
    """Baskets have no gaps, and name any item in any position, but only once.

    A damaged table may be ragged too, but each of its columns keeps to values of its own.
    """
    if len(cells) < _MIN_BASKETS or cells.shape[1] < 2:
        return None
    top = cells.iloc[1:_SAMPLE_ROWS].fillna("")
    mark = _mark_within_lists(top)
    is_full = (top.iloc[:, -1] != "").mean() > MOSTLY
    if is_full and not mark and not _share_words(top.iloc[:, -_FEWEST_OF_EQUAL:].to_numpy(object)):
        return None
    cells = cells.fillna("")
    cells = cells[(cells != "").any(axis=1)]
    n_titles = _count_titles(cells)
    cells = cells.iloc[n_titles:]
    top = cells.iloc[:_SAMPLE_ROWS, :_SAMPLE_COLUMNS]
    if mark:
        parts = top.iloc[:, -1].str.split(mark, n=_SAMPLE_COLUMNS, expand=True).fillna("")
        top = pd.concat(
            [top.iloc[:, :-1], *(part.str.strip() for _, part in parts.items())], axis=1
        )
    sample = _without_blanks(top)
    if len(sample) < _MIN_BASKETS:
        return None
    start = next((n for n in range(_MAX_LEADING) if _are_items(sample[1:, n:])), None)
    if start is None or (mark and start != cells.shape[1] - 1):
        return None
    sizes = (sample[1:, start:] != "").sum(axis=1)
    leading = [n for n in range(start) if not _is_size_or_date(sample[1:, n], sizes)]
    if len(leading) > 1 or _names_unlike_columns(sample[:, start:]):
        return None
    has_header = _is_header(sample[:, start:], sample[:, :start])
    body = cells.iloc[int(has_header) :]
    names = body.iloc[:, leading[0]] if leading else body.index.to_series().astype(TEXT)
    items = pd.concat([column[column != ""] for _, column in body.iloc[:, start:].items()])
    if mark:
        items = items.str.split(mark).explode().astype(TEXT).str.strip()
    items = items[~is_blank(items)].sort_index(kind="stable")
    log = pd.DataFrame({"basket": names[items.index].array, "item": items.array})
    how = f"Each of {items.index.nunique():,} lines is a basket of items, named by " + (
        f"its value in column {leading[0] + 1}." if leading else "its line number."
    )
    if start > len(leading):
        how += " The dates or counts before the items were not used."
    if n_titles:
        how += f" Passed over {counted(n_titles, 'line')} above them."
    if has_header:
        how += f" Line {cells.index[0]} is a header."
    return Baskets(log.set_axis(range(1, len(log) + 1)), how)


def _mark_within_lists(cells: pd.DataFrame) -> str | None:
    """The mark between items, if each line may be an id of its own and a list in one cell."""
    if cells.shape[1] > _MAX_LEADING or not cells.iloc[:, 0].is_unique:
        return None
    lists = cells.iloc[:, -1]
    return next((m for m in ",;|" if lists.str.contains(m, regex=False).mean() > 0.5), None)


def _share_words(text: np.ndarray) -> bool:
    """Whether there are several columns of words, and each draws on those of the one before."""
    if text.shape[1] < _FEWEST_OF_EQUAL:
        return False
    columns = [set(column) - {""} for column in text.T]
    is_shared = all(len(a & b) > _LEAST_SHARED * len(b) for a, b in pairwise(columns))
    return is_shared and bool(looks_numeric(pd.Series(text[:, -1], dtype=TEXT)).mean() < 0.5)


def _count_titles(cells: pd.DataFrame) -> int:
    """Comments at the top, and the lines above the only empty line near the top."""
    top = cells.iloc[: _MAX_TITLES + 1, 0]
    n_comments = int(top.str.startswith("#").to_numpy(bool).argmin())
    gaps = np.flatnonzero(np.diff(cells.index[:_SAMPLE_ROWS]) > 1) + 1
    if len(gaps) != 1 or gaps[0] > _MAX_TITLES:
        return n_comments
    is_item = top.iloc[: gaps[0]].isin(cells.iloc[gaps[0] : _SAMPLE_ROWS, :2].to_numpy().ravel())
    return n_comments if is_item.any() else int(gaps[0])


def _names_unlike_columns(items: np.ndarray) -> bool:
    """Whether line 1 gives each column a name of its own, as "from, to, via" does."""
    stems = {name.rstrip("0123456789") for name in items[0]}
    is_apart = set(items[0]).isdisjoint(items[1:].ravel())
    return bool(is_apart and "" not in items[0] and len(stems) > 1)


def _without_blanks(cells: pd.DataFrame) -> np.ndarray:
    text = cells.to_numpy(object)
    blank = is_blank(pd.Series(text.ravel(), dtype=TEXT)).to_numpy().reshape(text.shape)
    return np.where(blank, "", text)


def _are_items(text: np.ndarray) -> bool:
    filled = text != ""
    sizes = filled.sum(axis=1)
    if text.shape[1] < 2 or not (sizes > 1).any():
        return False
    if (filled[:, 1:] > filled[:, :-1]).any(axis=1).mean() > _MOST_WITH_GAPS:
        return False
    share_of_usual_size = np.bincount(sizes).max() / len(sizes)
    several = [row[row != ""] for row in text[sizes > 1]]
    share_without_repeats = np.mean([len(set(row)) == len(row) for row in several])
    first, later = text[filled[:, 0], 0], text[:, 1:][filled[:, 1:]]
    # In sorted baskets, the commonest first item may never come later, so count each item once too.
    seen_first, seen_later = set(first), set(later)
    share_shared = max(
        sum(item in seen_later for item in first) / len(first),
        len(seen_first & seen_later) / len(seen_first),
    )
    # Two columns of the same names and a third of notes, as in a list of journeys, are a table.
    rest, pairs = text[:, 2:][filled[:, 2:]], set(text[:, :2].ravel())
    if len(rest) and pairs.isdisjoint(rest):
        return False
    items = pd.Series(later, dtype=TEXT)
    if looks_numeric(items).mean() > 0.5:
        # Measurements with missing ends resemble numbered items, so these need more evidence.
        is_ragged = share_of_usual_size < 0.5 and len(set(sizes)) > 3
        is_coded = items.str.fullmatch(r"\d+").all() and share_without_repeats == 1
        return bool(is_ragged and is_coded and share_shared > 0.5)
    if share_of_usual_size > MOSTLY:
        # Answers to a survey share their words too, but a line often repeats one.
        usual = text[:, : np.bincount(sizes).argmax()]
        is_time = items.str.fullmatch(_DATE_OR_TIME).mean() > 0.5
        return bool(share_without_repeats >= MOSTLY and not is_time and _share_words(usual))
    return bool(share_without_repeats >= 0.5 and share_shared >= _LEAST_SHARED)


def _is_size_or_date(column: np.ndarray, sizes: np.ndarray) -> bool:
    is_date = pd.Series(column, dtype=TEXT).str.fullmatch(_DATE_OR_TIME)
    return bool(max(np.mean(column == sizes.astype(str)), is_date.mean()) >= MOSTLY)


def _is_header(items: np.ndarray, leading: np.ndarray) -> bool:
    """Whether line 1 holds no item of any other line, and reads like Item 1, Item 2 or Products."""
    names = [name for name in items[0] if name]
    if not set(names).isdisjoint(items[1:].ravel()):
        return False
    stems = {name.rstrip("0123456789") for name in names}
    is_numbered = len(stems) == 1 and len(names) == items.shape[1]
    is_named = any(find_by_name([name.removesuffix("s")], ITEM) for name in names)
    return is_numbered or is_named or any(map(is_column_name, leading[0]))
