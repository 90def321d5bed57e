"""Which ratings are real opinions, and which of a user's repeated ratings counts."""

import re

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.recommend.estimator.scale import (
    Scale,
    is_on_scale,
    named_values,
    scale_without_strays,
)
from course_lib.reports.purchases.values import could_be_quantities, could_be_ratings
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import Kind, Roles, Table, is_none
from course_lib.reports.tables.times import read_timeline
from course_lib.text import counted

PAIR = ["user", "item"]
_END = r"\s*(-?\d+(?:\.\d+)?)\s*"
_FULL_GRID = 0.95


def matrix_rows(
    roles: Roles, rows: pd.DataFrame, rating: str | None, given: str | None
) -> pd.DataFrame:
    """A matrix's cells as ratings or as purchases. No name says which, so a scale is asked of."""
    cells = rows["amount"].to_numpy()
    is_used = is_on_scale(cells, parse_scale(given) if given else scale_without_strays(cells))
    if given:
        return rows[is_used].rename(columns={"amount": "rating"})
    # Where no other mark stands for "not chosen", 0 does.
    if is_used.sum() > MOSTLY * rows["user"].nunique() * rows["item"].nunique():
        is_used &= cells != 0
    if not is_none(rating) and could_be_ratings(used := cells[is_used]):
        answers = [
            ("The cells are ratings", ["--scale", f"{used.min():g},{used.max():g}"]),
            ("The cells are quantities", ["--rating", "none"]),
        ]
        (meaning, proposal), other = answers[:: -1 if could_be_quantities(used) else 1]
        roles.doubt(f"{meaning}, it seems, but no name says so.", proposal, dict([other]))
    is_used &= cells > 0
    return rows[is_used]


def real_ratings(
    roles: Roles, rows: pd.DataFrame, given: str | None, notes: list[str]
) -> tuple[pd.DataFrame, Scale | None]:
    """The rows that matter, and the scale if it was given or some ratings lie off it."""
    values = rows["rating"].to_numpy()
    scale = parse_scale(given) if given else scale_without_strays(values)
    is_real = is_on_scale(values, scale)
    if not is_real.any():
        raise CourseError(f"No value of the rating lies on the scale {given}.")
    if not given:
        _doubt_zeros(roles, values[is_real])
    if scale is None or is_real.all():
        return rows, scale
    notes.append(
        f"Took {counted(int((~is_real).sum()), 'value')} off the scale of {scale[0]:g} to "
        f"{scale[1]:g} as unrated: {named_values(values[~is_real])}, first on line "
        f"{rows.index[~is_real][0]}."
    )
    # An unrated row shows that its user has the item, unless every pair has a row.
    if len(rows) >= _FULL_GRID * rows["user"].nunique() * rows["item"].nunique():
        return rows[is_real], scale
    has_real = pd.Series(is_real, rows.index).groupby([rows["user"], rows["item"]]).transform("any")
    return rows[~has_real | is_real], scale


def _doubt_zeros(roles: Roles, ratings: np.ndarray) -> None:
    """Ask if 0 is the lowest value, and commoner than the next by more than chance."""
    grades, counts = np.unique(ratings, return_counts=True)
    if len(grades) > 3 and grades[0] == 0:
        n_low = counts[1:][grades[1:] <= max(grades[-1] / 5, grades[1])].sum()
        if counts[0] - n_low > 3 * np.sqrt(counts[0] + n_low):
            roles.doubt(
                f"The rating is 0 on {counted(int(counts[0]), 'row')}, so 0 may mean unrated.",
                ["--scale", f"{min(grades[1], 1):g},{grades[-1]:g}"],
                {"0 is the lowest rating": ["--scale", f"0,{grades[-1]:g}"]},
            )


def latest_ratings(roles: Roles, rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """One row for each pair: the latest by date, or else the last in the file."""
    is_repeated = rows.duplicated(PAIR, keep=False)
    if not is_repeated.any():
        return rows
    table, repeats, dates = roles.table, rows[is_repeated], roles.free(Kind.DATE)
    timeline = None
    if dates and "rating" in roles.assigned.values():
        # The sample may show whether the day comes first.
        cells = pd.concat([table.cells.loc[repeats.index, dates], table.sample[dates]])
        timeline = read_timeline(Table(table.name, cells, True, [], reading=table.reading), dates)

    def latest(times: np.ndarray) -> pd.DataFrame:
        order = np.argsort(np.nan_to_num(times[: len(repeats)], nan=-np.inf), kind="stable")
        return repeats.iloc[order].drop_duplicates(PAIR, keep="last").sort_values(PAIR)

    chosen = latest(timeline.values if timeline else np.zeros(len(repeats)))
    if timeline:
        for column in timeline.columns:
            roles.assign(column, "date")
        other = chosen if timeline.month_first is None else latest(timeline.month_first)
        if not np.array_equal(chosen["rating"], other["rating"]):
            roles.doubt(
                f"The latest rating counts, and in {timeline.columns[0]}, 01/02 may be 1 February.",
                ["--dates", "day-first"],
                {"01/02 is January 2": ["--dates", "month-first"]},
            )
    rule = f"the latest by {timeline.columns[0]}" if timeline else "the last in the file"
    notes.append(
        f"Where a user rated an item more than once, {rule} counts: "
        f"that replaces {counted(len(repeats) - len(chosen), 'rating')}."
    )
    return pd.concat([rows[~is_repeated], chosen])


def parse_scale(given: str) -> Scale:
    ends = re.fullmatch(f"{_END}(?:,|-|to){_END}", given)
    if not ends or float(ends[1]) >= float(ends[2]):
        raise CourseError(f"--scale takes the lowest and highest rating, as 1,5, not {given!r}.")
    return float(ends[1]), float(ends[2])
