"""What a column holds. Its kind can rule out a role, and `roles` decides the rest."""

from enum import StrEnum

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.numbers import is_blank, parse
from course_lib.reports.tables.table import Table, is_plainly_identifier
from course_lib.reports.tables.times import is_time_of_day

MIN_REPEATS = 10
ROWS_COMPARED = 50_000
_MAX_EXCEPTIONS = 0.05
_DATE_OR_TIME = (
    r"(?i)(?:\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?:\d\d"
    r"|\d\d?[- ][a-z]{3,9}[- ,]+\d\d+|[a-z]{3,9} \d\d?,? \d{4})(?:\D.*)?"
)


class Kind(StrEnum):
    """Each value describes such a column to the user."""

    NUMBER = "numbers"
    """Ordinary numbers, durations, or numbers with units."""
    YES_NO = "yes or no"
    """Only 0 and 1, or -1 and 1. Yes and no in words are text."""
    CODE = "ids or codes"
    """Numbers that name something: ids, row numbers, postal codes, a region or a status."""
    DATE = "dates or times"
    """Also a time of day, and a part of a date such as the year or the hour."""
    TEXT = "text"
    CONSTANT = "constant"
    """One value in every filled cell. A constant date or code is still a date or a code."""
    EMPTY = "empty"


def kind_of(table: Table, column: str) -> Kind:
    """`Roles.kind` remembers the answer. No cell is refused here, however odd."""
    text = table.sample[column]
    if len(text) < len(table.cells) and len(seen := text.unique()) <= 3:
        # The sample may have missed a rare value.
        rare = table.cells[column].drop_duplicates()
        text = pd.concat([text, rare[~rare.isin(seen)].head(ROWS_COMPARED)], ignore_index=True)
    if table.is_numeric(column):
        return _kind_of_numbers(table, column, text)
    text = text[~is_blank(text)]
    if text.empty:
        return Kind.EMPTY
    if table.is_quantity(column):
        return Kind.NUMBER if text.nunique() > 1 else Kind.CONSTANT
    is_named = vocabulary.names_a_date(column) or vocabulary.words(column) == ["time"]
    is_time = text.str.fullmatch(_DATE_OR_TIME).mean() >= MOSTLY or is_time_of_day(table, column)
    if is_named or (is_time and not is_plainly_identifier(table, column)):
        return Kind.DATE
    return Kind.TEXT if text.nunique() > 1 else Kind.CONSTANT


def _kind_of_numbers(table: Table, column: str, text: pd.Series) -> Kind:
    values = parse(text, mark := table.decimal or table.usual_mark)
    if np.isinf(values).any():
        values = min(values, parse(text, ",."[mark == ","]), key=lambda v: np.isinf(v).sum())
    if not len(values := values[np.isfinite(values)]):
        return Kind.EMPTY
    is_whole = bool((values == values.round()).all())
    if _holds_times(table, column, values, is_whole):
        return Kind.DATE
    if is_whole and (
        is_plainly_identifier(table, column)
        or _is_named_code(column, values)
        or _numbers_the_rows(table, column, values)
    ):
        return Kind.CODE
    if values.min() == values.max():
        return Kind.CONSTANT
    return Kind.YES_NO if set(np.unique(values)[:3]) in ({0, 1}, {-1, 1}) else Kind.NUMBER


def _holds_times(table: Table, column: str, values: np.ndarray, is_whole: bool) -> bool:
    names = set(vocabulary.spellings(column))
    # Seconds since 1970, or thousandths, millionths or billionths of one, from 1995 to 2033.
    is_unix_time = any(_lie_within(values / 1000**k, 8e8, 2e9) for k in range(4))
    if names & {*vocabulary.HOUR}:
        return is_whole and (_lie_within(values, 0, 24) or _has_even_steps(values))
    if names & {*vocabulary.CALENDAR}:
        return is_whole
    if vocabulary.names_a_date(column):
        return True
    if names & {*vocabulary.TIME_OR_DURATION}:
        # Numbers called time may be durations. A clock has even steps.
        return is_unix_time or _has_even_steps(values)
    if is_unix_time:
        # A size of about 10**9 bytes looks the same, so a column with a name needs more.
        is_named = vocabulary.mentions(column, vocabulary.MOMENT_WORDS)
        return is_named or not table.has_header or _has_even_steps(values)
    is_like_20240131 = (
        _lie_within(values, 19e6, 21e6)
        and _lie_within(values % 10_000, 101, 1231)
        and _lie_within(values % 100, 1, 31)
    )
    return is_like_20240131 and not is_plainly_identifier(table, column)


def _lie_within(values: np.ndarray, low: float, high: float) -> bool:
    return bool(((low <= values) & (values <= high)).mean() >= MOSTLY)


def _has_even_steps(values: np.ndarray) -> bool:
    """Whether the distinct values are evenly spaced and equally common."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(steps := np.diff(distinct)) < 4:
        return False
    is_even = np.isclose(steps, np.median(steps), rtol=0.02, atol=0).mean() >= MOSTLY
    return bool(is_even and (counts == np.median(counts)).mean() >= MOSTLY)


def _is_named_code(column: str, values: np.ndarray) -> bool:
    words = [word for word in vocabulary.words(column) if not word.isdigit()]
    if not words or vocabulary.mentions(column, vocabulary.COUNT_WORDS) or words[0] == "num":
        return False
    last, n_distinct = words[-1].rstrip("0123456789"), len(np.unique(values))
    # Codes are long, or few and repeated. Counts are seldom either.
    is_long, is_few = _lie_within(values, 1000, np.inf), n_distinct <= len(values) / 5
    if last in ("id", "code", "port"):
        return True
    if last in vocabulary.CODE_WORDS or last == "num":
        is_place = vocabulary.mentions(column, vocabulary.PLACES)
        return is_long or is_place or n_distinct == len(values)
    if last in vocabulary.CODE_ENDINGS:
        return is_long
    return is_few and (last in vocabulary.PLACES or last in vocabulary.GRADE_WORDS)


def _numbers_the_rows(table: Table, column: str, values: np.ndarray) -> bool:
    """Whether it is a saved index, or has distinct whole numbers with hardly any gaps."""
    if table.has_header and column in ("column 1", "Unnamed: 0"):
        return True
    if vocabulary.mentions(column, vocabulary.COUNT_WORDS):
        return False
    if len(values) < 20:
        return column == table.columns[0] and len(values) > 2 and bool((np.diff(values) == 1).all())
    return bool(0.9 <= np.ptp(values) / len(table.cells) <= 1.5 and table.cells[column].is_unique)


def is_fixed(table: Table, column: str, key: str) -> bool:
    """Whether nearly each key has one value, as a user has one age and an item one title."""
    keys, values = (pd.factorize(table.cells[c].head(ROWS_COMPARED))[0] for c in (key, column))
    n_keys = int(keys.max()) + 1

    def n_exceptions(values: np.ndarray) -> int:
        return len(pd.unique(values * n_keys + keys)) - n_keys

    # A rare value makes few exceptions even by chance, so chance sets the standard.
    by_chance = n_exceptions(np.random.default_rng(0).permutation(values))
    has_evidence = len(keys) - n_keys >= MIN_REPEATS and (
        by_chance >= MIN_REPEATS or not values.any()
    )
    return bool(has_evidence and n_exceptions(values) <= _MAX_EXCEPTIONS * by_chance)
