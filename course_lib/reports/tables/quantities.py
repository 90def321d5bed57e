"""Numbers with units, such as 120 ms and 3.5 kg, and durations, such as 1:05:00."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import numbers, vocabulary

_NUMBER_AND_UNIT = r"^([-+−]?[.,]?\d(?:[\d.,' ]*\d)?) ?((?:[^\W\d]|°)[^\s\d]{0,11}[23]?)?$"
_CLOCK = r"^(?:(\d+) days?,? )?(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$"
_SPELLED = r"^(?:(\d+) ?d ?)?(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(?:(\d+(?:[.,]\d+)?) ?s)?$"
_SECONDS_IN = np.array([86_400, 3600, 60, 1])
_TIME_OF_DAY = r"(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?"

# For each kind of quantity, the size of each unit. Spellings with one size share a key.
_KINDS: dict[str, dict[str, float]] = {
    "time": {
        "ns": 1e-9,
        "us µs μs": 1e-6,
        "ms msec": 1e-3,
        "s sec secs second seconds": 1,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86_400,
    },
    "mass": {"mg": 1e-3, "g": 1, "kg kgs": 1e3, "t": 1e6, "oz": 28.349523125, "lb lbs": 453.59237},
    "length": {"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "in": 0.0254, "ft": 0.3048},
    "volume": {"ml": 1e-3, "cl": 0.01, "l": 1},
    "size": {"B bytes": 1}
    | {f"{prefix}B": 1000.0**power for power, prefix in enumerate("KMGT", start=1)}
    | {f"{prefix}iB": 1024.0**power for power, prefix in enumerate("KMGT", start=1)},
    "pressure": {"Pa": 1, "hPa mbar": 100, "kPa": 1e3, "bar": 1e5, "MPa": 1e6, "psi": 6894.757},
    "speed": {"m/s": 1, "km/h kph": 1 / 3.6, "mph": 0.44704},
} | {
    unit: {f"m{unit}": 1e-3, unit: 1, f"k{unit}": 1e3, f"M{unit}": 1e6, f"G{unit}": 1e9}
    for unit in ("W", "Wh", "V", "A", "Hz", "bps")
}
_UNITS = {
    name: (kind, size)
    for kind, sizes in _KINDS.items()
    for names, size in sizes.items()
    for name in names.split()
}


class Quantities(NamedTuple):
    """`values` are in `unit`: NaN where blank, and infinite where a cell cannot be converted."""

    values: np.ndarray
    unit: str
    form: str
    """What each cell must be, such as "a number in kg"."""


def are_quantities(name: str, values: pd.Series) -> bool:
    """Whether `values`, none of them blank, are durations or mostly numbers with a unit."""
    if not len(values) or values.str.match(r"[-+−.,]?\d").mean() < MOSTLY:
        return False
    if _are_durations(values):
        return vocabulary.mentions(name, vocabulary.DURATION_WORDS) or not are_clocks(values)
    units = values.str.extract(_NUMBER_AND_UNIT)[1].dropna()
    if len(units) + numbers.looks_numeric(values).sum() < MOSTLY * len(values) or units.empty:
        return False
    # Codes such as 12A, 12B and 3rd have several endings, none of them set off by a space.
    is_spaced = values[units.index].str.contains(r"\d [^\d]").mean() >= MOSTLY
    kinds = units.map(lambda unit: _kind_and_size(unit)[0])
    kind = kinds.mode().iloc[0]
    return bool((kinds == kind).mean() >= MOSTLY and (is_spaced or kind in _KINDS or "°" in kind))


def are_clocks(values: pd.Series) -> bool:
    """Whether cells such as 1:05 could be times of day as well as durations."""
    clocks = values[values.str.match(_CLOCK)]
    return len(clocks) >= MOSTLY * len(values) > 0 and all(clocks.str.fullmatch(_TIME_OF_DAY))


def amounts_of(text: pd.Series) -> pd.Series:
    """The cells without their units."""
    return text.str.extract(_NUMBER_AND_UNIT)[0].fillna(text)


def parse(text: pd.Series, mark: str) -> Quantities:
    """Convert every cell to the commonest unit, or to seconds."""
    if _are_durations(text[~numbers.is_blank(text)]):
        return _durations(text)
    values = numbers.parse(amounts_of(text), mark)
    units = text.str.extract(_NUMBER_AND_UNIT)[1].fillna("")
    found = units[units != ""].value_counts().index.tolist()
    kind, size = _kind_and_size(found[0])
    factors = {u: s / size for u in found for k, s in [_kind_and_size(u)] if k == kind}
    # A bare number is in the column's unit only if the column has just one.
    if set(factors.values()) == {1}:
        factors[""] = 1
    factor = units.map(factors).to_numpy(float, na_value=np.nan)
    is_settled = np.isnan(values) | ((values == 0) & (units == "").to_numpy(bool))
    scaled = np.where(np.isnan(factor), np.inf, values * factor)
    return Quantities(np.where(is_settled, values, scaled), found[0], f"a number in {found[0]}")


def conversion(unit: str, wanted: str) -> float | None:
    """How many of the `wanted` unit make one `unit`. None if they measure different things."""
    (kind, size), (wanted_kind, wanted_size) = _kind_and_size(unit), _kind_and_size(wanted)
    return size / wanted_size if kind == wanted_kind else None


def _kind_and_size(unit: str) -> tuple[str, float]:
    """Case is ignored unless it matters, as in mW and MW. An unknown unit is its own kind."""
    if unit in _UNITS:
        return _UNITS[unit]
    alike = {known for name, known in _UNITS.items() if name.casefold() == unit.casefold()}
    # Mb are bits and 5M is five million, so neither is taken for another case.
    is_safe = len(alike) == 1 and not re.fullmatch("[KMGT]b|[MGTSD]|[abw]", unit)
    return alike.pop() if is_safe else (f"in {unit.casefold().removesuffix('s')}", 1.0)


def _are_durations(values: pd.Series) -> bool:
    is_clock, is_spelled = values.str.match(_CLOCK), values.str.match(_SPELLED)
    has_parts = is_clock | (is_spelled & values.str.contains(r"[a-z] ?\d"))
    return bool(has_parts.any() and (is_clock | is_spelled).mean() >= MOSTLY)


def _durations(text: pd.Series) -> Quantities:
    """1:05 is 65, of minutes or of seconds. Only the other cells can show which."""
    parts = text.str.extract(_CLOCK).fillna(text.str.extract(_SPELLED))
    amounts = parts.apply(lambda part: part.str.replace(",", ".")).astype("Float64")
    values = amounts.to_numpy(float, na_value=0.0) @ _SECONDS_IN
    is_read = parts.notna().any(axis=1).to_numpy(bool)
    is_short = text.str.fullmatch(r"\d+:\d\d").to_numpy(bool)
    is_full = is_read & ~is_short
    values = np.where(is_read, values, np.where(numbers.is_blank(text), np.nan, np.inf))
    if not is_full.any():
        return Quantities(values, "minutes or seconds", "a duration, where 1:05 is 65")
    # Beside 1:02:11, 59:30 is under an hour: read as hours, it would dwarf every full duration.
    if 60 * values[is_short].max(initial=0) < 10 * max(values[is_full].max(), 3600):
        values[is_short & (values > 0)] = np.inf
    return Quantities(values, "s", "a duration with hours, minutes and seconds, such as 0:01:05")
