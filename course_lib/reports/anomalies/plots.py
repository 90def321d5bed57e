"""The report's charts. Each has a bounded number of points, however long the file."""

from collections import Counter

import numpy as np

from course_lib.reports.anomalies.analyse import Scoring
from course_lib.reports.anomalies.context import Context
from course_lib.reports.anomalies.read import Measurements
from course_lib.reports.anomalies.reasons import FlagReasons
from course_lib.reports.charts import Chart, number_axis, time_axis
from course_lib.reports.labels import label
from course_lib.reports.sampling import evenly_spaced, random_sample

_MOST_POINTS = 4000
_NUMBERED = 8
_RANGES_SHOWN = 4
_MOST_TIME_PLOTS = 3


def plot_rows(data: Measurements, scoring: Scoring, reasons: FlagReasons) -> Chart:
    """The rows by the two most blamed columns. With one column, the other axis is the row."""
    mentions = Counter(j for columns in reasons.columns.values() for j in columns)
    present = ~np.isnan(data.values)
    filled = present.any(axis=0)
    j, *others = sorted(range(len(data.names)), key=lambda j: (-mentions[j], not filled[j]))
    x, name = np.arange(1.0, len(present) + 1), "row"
    if (k := next((k for k in others if (present[:, j] & present[:, k]).any()), None)) is not None:
        x, name = data.values[:, k], data.names[k]
    shown_x, shown_y = _clipped(x, scoring.flagged), _clipped(data.values[:, j], scoring.flagged)
    chart = Chart(number_axis(label(name), shown_x), number_axis(label(data.names[j]), shown_y))
    return _scatter(
        chart, shown_x, shown_y, (shown_x != x) | (shown_y != data.values[:, j]), scoring
    )


def plot_times(
    data: Measurements, context: Context, scoring: Scoring, reasons: FlagReasons
) -> list[Chart]:
    """Over time, each of the few columns and groups that hold the oddest rows."""
    if data.times is None:
        return []
    times = data.times.values[: len(data.values)]
    codes = np.zeros(len(times), dtype=int) if data.groups is None else data.groups.codes
    series = dict.fromkeys((js[0], codes[row]) for row, js in reasons.columns.items() if js)
    charts = []
    for j, code in list(series)[:_MOST_TIME_PLOTS] or [(data.file_order[0], codes[0])]:
        is_drawn = (codes[: len(times)] == code) & ~np.isnan(times + data.values[:, j])
        if not is_drawn.any():
            continue
        x, values = (np.where(is_drawn, v, np.nan) for v in (times, data.values[:, j]))
        y = _clipped(values, scoring.flagged)
        rows = data.order[is_drawn[data.order]]
        rows = rows[evenly_spaced(len(rows), _MOST_POINTS // 2)]
        due = context.columns[j].expected[rows] if context.columns[j].parts else np.empty(0)
        name = label(data.names[j])
        name += f", for {label(data.groups.names[code])}" if data.groups else ""
        axis = time_axis if data.times.has_calendar else number_axis
        chart = Chart(axis(label(data.times.columns[0]), x), number_axis(name, np.append(y, due)))
        if len(due):
            chart.layers["expected"] = "M" + " ".join(chart.points(x[rows], due))
        charts.append(_scatter(chart, x, y, y != values, scoring))
    return charts


def _clipped(values: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """Move extreme flagged values to the edge of the plot, so that the rest stay visible."""
    plain = values[~flagged & ~np.isnan(values)]
    if not len(plain) or not (reach := _RANGES_SHOWN * np.ptp(plain)):
        return values
    return np.asarray(np.clip(values, plain.min() - reach, plain.max() + reach))


def _scatter(
    chart: Chart, x: np.ndarray, y: np.ndarray, moved: np.ndarray, scoring: Scoring
) -> Chart:
    visible = ~np.isnan(x) & ~np.isnan(y)
    oddest = scoring.oddest[visible[scoring.oddest]]
    plain = random_sample(np.flatnonzero(visible & ~scoring.flagged), _MOST_POINTS)
    flagged = np.union1d(oddest[:100], random_sample(oddest, _MOST_POINTS))
    dots = {
        name: chart.dots(x[rows], y[rows])
        for name, rows in (
            ("not flagged", plain),
            ("flagged", flagged[~moved[flagged]]),
            ("flagged, off the scale", flagged[moved[flagged]]),
        )
    }
    # A later layer is drawn on top, and the flagged rows come last.
    layers = {"not flagged": ""} | chart.layers | dots
    chart.layers = {name: path for name, path in layers.items() if path}
    for row in oddest[:_NUMBERED].tolist():
        left, top = chart.across.place(x[row]), 100 - chart.up.place(y[row])
        if all(abs(left - a) > 40 or abs(top - b) > 7 for a, b, _ in chart.numbers):
            chart.numbers.append((round(float(left), 1), round(float(top), 1), row + 1))
    return chart
