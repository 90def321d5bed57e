"""The table's rows, reduced to one entry for each pair of user and item."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.recommend.estimator.scale import Scale, is_on_scale
from course_lib.reports.recommendations.columns import ColumnRoles
from course_lib.reports.recommendations.ratings import find_scale, read_ratings
from course_lib.reports.tables import Table, is_date
from course_lib.reports.tables.times import read_timeline
from course_lib.text import counted

PAIR = ["user", "item"]
_FULL_GRID = 0.95


@dataclass(frozen=True)
class History:
    """`pairs` has the columns user and item, as positions in `users` and `items`, and any rating.

    `returned` has the pairs whose purchases add up to nothing. `notes` account for every row.
    If there is a `scale`, a rating outside it says only that the user has the item.
    """

    name: str
    users: pd.Index
    items: pd.Index
    pairs: pd.DataFrame
    returned: pd.DataFrame
    notes: list[str]
    scale: Scale | None = None
    used_columns: tuple[str, ...] = ()
    """The columns of dates that chose between repeated ratings."""

    @property
    def is_rated(self) -> bool:
        return "rating" in self.pairs

    @property
    def like_threshold(self) -> float:
        """The lowest rating that counts as a like.

        It is the first rating above the middle of the scale. If the median of the ratings above
        the minimum is lower, it is that median.
        """
        ratings = self.pairs["rating"][self._is_opinion]
        lowest, highest = ratings.min(), ratings.max()
        if lowest == highest:
            return float(lowest)
        typical = ratings[ratings > lowest].quantile(0.5, interpolation="lower")
        return float(min(typical, ratings[ratings > lowest / 2 + highest / 2].min()))

    @property
    def liked(self) -> np.ndarray:
        """For each pair, whether it is a purchase or a high rating."""
        if not self.is_rated:
            return np.ones(len(self.pairs), dtype=bool)
        is_high: np.ndarray = self.pairs["rating"].to_numpy() >= self.like_threshold
        return np.where(self._is_opinion, is_high, False)

    @property
    def _is_opinion(self) -> np.ndarray:
        return is_on_scale(self.pairs["rating"].to_numpy(), self.scale)


def read_history(
    table: Table,
    columns: ColumnRoles,
    is_kept: pd.Series | None = None,
    same_as: Mapping[str, str] | None = None,
    given_scale: str | None = None,
) -> History:
    """`is_kept` marks the rows to use. `same_as` maps an item's other ids to its main one."""
    notes: list[str] = []
    rows = pd.DataFrame({"user": table.ids(columns.user), "item": table.ids(columns.item)})
    if same_as:
        is_other = rows["item"].isin(same_as)
        rows.loc[is_other, "item"] = rows["item"][is_other].map(same_as)
    if columns.rating:
        rows["rating"] = read_ratings(table, columns.rating, notes)
    elif given_scale:
        raise CourseError("--scale is for ratings: name their column with --rating.")
    n_named = rows["user"].nunique()
    rows = rows if is_kept is None else rows[is_kept]
    for role in rows.columns:
        if n_missing := int(rows[role].isna().sum()):
            notes.append(f"Left out {counted(n_missing, 'row')} with no {role}.")
            rows = rows[rows[role].notna()]
    if rows.empty:
        raise CourseError(f"No row of {table.name} has its {' and its '.join(rows.columns)}.")
    n_rows = len(rows)
    (user, users), (item, items) = _numbered(rows["user"]), _numbered(rows["item"])
    rows = rows.assign(user=user, item=item)
    scale: Scale | None = None
    dates: list[str] = []
    if columns.rating:
        scale = find_scale(rows["rating"], columns.rating, given_scale, notes)
        rows = _without_idle_rows(rows, scale, notes)
        (pairs, dates), returned = _latest_ratings(rows, table, columns, notes), rows[PAIR].head(0)
    else:
        pairs, returned = _net_purchases(rows, table, columns.amount, notes)
    n_users = pairs["user"].nunique()
    if n_named > n_users:
        notes.append(f"No list is made for {counted(n_named - n_users, 'user')} with nothing left.")
    entries = counted(len(pairs), "distinct purchase")
    if columns.rating:
        real = pairs["rating"][is_on_scale(pairs["rating"].to_numpy(), scale)]
        entries = f"{counted(len(real), 'rating')}, from {real.min():g} to {real.max():g},"
    notes.append(
        f"Used {counted(n_rows, 'row')}: {entries} of {counted(pairs['item'].nunique(), 'item')} "
        f"by {counted(n_users, 'user')}."
    )
    pairs = pairs.sort_values(PAIR, ignore_index=True)
    return History(table.name, users, items, pairs, returned, notes, scale, tuple(dates))


def _without_idle_rows(rows: pd.DataFrame, scale: Scale | None, notes: list[str]) -> pd.DataFrame:
    """A row with no real rating stays only if it shows that its user has the item."""
    is_real = is_on_scale(rows["rating"].to_numpy(), scale)
    if is_real.all():
        return rows
    if len(rows) >= _FULL_GRID * rows["user"].nunique() * rows["item"].nunique():
        notes.append("Nearly every user has a row for every item, so unrated ones may be offered.")
        return rows[is_real]
    notes.append("An unrated item is not offered to that user, and does not steer their list.")
    has_real = pd.Series(is_real, rows.index).groupby([rows["user"], rows["item"]]).transform("any")
    is_needed: np.ndarray = is_real | ~has_real.to_numpy()
    return rows[is_needed]


def _numbered(ids: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each id's position among the distinct ones, which are sorted with 9 before 10."""
    codes, names = pd.factorize(ids, sort=True)
    if not names.str.isdigit().all():
        return codes, names
    order = np.argsort(names.str.len().to_numpy(int), kind="stable")
    return np.argsort(order)[codes], names[order]


def _latest_ratings(
    rows: pd.DataFrame, table: Table, columns: ColumnRoles, notes: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """One row for each pair, and the columns of dates that chose it."""
    is_repeated = rows.duplicated(PAIR, keep=False)
    if not is_repeated.any():
        return rows, []
    repeats = rows[is_repeated]
    spare = [c for c in table.columns if c not in (columns.user, columns.item, columns.rating)]
    times = read_timeline(table, [column for column in spare if is_date(table, column)])
    positions = table.cells.index.get_indexer(repeats.index)

    def latest_by(seconds: np.ndarray) -> pd.DataFrame:
        order = np.argsort(np.nan_to_num(seconds[positions], nan=-np.inf), kind="stable")
        return repeats.iloc[order].drop_duplicates(PAIR, keep="last").sort_values(PAIR)

    if times:
        times.require_settled(lambda seconds: latest_by(seconds)["rating"].to_numpy())
    latest = latest_by(times.values if times else np.zeros(len(table.cells)))
    deciding = times.columns if times else []
    rule = f"the latest by {' and '.join(deciding)}" if deciding else "the last in the file"
    notes.append(
        f"Where a user rated an item more than once, {rule} counts: "
        f"that replaces {counted(len(repeats) - len(latest), 'rating')}."
    )
    return pd.concat([rows[~is_repeated], latest]), deciding


def _net_purchases(
    rows: pd.DataFrame, table: Table, column: str | None, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pairs that were bought and kept, and those that add up to nothing."""
    amount = pd.Series(table.numbers(column) if column else 1.0, index=table.cells.index)
    amount = amount.loc[rows.index]
    if (amount < 0).sum() > (amount > 0).sum():
        notes.append(f"Most of {column} is negative, so a positive amount is taken as a return.")
        amount = -amount
    # A row with no amount is still a purchase, so it gets the median amount.
    amount = amount.fillna(amount[amount > 0].median())
    totals = rows.assign(amount=amount.fillna(1)).groupby(PAIR)["amount"].sum().reset_index()
    if n_repeats := len(rows) - len(totals):
        notes.append(
            f"Added {counted(n_repeats, 'row')} to an earlier one of the same user and item. "
            "A list depends on whether something was bought, not on how much."
        )
    # Refunds of 0.1 and 0.2 cancel 0.3 only to within rounding.
    is_kept = totals["amount"].round(9) > 0
    if not is_kept.any():
        raise CourseError(f"In {table.name}, {column} adds up to nothing for every user and item.")
    if n_returned := int((~is_kept).sum()):
        notes.append(
            f"Left out {counted(n_returned, 'purchase')} whose {column} adds up to 0 or less, "
            "as after a return. Such an item is not recommended to that user."
        )
    return totals.loc[is_kept, PAIR], totals.loc[~is_kept, PAIR]
