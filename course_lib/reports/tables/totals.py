"""A total is a row or column that equals the sum of those beside it. It would count them twice."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import numbers, vocabulary

_LABEL_COLUMNS, _MOST_SUMMED, _MOST_KINDS = 4, 20, 8
_SAMPLE_ROWS = 200
_TERMS_BEYOND_CHANCE = 5


def subtotal_rows(cells: pd.DataFrame) -> np.ndarray:
    """A mask of the totals. Each has a word such as Total, lacks a label, or is the last row.

    Rows that are labelled alike are judged together, since one alone may add up by chance.
    """
    labels = cells.iloc[:, :_LABEL_COLUMNS]
    named, bare = np.stack([_total_labels(text) for _, text in labels.items()], axis=2)
    blank = (labels == "").to_numpy(bool)
    blank = blank & (blank.mean(axis=0) <= 0.5)
    kinds = (blank + 2 * named + bare) @ 4 ** np.arange(labels.shape[1])
    found = np.zeros(len(cells), bool)
    summed = [text for _, text in cells.iloc[:, -_MOST_SUMMED:].items()]
    columns = [_amounts(text) for text in summed if kinds.any()]
    # The commonest kind comes first, so inner totals are known when outer ones are checked.
    for kind in pd.Series(kinds[kinds > 0]).value_counts().index[:_MOST_KINDS]:
        rows = np.flatnonzero(kinds == kind)
        is_named = named[rows[0]].any()
        least_terms = 2 if is_named and len(rows) > 1 else _TERMS_BEYOND_CHANCE
        votes = sum(_add_up(values, rows, found, least_terms) for values in columns)
        n_filled = sum(values[rows] != 0 for values in columns)
        # With many columns, one may add up by chance, so a row with no name needs half of them.
        found[rows] = (votes > 0) & (is_named | (2 * votes >= n_filled))
    last = np.array([len(cells) - 1])
    filled = [text for text in summed if text.iloc[-1] not in ("", "0")]
    found[last] |= bool(filled) and all(
        _add_up(_amounts(text), last, found, _TERMS_BEYOND_CHANCE)[0] for text in filled
    )
    return found


def subtotal_columns(columns: Mapping[str, np.ndarray]) -> list[str]:
    """The columns that are, on every row, the sum of two or more columns beside them."""
    totals: list[str] = []
    for order in (list(columns), list(columns)[::-1]):
        names = [name for name in order if name not in totals]
        values = np.nan_to_num(np.array([columns[name][:_SAMPLE_ROWS] for name in names]))
        parts: list[int] = []
        for position, total in enumerate(values):
            # The largest row quickly narrows down where the run of parts could start.
            row, run = abs(total).argmax(), parts[::-1]
            ends = np.flatnonzero(_is_close(values[run, row].cumsum(), total[row]))[:3]
            if any(_is_sum(values[run[: end + 1]], total) for end in ends):
                totals.append(names[position])
            else:
                parts.append(position)
    return [name for name in columns if name in totals]


def _is_sum(terms: np.ndarray, total: np.ndarray) -> bool:
    is_telling = (np.count_nonzero(terms, axis=0) > 1).sum() >= _TERMS_BEYOND_CHANCE
    return bool(is_telling and _is_close(terms.sum(axis=0), total).all())


def _total_labels(text: pd.Series) -> np.ndarray:
    """Two masks: the cells that have a word such as Total, and those that have nothing else."""
    masks = np.zeros((2, len(text)), bool)
    has_letters = text.str.contains("[^-0-9.,: ]").to_numpy(bool)
    codes, distinct = text[has_letters].factorize()
    is_named = pd.Series(distinct).str.contains(vocabulary.TOTAL_WORD).to_numpy(bool)
    masks[0, has_letters] = is_named[codes]
    masks[1, masks[0]] = text[masks[0]].str.fullmatch(vocabulary.TOTAL_WORD)
    return masks


def _amounts(text: pd.Series) -> np.ndarray:
    """The cells as numbers, with 0 for any that is not one."""
    head = text.head(_SAMPLE_ROWS)
    if not numbers.looks_numeric(head).any():
        return np.zeros(len(text))
    mark = numbers.decimal_mark(head) or "."
    return np.asarray(np.nan_to_num(numbers.parse(text, mark), posinf=0, neginf=0))


def _add_up(values: np.ndarray, rows: np.ndarray, skipped: np.ndarray, least: int) -> np.ndarray:
    """Which `rows` equal the sum of the rows above them, below them, or of all, if most do."""
    totals, values = values[rows], np.where(skipped, 0, values)
    if not totals.any():
        return np.zeros(len(rows), bool)
    values[rows] = 0
    groups = np.searchsorted(rows, np.arange(len(values)))
    sums = np.bincount(groups, values, len(rows) + 1)
    terms = np.bincount(groups, values != 0, len(rows) + 1)
    is_grand = _is_close(sums.sum(), totals) & (terms.sum() >= _TERMS_BEYOND_CHANCE)
    for side in (slice(None, -1), slice(1, None)):
        matches = _is_close(sums[side], totals) | is_grand
        n_terms = np.where(is_grand, terms.sum(), terms[side])[matches & (totals != 0)]
        if matches.mean() >= MOSTLY and n_terms[n_terms > 1].sum() >= least:
            return np.asarray(matches)
    return np.zeros(len(rows), bool)


def _is_close(sums: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Small whole totals must be exact. Others may be a little out, as each term was rounded."""
    cent = np.where(totals % 1 == 0, 1e-6, np.minimum(0.0101, 0.002 * abs(totals)))
    return np.asarray(abs(sums - totals) <= cent + 1e-4 * abs(totals))
