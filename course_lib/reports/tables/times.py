"""Dates and times, read to put rows in order and to find their seasons."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.reports.questions import QuestionError
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.table import Table

_DAY_AND_MONTH = r"^(\d\d?)([-/.])(\d\d?)[-/.]\d\d"
_RESPELLINGS = {
    r"(\d+)年(\d+)月(\d*)日?": r"\1-\2-\3",
    r"(\d) (\d\d?)\.(\d\d)\.(\d\d)$": r"\1 \2:\3:\4",
    # Seasons follow the local clock, so the time zone is dropped.
    r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$": r"\1",
}
_CLOCK = (
    r"(?i)^([01]?\d|2[0-4])(?:[:.h]([0-5]\d)(?:[:.]([0-5]\d(?:\.\d+)?))?)?"
    r" ?(?:([ap])\.?m\.?|uhr|Z)?(?: ?[-–] ?\d\d?:.*)?$"
)
_ENOUGH_STEPS, _FAR_MORE_EVEN = 20, 10


def _ranks(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


@dataclass(frozen=True)
class Timeline:
    """Each row's time, or NaN. With a calendar, it is seconds since 1970 by the local clock."""

    columns: list[str]
    values: np.ndarray
    has_calendar: bool
    month_first: np.ndarray | None = None
    """The other reading, if nothing shows whether the day comes first, as `values` has it."""

    def require_settled(self, outcome: Callable[[np.ndarray], np.ndarray] = _ranks) -> None:
        """Ask whether the day comes first, if that changes `outcome`: by default, the order."""
        if self.month_first is None:
            return
        if not np.array_equal(outcome(self.values), outcome(self.month_first)):
            raise QuestionError(
                f"In {self.columns[0]}, does the day or the month come first?",
                {
                    "01/02 is 1 February": ["--dates", "day-first"],
                    "01/02 is January 2": ["--dates", "month-first"],
                },
            )


def read_timeline(table: Table, columns: list[str]) -> Timeline | None:
    """The time that these columns give: a date, perhaps with a time of day, or else a counter."""
    columns = sorted(columns, key=lambda c: vocabulary.find_by_name([c], vocabulary.TIME) is None)
    clocks = [column for column in columns if is_time_of_day(table, column)]
    for used, readings in _calendars(table, [c for c in columns if c not in clocks]):
        if not readings:
            continue
        if clocks and not np.nansum(readings[0] % 86_400):
            used, seconds = [*used, clocks[0]], _clock_seconds(table, clocks[0])
            if table.is_numeric(clocks[0]) and (minute := _numbers_named(table, "minute")):
                used, seconds = [*used, minute], seconds + 60 * table.numbers(minute)
            readings = [dates + np.nan_to_num(seconds) for dates in readings]
        values, *other = _most_even(readings)
        return Timeline(used, values, True, *other)
    for column in filter(table.is_numeric, columns):
        return Timeline([column], table.numbers(column), False)
    return Timeline(clocks[:1], _clock_seconds(table, clocks[0]), False) if clocks else None


def is_time_of_day(table: Table, column: str) -> bool:
    """Whether it holds times such as 03:00, 03.00.00 and 3 PM, or numbers that could be hours."""
    text = table.sample[column][table.sample[column] != ""]
    if text.empty or table.is_quantity(column):
        return False
    if table.is_numeric(column):
        is_hour = text.str.fullmatch(r"(?:[01]?\d|2[0-4])(?:[.,]\d\d?)?").all()
        return bool(is_hour and not vocabulary.find_by_name([column], vocabulary.CALENDAR))
    # 01.03.24 is a date, so it takes a part that no day or month could be.
    is_date = text.str.fullmatch(r"(?:0?[1-9]|[12]\d)\.(?:0[1-9]|1[0-2])\.\d\d").all()
    return bool(not is_date and text.str.match(_CLOCK).mean() >= MOSTLY)


def may_be_duration(table: Table, column: str, *, has_date: bool) -> bool:
    """Cells such as 1:05 are times of day by two signs of three: name, order, and a date beside."""
    if not table.is_clock(column):
        return False
    seconds = _clock_seconds(table, column)
    steps = np.diff(seconds[~np.isnan(seconds)])
    is_named = bool(vocabulary.find_by_name([column], [*vocabulary.TIME, *vocabulary.HOUR]))
    is_in_order = max((steps >= 0).sum(), (steps <= 0).sum()) >= MOSTLY * len(steps)
    return sum([is_named, is_in_order, has_date and np.nanmax(seconds) >= 12 * 3600]) < 2


def _calendars(table: Table, columns: list[str]) -> Iterator[tuple[list[str], list[np.ndarray]]]:
    """Each set of columns that may give dates, with every way in which it can be read."""
    for column in columns:
        read = _numbers_as_dates if table.is_numeric(column) else _text_as_dates
        yield [column], read(table, column)
    parts = {p: c for p in ("year", "month", "day") if (c := _numbers_named(table, p))}
    if "month" in parts and parts.get("year") in columns:
        frame = pd.DataFrame({"day": 1} | {part: table.numbers(c) for part, c in parts.items()})
        seconds = _seconds(pd.to_datetime(frame, errors="coerce"))
        yield list(parts.values()), [seconds] if np.isfinite(seconds).mean() >= MOSTLY else []


def _numbers_named(table: Table, name: str) -> str | None:
    column = vocabulary.find_by_name(table.columns, [name])
    return column if column and table.is_numeric(column) else None


def _numbers_as_dates(table: Table, column: str) -> list[np.ndarray]:
    numbers = table.numbers(column)
    size = np.nanmedian(numbers)
    if 19_000_000 < size < 21_000_000:
        digits = table.cells[column].str.slice(0, 8)
        return [_seconds(pd.to_datetime(digits, format="%Y%m%d", errors="coerce"))]
    if 20_000 < size < 80_000 and vocabulary.mentions(column, vocabulary.DATE_WORDS):
        # A spreadsheet counts days, and 1970 starts on its day 25,569.
        return [np.round((numbers - 25_569) * 86_400)]
    # Seconds since 1970, or thousandths, millionths or billionths of a second.
    return [numbers / 1000**k for k in range(4) if 3e8 < size / 1000**k < 5e9]


def _text_as_dates(table: Table, column: str) -> list[np.ndarray]:
    codes, distinct = pd.factorize(table.cells[column])
    text = pd.Series(distinct)
    text = text.where(text.str.contains("[0-9]"))
    for pattern, usual in _RESPELLINGS.items():
        if table.sample[column].str.count(pattern).any():
            text = text.str.replace(pattern, usual, regex=True)
    readings = [_parse(text, order)[codes] for order in _orders(text, table.reading.dates)]
    n_filled = text.notna().to_numpy()[codes].sum()
    return [each for each in readings if np.isfinite(each).sum() >= MOSTLY * n_filled > 0]


def _orders(text: pd.Series, chosen: str | None) -> list[bool]:
    """Whether the day comes before the month. Both answers, if nothing settles it."""
    parts = text.str.slice(0, 10).drop_duplicates().str.extract(_DAY_AND_MONTH).dropna()
    is_day_first, is_month_first = (bool((parts[n].astype(int) > 12).any()) for n in (0, 2))
    if parts.empty or is_day_first != is_month_first:
        return [is_day_first]
    if chosen:
        return [chosen == "day-first"]
    return [True] if (parts[1] == ".").all() else [True, False]


def _most_even(readings: list[np.ndarray]) -> list[np.ndarray]:
    """In a regular series, the wrong order of day and month leaves long gaps."""
    if len(readings) == 1:
        return readings
    steps = [np.diff(np.unique(each[~np.isnan(each)])) for each in readings]
    if min(map(len, steps)) < _ENOUGH_STEPS:
        return readings
    gaps = [each.max() / np.median(each) for each in steps]
    return [r for r, gap in zip(readings, gaps, strict=True) if gap < _FAR_MORE_EVEN * min(gaps)]


def _parse(text: pd.Series, is_day_first: bool) -> np.ndarray:
    def seconds(cells: pd.Series, form: str | None) -> np.ndarray:
        with warnings.catch_warnings(action="ignore"):
            return _seconds(
                pd.to_datetime(cells, errors="coerce", utc=True, dayfirst=is_day_first, format=form)
            )

    values: np.ndarray = np.full(len(text), np.nan)
    # One format is far faster, so only the cells that depart from it are read one by one.
    for form in (None, "ISO8601", "%b-%y", "mixed"):
        if (odd := np.isnan(values) & text.notna().to_numpy()).any():
            values[odd] = seconds(text[odd], form)
    return values


def _clock_seconds(table: Table, column: str) -> np.ndarray:
    if table.is_numeric(column) and not table.sample[column].str.fullmatch(r"\d+\.[0-5]\d").all():
        return np.asarray(3600 * table.numbers(column))
    codes, distinct = pd.factorize(table.cells[column])
    parts = pd.Series(distinct).str.extract(_CLOCK)
    hours, minutes, seconds = parts[[0, 1, 2]].astype("Float64").to_numpy(float, na_value=np.nan).T
    half = parts[3].fillna("").str.lower().to_numpy(object)
    hours = np.where(half == "", hours, hours % 12 + 12 * (half == "p"))
    return np.asarray(3600 * hours + 60 * np.nan_to_num(minutes) + np.nan_to_num(seconds))[codes]


def _seconds(times: pd.Series) -> np.ndarray:
    """A date such as 0001-01-01 or 9999-12-31 stands for none."""
    times = times.dt.tz_localize(None).where(times.dt.year.between(1678, 2261))
    return np.asarray((times - pd.Timestamp(0)).dt.total_seconds(), dtype=float)
