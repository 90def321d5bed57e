"""Charts as points and labels, which templates/chart.html draws.

The browser lays them out, so their text has the same size on a phone as on a desk. An axis has few
ticks, so that they fit a phone.
"""

import math
from dataclasses import dataclass, field

import numpy as np

_MARGIN = 0.06
_MOST_TICKS = 5
# NumPy's code for a unit of time, and the numbers of it that make a round step.
_TIME_STEPS = {
    "s": (1, 5, 15, 30),
    "m": (1, 2, 5, 15, 30),
    "h": (1, 2, 3, 6, 12),
    "D": (1, 2, 4, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 1000, 10_000),
}


@dataclass
class Axis:
    """`ticks` has the text at each place, which is a percentage of the axis."""

    name: str
    low: float
    high: float
    ticks: dict[float, str] = field(default_factory=dict)

    def place(self, values: np.ndarray | float) -> np.ndarray:
        return np.asarray(100 * (values - self.low) / (self.high - self.low))

    def mark(self, value: float, text: str) -> None:
        if self.low <= value <= self.high:
            self.ticks[round(float(self.place(value)), 1)] = text


@dataclass
class Chart:
    """Places are percentages from the top left corner. `layers` has an SVG path for each kind."""

    across: Axis
    up: Axis
    layers: dict[str, str] = field(default_factory=dict)
    numbers: list[tuple[float, float, int]] = field(default_factory=list)

    def points(self, x: np.ndarray, y: np.ndarray) -> list[str]:
        places = zip(self.across.place(x).tolist(), self.up.place(y).tolist(), strict=True)
        return [f"{left:.1f} {100 - height:.1f}" for left, height in places]

    def dots(self, x: np.ndarray, y: np.ndarray) -> str:
        return "".join(f"M{point}h0" for point in dict.fromkeys(self.points(x, y)))


def number_axis(name: str, values: np.ndarray) -> Axis:
    axis = plain_axis(name, values)
    least = (axis.high - axis.low) / _MOST_TICKS
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= least)
    divisor, suffix = (1e9, "bn") if step >= 1e8 else (1e6, "m") if step >= 1e5 else (1, "")
    for count in range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1):
        tick = count * step
        axis.mark(tick, f"{tick / divisor:,.10g}{suffix}" if 0 < abs(tick) < 1e15 else f"{tick:g}")
    return axis


def time_axis(name: str, seconds: np.ndarray) -> Axis:
    axis = plain_axis(name, seconds)
    ends = np.array([axis.low, axis.high]).astype("datetime64[s]")
    unit, counts = next(
        (unit, counts)
        for unit, steps in _TIME_STEPS.items()
        for first, last in [ends.astype(f"datetime64[{unit}]").astype(np.int64).tolist()]
        for step in steps
        if len(counts := range(first - first % step + step, last + 1, step)) < _MOST_TICKS
    )
    for count in counts:
        tick = np.array(count).astype(f"datetime64[{unit}]").astype("datetime64[s]")
        # The part of "2025-06-29T14:05:00" that changes from one tick to the next.
        start, stop = {"s": (11, 19), "D": (0, 10), "M": (0, 7), "Y": (0, 4)}.get(unit, (11, 16))
        axis.mark(float(tick.astype(np.int64)), str(tick)[start:stop])
    if unit in "smh":
        axis.name += f", from {str(np.datetime64(int(np.nanmin(seconds)), 's'))[:10]}"
    return axis


def plain_axis(name: str, values: np.ndarray) -> Axis:
    present = values[~np.isnan(values)]
    low, high = (float(present.min()), float(present.max())) if len(present) else (0, 0)
    margin = (
        max(_MARGIN * (high - low), 1e-9 * abs(high)) if high > low else max(abs(high) / 1e6, 1)
    )
    return Axis(name, low - margin, high + margin)
