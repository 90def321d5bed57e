"""The second file, of rows that are known to be normal, matched to the columns of the first."""

from dataclasses import replace

import numpy as np

from course_lib.errors import CourseError
from course_lib.reports.anomalies.columns import same_column
from course_lib.reports.anomalies.labels import label_column, read_labels
from course_lib.reports.tables import Roles, Table
from course_lib.reports.tables.quantities import conversion
from course_lib.reports.tables.times import Timeline, read_timeline


def named_alike(normal: Table, table: Table, names: list[str]) -> Table:
    """If either file has no header, the columns match by place: all of them, or just `names`."""
    if table.has_header and normal.has_header:
        return normal
    for ours in (table.columns, names):
        if len(ours) == len(normal.columns):
            return replace(normal, cells=normal.cells.set_axis(ours, axis=1))
    raise CourseError(
        f"{table.name} and {normal.name} have different numbers of columns, "
        "so both need a header that names them."
    )


def required_column(normal: Table, name: str, option: str) -> str:
    if (match := same_column(normal, name)) is None:
        raise CourseError(f"{normal.name} has no column for {name}: add it, or give {option}.")
    return match


def normal_numbers(normal: Table, table: Table, name: str) -> np.ndarray:
    """A measurement, in the units of the first file."""
    theirs = required_column(normal, name, "--ignore")
    values = normal.numbers(theirs)
    if theirs not in normal.units or name not in table.units:
        return values
    if (factor := conversion(normal.units[theirs], table.units[name])) is None:
        raise CourseError(
            f"{name} is in {table.units[name]} in {table.name}, but in {normal.units[theirs]} in "
            f"{normal.name}: use one unit in both."
        )
    return np.asarray(values * factor)


def known_anomalies(normal: Table, label: str | None, anomaly_value: str | None) -> np.ndarray:
    column = (label and same_column(normal, label)) or label_column(Roles(normal), None)
    return read_labels(normal, column, anomaly_value, is_required=False)[0].anomalous


def normal_times(normal: Table, times: Timeline) -> np.ndarray:
    """Its rows' times, or NaN if it has none of the same kind."""
    columns = [match for name in times.columns if (match := same_column(normal, name))]
    theirs = read_timeline(normal, columns)
    if theirs is None or theirs.has_calendar != times.has_calendar:
        return np.full(len(normal.cells), np.nan)
    theirs.require_settled(np.nan_to_num)
    return theirs.values
