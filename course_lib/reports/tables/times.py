"""Dates and times, read to put rows in order and to find their seasons."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.old_roles import is_date
from course_lib.reports.tables.table import Table

_DAY_AND_MONTH = r"^(\d\d?)([-/.])(\d\d?)[-/.]\d\d"
_CLOCK = r"\d\d?:\d\d"
_ZONE = r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$"
_EPOCH = pd.Timestamp(0)


@dataclass(frozen=True)
class Timeline:
    """Each row's time, or NaN. With a calendar, it is seconds since 1970 by the local clock."""

    columns: list[str]
    values: np.ndarray
    has_calendar: bool


def read_timeline(table: Table, columns: list[str]) -> Timeline | None:
    """The time that these columns give: a date, perhaps with a clock beside it, or a counter."""
    clocks = [c for c in columns if table.sample[c].str.match(_CLOCK).mean() >= 0.5]
    others = [c for c in columns if c not in clocks]
    others.sort(key=lambda c: vocabulary.find_by_name([c], vocabulary.TIME) is None)
    for column in others:
        if (seconds := _calendar_seconds(table, column)) is not None:
            if clocks and not np.nansum(seconds % 86_400):
                seconds = seconds + np.nan_to_num(_clock_seconds(table, clocks[0]))
                return Timeline([column, clocks[0]], seconds, True)
            return Timeline([column], seconds, True)
    named = {
        p: vocabulary.find_by_name(table.columns, [p]) for p in ("year", "month", "day", "hour")
    }
    parts = {part: c for part, c in named.items() if c is not None and table.is_numeric(c)}
    if {"year", "month"} <= parts.keys() and parts["year"] in columns:
        frame = pd.DataFrame({"day": 1} | {part: table.numbers(c) for part, c in parts.items()})
        seconds = _seconds(pd.to_datetime(frame, errors="coerce"))
        if np.isfinite(seconds).mean() >= MOSTLY:
            return Timeline(list(parts.values()), seconds, True)
    for column in [*filter(table.is_numeric, others), *clocks]:
        counts = _clock_seconds(table, column) if column in clocks else table.numbers(column)
        return Timeline([column], counts, False)
    return None


def _calendar_seconds(table: Table, column: str) -> np.ndarray | None:
    if table.is_numeric(column):
        numbers = table.numbers(column)
        size = np.nanmedian(numbers)
        if 19_000_000 < size < 21_000_000:
            digits = table.cells[column].str.slice(0, 8)
            return _seconds(pd.to_datetime(digits, format="%Y%m%d", errors="coerce"))
        # Seconds since 1970, or thousandths, millionths or billionths of a second.
        return next((numbers / 1000**k for k in range(4) if 3e8 < size / 1000**k < 5e9), None)
    codes, distinct = pd.factorize(table.cells[column])
    text = pd.Series(distinct)
    if table.sample[column].str.contains(r":.*[Z+\-CT]", regex=True).any():
        text = text.str.replace(_ZONE, r"\1", regex=True)
    if table.sample[column].str.match(_DAY_AND_MONTH).any():
        readings = [_seconds(_dates(text, is_day_first)) for is_day_first in _orders(text)]
    else:
        readings = [_seconds(_dates(text, False))]
    # Where day and month could be swapped, the wrong way round leaves long gaps.
    seconds = min(readings, key=lambda s: np.diff(np.sort(s[~np.isnan(s)])).max(initial=0))[codes]
    n_filled = (table.cells[column] != "").sum()
    is_read = np.isfinite(seconds).sum() >= MOSTLY * n_filled > 0
    return np.asarray(seconds) if is_read else None


def _clock_seconds(table: Table, column: str) -> np.ndarray:
    codes, distinct = pd.factorize(table.cells[column])
    return np.asarray(_seconds(_dates("1970-01-01 " + pd.Series(distinct), False))[codes])


def _seconds(times: pd.Series) -> np.ndarray:
    return np.asarray((times.dt.tz_localize(None) - _EPOCH).dt.total_seconds(), dtype=float)


def read_times(table: Table, columns: list[str], lines: pd.Index) -> pd.DataFrame:
    """Those of `columns` that can be read as times, on these lines. Dates come before clocks."""

    def precedence(column: str) -> tuple[bool, bool]:
        is_clock = table.sample[column].str.match(r"\d\d?:\d\d").any()
        return bool(is_clock), vocabulary.find_by_name([column], vocabulary.TIME) is None

    dates = sorted((column for column in columns if is_date(table, column)), key=precedence)
    times = {column: _parsed(table, column, lines) for column in dates}
    return pd.DataFrame({name: t for name, t in times.items() if t is not None}, index=lines)


def _parsed(table: Table, column: str, lines: pd.Index) -> pd.Series | None:
    text = table.cells.loc[lines, column]
    if table.is_numeric(column):
        return pd.Series(pd.to_numeric(text.str.replace(",", ".").astype(object), errors="coerce"))
    is_day_first, *others = _orders(pd.concat([table.sample[column], text]))
    if others:
        return None
    times = _dates(text, is_day_first)
    return times if times.notna().sum() >= MOSTLY * text.str.contains("[0-9]").sum() else None


def _orders(text: pd.Series) -> list[bool]:
    """Whether the day comes before the month. Both answers, if the dates do not settle it."""
    dates = text.str.slice(0, 10).drop_duplicates()
    parts = dates.str.extract(_DAY_AND_MONTH).dropna()
    is_month_first = bool((parts[2].astype(int) > 12).any())
    is_day_first = bool(((parts[0].astype(int) > 12) | (parts[1] == ".")).any())
    return [True, False] if len(parts) and is_day_first == is_month_first else [is_day_first]


def _dates(text: pd.Series, is_day_first: bool) -> pd.Series:
    text = text.str.replace("[年月]", "-", regex=True).str.replace("日", "")
    text = text.where(text.str.contains("[0-9]"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        times = pd.to_datetime(text, errors="coerce", utc=True, dayfirst=is_day_first)
        # One format is far faster, so only the cells that depart from it are read one by one.
        if (odd := times.isna() & text.notna()).any():
            rest = pd.to_datetime(
                text[odd], errors="coerce", utc=True, dayfirst=is_day_first, format="mixed"
            )
            times = pd.concat([times[~odd], rest]).reindex(text.index)
    return pd.Series(times)
