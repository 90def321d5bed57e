"""What a column holds. Its kind can rule out a role, and `roles` decides the rest."""

from enum import StrEnum

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.numbers import is_blank
from course_lib.reports.tables.table import Table, is_plainly_identifier
from course_lib.reports.tables.times import is_time_of_day
from course_lib.reports.tables.vocabulary import find_by_name

MIN_REPEATS = 10
ROWS_COMPARED = 50_000
_MAX_EXCEPTIONS = 0.05
_DATE_OR_TIME = (
    r"(?i)(?:\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?:\d\d"
    r"|\d\d?[- ][a-z]{3,9}[- ,]+\d\d+|[a-z]{3,9} \d\d?,? \d{4})(?:\D.*)?"
)
_IN_THOUSANDS = r"(?:0|[1-9]\d{0,2}(?:\D\d{3})*)"
_DATE_AS_DIGITS = r"(?:19|20)\d\d(?:0\d|1[012])[0-3]\d"
# Seconds since 1970, or thousandths, millionths or billionths of one, from 1995 to 2033.
_UNIX_TIME = r"(?:[89]\d{8}|1\d{9})(?:\d{3})*(?:\.\d+)?"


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
    values = _filled(table.sample[column])
    if values.nunique() <= 2:
        # The sample may have missed a rare value.
        everywhere = _filled(table.cells[column].drop_duplicates())
        values = pd.concat([values, everywhere[~everywhere.isin(values)].head(ROWS_COMPARED)])
    if values.empty:
        return Kind.EMPTY
    if table.is_numeric(column):
        return _kind_of_numbers(table, column, values)
    if table.is_quantity(column):
        return Kind.NUMBER if values.nunique() > 1 else Kind.CONSTANT
    is_named = vocabulary.names_a_date(column) or vocabulary.words(column) == ["time"]
    is_time = _mostly(values, _DATE_OR_TIME) or is_time_of_day(table, column)
    if is_named or (is_time and not is_plainly_identifier(table, column)):
        return Kind.DATE
    return Kind.TEXT if values.nunique() > 1 else Kind.CONSTANT


def _kind_of_numbers(table: Table, column: str, text: pd.Series) -> Kind:
    if text.str.fullmatch(_IN_THOUSANDS).all():
        text = text.str.replace(r"\D", "", regex=True)
    # Only order and size matter here, so a cell that needs the file's decimal mark can be lost.
    numbers = pd.to_numeric(text.str.replace(",", ".").astype(object), errors="coerce").dropna()
    is_whole = _mostly(text, r"-?\d+(?:[.,]0+)?") and bool((numbers == numbers.round()).all())
    if _holds_times(table, column, text, numbers, is_whole):
        return Kind.DATE
    if is_whole and (
        is_plainly_identifier(table, column)
        or _is_named_code(column, numbers)
        or _numbers_the_rows(table, column, numbers)
    ):
        return Kind.CODE
    if text.nunique() == 1:
        return Kind.CONSTANT
    is_yes_or_no = is_whole and set(numbers) in ({0, 1}, {-1, 1})
    return Kind.YES_NO if is_yes_or_no else Kind.NUMBER


def _holds_times(
    table: Table, column: str, text: pd.Series, numbers: pd.Series, is_whole: bool
) -> bool:
    if find_by_name([column], vocabulary.HOUR):
        return is_whole and (bool(numbers.between(0, 24).all()) or _has_even_steps(numbers))
    if find_by_name([column], vocabulary.CALENDAR):
        return is_whole
    if vocabulary.names_a_date(column):
        return True
    if find_by_name([column], vocabulary.TIME_OR_DURATION):
        # Numbers called time may be durations. A clock has even steps.
        return _mostly(text, _UNIX_TIME) or _has_even_steps(numbers)
    if _mostly(text, _UNIX_TIME):
        # A size of about 10**9 bytes looks the same, so a column with a name needs more.
        is_named = vocabulary.mentions(column, vocabulary.MOMENT_WORDS)
        return is_named or not table.has_header or _has_even_steps(numbers)
    return _mostly(text, _DATE_AS_DIGITS) and not is_plainly_identifier(table, column)


def _has_even_steps(numbers: pd.Series) -> bool:
    """Whether the distinct values are evenly spaced and equally common."""
    distinct, counts = np.unique(numbers, return_counts=True)
    steps = np.diff(distinct)
    if len(steps) < 4:
        return False
    is_even = np.isclose(steps, np.median(steps), rtol=0.02, atol=0).mean() >= MOSTLY
    return bool(is_even and (counts == np.median(counts)).mean() >= MOSTLY)


def _is_named_code(column: str, numbers: pd.Series) -> bool:
    words = [word for word in vocabulary.words(column) if not word.isdigit()]
    if not words or vocabulary.mentions(column, vocabulary.COUNT_WORDS) or words[0] == "num":
        return False
    last = words[-1].rstrip("0123456789")
    # Codes are long, or few and repeated. Counts are seldom either.
    is_long = bool(numbers.quantile(0.1) >= 1000)
    is_few = numbers.nunique() <= len(numbers) / 5
    if last in ("id", "code", "port"):
        return True
    if last in vocabulary.CODE_WORDS or last == "num":
        is_place = vocabulary.mentions(column, vocabulary.PLACES)
        return is_long or is_place or numbers.is_unique
    if last in vocabulary.CODE_ENDINGS:
        return is_long
    return is_few and (last in vocabulary.PLACES or last in vocabulary.GRADE_WORDS)


def _numbers_the_rows(table: Table, column: str, sampled: pd.Series) -> bool:
    """Whether it is a saved index, or has distinct whole numbers with hardly any gaps."""
    if table.has_header and column in ("column 1", "Unnamed: 0"):
        return True
    if not sampled.is_unique or vocabulary.mentions(column, vocabulary.COUNT_WORDS):
        return False
    if len(sampled) < 20:
        is_first = column == table.columns[0] and len(sampled) > 2
        return is_first and bool((sampled.diff().iloc[1:] == 1).all())
    span = (sampled.max() - sampled.min()) / len(table.cells)
    return bool(0.9 <= span <= 1.5 and table.cells[column].is_unique)


def _filled(cells: pd.Series) -> pd.Series:
    return cells[~is_blank(cells)]


def _mostly(text: pd.Series, pattern: str) -> bool:
    return bool(text.str.fullmatch(pattern).mean() >= MOSTLY)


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
