"""Say why each flagged row is unusual."""

import math
from dataclasses import dataclass

import numpy as np

from course_lib.reports.anomalies.analyse import BLOCK_CELLS, Scoring
from course_lib.reports.anomalies.context import SAMPLE_ROWS, Context
from course_lib.reports.anomalies.read import Measurements
from course_lib.reports.sampling import evenly_spaced
from course_lib.text import listed

_MIN_SHARE_OF_BLAME = 0.15
_ODD_Z = 2
_REMARKS = {
    "frozen": "and stays exactly the same for far longer than usual",
    "code": 'probably a code for "no reading"',
    "jump": "far from the readings just before and after it",
}


@dataclass(frozen=True)
class UsualRange:
    """A column's median, and the range that holds 9 in 10 of its normal values."""

    low: float
    typical: float
    high: float

    def show(self, value: float, digits: int = 3) -> str:
        """`value`, rounded so as to show the width of the range to so many digits."""
        if self.high > self.low:
            value = round(value, max(digits - 1 - math.floor(math.log10(self.high - self.low)), 0))
        return f"{value + 0.0:.12g}"

    def __str__(self) -> str:
        low, high = self.show(self.low), self.show(self.high)
        return f"typically {self.show(self.typical)}" + f", mostly {low} to {high}" * (low != high)


@dataclass(frozen=True)
class FlagReasons:
    """`text` and `columns` are keyed by a flagged row's position. The main reason comes first."""

    usual: list[UsualRange]
    text: dict[int, str]
    columns: dict[int, list[int]]


def find_reasons(data: Measurements, context: Context, scoring: Scoring) -> FlagReasons:
    usual = _usual_ranges(data, scoring)
    ranges = [str(column) for column in usual]

    def remark(row: int, j: int, direction: str) -> str:
        column = context.columns[j]
        is_odd_alone = column.z[row] * (1 if direction == "high" else -1) >= _ODD_Z
        how = f"{direction} for the rest of this row" if len(usual) > 1 else "where few rows lie"
        if not column.parts:
            return f"{f'unusually {direction}' if is_odd_alone else how} ({ranges[j]})"
        due = f"about {usual[j].show(float(column.expected[row]), 2)} was expected"
        return f"where {due}" if is_odd_alone or len(usual) == 1 else how

    text, columns = {}, {}
    for row, blamed in _blame(context, scoring).items():
        clauses = [
            f"{data.names[j]} is {data.values[row, j]:.12g}, "
            + (_REMARKS.get(how) or remark(row, j, how))
            for j, how in blamed.items()
        ]
        if empty := [data.names[j] for j in np.flatnonzero(np.isnan(data.values[row]))]:
            clauses.append(f"no value for {listed(empty, most=2)}")
        text[row], columns[row] = "; ".join(clauses) or "no single value stands out", list(blamed)
    return FlagReasons(usual, text, columns)


def _blame(context: Context, scoring: Scoring) -> dict[int, dict[int, str]]:
    """For each flagged row, up to three columns with "high", "low" or a key of `_REMARKS`."""
    blame: dict[int, dict[int, str]] = {row: {} for row in scoring.oddest.tolist()}
    for finding in scoring.findings:
        if (j := finding.column) is not None and finding.kind != "routine":
            for row in finding.rows[scoring.flagged[finding.rows]].tolist():
                direction = "high" if context.values[row, j] > 0 else "low"
                if finding.kind != "far" or blame[row].get(j) != "frozen":
                    blame[row][j] = direction if finding.kind == "far" else finding.kind
    for row, blamed in blame.items():
        blame[row] = dict(sorted(blamed.items(), key=lambda b: -abs(context.values[row, b[0]]))[:3])
    rest = np.array([row for row, blamed in blame.items() if not blamed], dtype=int)
    step = BLOCK_CELLS // len(context.columns)
    for start in range(0, len(rest), step):
        rows = rest[start : start + step]
        table = scoring.detector.explain(context.values[rows])
        table = table[(table["share"] >= _MIN_SHARE_OF_BLAME) | ~table["row"].duplicated()]
        fields = (table[name].tolist() for name in ("feature", "direction"))
        for row, j, direction in zip(rows[table["row"]].tolist(), *fields, strict=True):
            blame[row][j] = direction
    return blame


def _usual_ranges(data: Measurements, scoring: Scoring) -> list[UsualRange]:
    ranges = []
    for column in (data.values if data.normal_values is None else data.normal_values).T:
        present = column[~np.isnan(column) & (data.normal_values is not None or ~scoring.flagged)]
        sample = present[evenly_spaced(len(present), SAMPLE_ROWS)] if len(present) else [0.0]
        ranges.append(UsualRange(*np.quantile(sample, [0.05, 0.5, 0.95]).tolist()))
    return ranges
