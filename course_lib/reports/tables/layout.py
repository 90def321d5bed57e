"""Find the table in a grid: under any title, above any total, and with or without a header."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.tables import row_rules
from course_lib.reports.tables.row_rules import TOP_ROWS, Row, describe_rows

_RUN_OF_DATA = 3
_MAX_FOOT_ROWS = 5


@dataclass(frozen=True)
class TableParts:
    """The rows of data, the header's cells if there is one, and what was passed over."""

    body: pd.DataFrame
    header: pd.Series | None
    passed_over: dict[str, int]


def find_parts(cells: pd.DataFrame, name: str, header_line: int | None) -> TableParts:
    """`header_line` overrides the search for the header. 0 means that there is none."""
    cells = cells[(cells.fillna("") != "").any(axis=1)]
    if cells.empty:
        raise CourseError(f"{name} is empty.")
    top = describe_rows(cells, cells.head(TOP_ROWS))
    if header_line and header_line not in cells.index:
        raise CourseError(f"Line {header_line} of {name} is empty, so it cannot be the header.")
    if header_line is None:
        row = _header_row(top)
    else:
        row = int(cells.index.searchsorted(header_line)) if header_line else None
    passed_over = {}
    if row is None:
        is_title = [header_line is None and row_rules.is_title(each) for each in top]
        start = passed_over["above the table"] = int(np.argmin(is_title))
    else:
        below = row + 1
        has_units = below + 1 < len(top) and row_rules.is_units(*top[row : below + 2])
        passed_over |= {"above the header": row, "of units": int(has_units)}
        start = below + has_units
    header, body = None if row is None else cells.iloc[row], cells.iloc[start:]
    if header is not None:
        is_repeat = (body.fillna("") == header.fillna("")).all(axis=1)
        body, passed_over["repeating the header"] = body[~is_repeat], int(is_repeat.sum())
    if body.empty:
        raise CourseError(f"{name} has a header and no rows.")
    n_foot = passed_over["of summaries or notes at the foot"] = _count_foot_rows(body)
    body = body.iloc[: len(body) - n_foot]
    header = _aligned(header, body, name)
    return TableParts(body, header, {why: count for why, count in passed_over.items() if count})


def _header_row(top: list[Row]) -> int | None:
    """The position of the likeliest header. The search ends where the data has clearly begun."""
    candidates, n_data_rows, rows_needed = [], 0, _RUN_OF_DATA
    for position, row in enumerate(top):
        is_complete = len(row.filled) >= row.usual_width
        if row_rules.could_be_header(row, top):
            candidates.append(position)
            n_data_rows, rows_needed = 0, 1 if is_complete else rows_needed
        else:
            n_data_rows = n_data_rows + 1 if is_complete else 0
        if n_data_rows >= rows_needed:
            break

    def merit(position: int) -> tuple[int, ...]:
        row = top[position]
        # An export's details lie above an empty line, so a row below one is likelier.
        # Units lie below the header, so the higher row wins a tie.
        gaps_above = row.line - position
        is_sentence = row_rules.is_split_sentence(row)
        return row.n_known_names, not is_sentence, len(set(row.filled)), gaps_above, -position

    return max(candidates, key=merit, default=None)


def _count_foot_rows(body: pd.DataFrame) -> int:
    foot = describe_rows(body, body.tail(min(_MAX_FOOT_ROWS, len(body) - 1)))
    line_above, count = body.index[-len(foot) - 1], 0
    for position, row in reversed(list(enumerate(foot, start=1))):
        # A label that the table also uses elsewhere is data.
        is_total = row_rules.is_summary(row, foot) and (body == row.filled[0]).sum().sum() == 1
        is_after_gap = row.line - line_above > position
        if not (is_total or row_rules.is_footnote(row, is_after_gap=is_after_gap)):
            break
        count += 1
    return count


def _aligned(header: pd.Series | None, body: pd.DataFrame, name: str) -> pd.Series | None:
    """The header over its columns. A line with a field too many is refused, not shifted."""
    fields = body.notna().sum(axis=1)
    usual = int(fields.mode().iloc[0])
    named = usual if header is None else int(header.notna().sum())
    too_long = (body.iloc[:, named:].fillna("") != "").any(axis=1)
    if header is not None and too_long.all() and usual == named + 1 > 2:
        # R leaves out the name of its column of row names.
        return header.shift(1)
    if too_long.any():
        line = int(body.index[too_long][0])
        raise CourseError(
            f"Line {line} of {name} has {fields[line]} fields where {named} are expected: "
            "put quotes round any value that holds the separator, or name the right --separator."
        )
    return header
