"""The rows, reduced to one entry for each pair of user and item."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.recommend.estimator.scale import Scale
from course_lib.reports.recommendations.ratings import PAIR, latest_ratings, real_ratings
from course_lib.reports.tables import Roles
from course_lib.text import counted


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

    @property
    def is_rated(self) -> bool:
        return "rating" in self.pairs


def read_history(roles: Roles, rows: pd.DataFrame, given_scale: str | None) -> History:
    name, notes, scale = roles.table.name, list[str](), None
    if rows.empty:
        raise CourseError(f"{name} has a column for each item, but nothing is chosen in any.")
    (user, users), (item, items) = _numbered(rows["user"]), _numbered(rows["item"])
    rows = rows.assign(user=user, item=item)
    if "rating" in rows:
        rows, scale = real_ratings(roles, rows, given_scale, notes)
        pairs, returned = latest_ratings(roles, rows, notes), rows[PAIR].head(0)
    elif given_scale:
        raise CourseError("--scale is for ratings: name their column with --rating.")
    else:
        pairs, returned = _net_purchases(rows, notes)
    if pairs.empty:
        raise CourseError(f"In {name}, the amount adds up to nothing for every user and item.")
    notes.append(
        f"Used {counted(len(pairs), 'rating' if 'rating' in rows else 'distinct purchase')} of "
        f"{counted(pairs['item'].nunique(), 'item')} by {counted(pairs['user'].nunique(), 'user')}."
    )
    pairs = pairs.sort_values(PAIR, ignore_index=True)
    return History(name, users, items, pairs, returned, notes, scale)


def _numbered(ids: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each id's position among the distinct ones, which are sorted with 9 before 10."""
    codes, distinct = pd.factorize(ids)
    names = pd.Index(distinct.astype(str))
    order = names.argsort()
    if names.str.isdigit().all():
        order = order[np.argsort(names[order].str.len().to_numpy(int), kind="stable")]
    return np.argsort(order)[codes], names[order]


def _net_purchases(rows: pd.DataFrame, notes: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pairs that were bought and kept, and those that add up to nothing."""
    amount = rows["amount"] if "amount" in rows else pd.Series(1.0, rows.index)
    if (amount < 0).sum() > (amount > 0).sum():
        notes.append("Most amounts are negative, so a positive amount is taken as a return.")
        amount = -amount
    # A row with no amount is still a purchase, so it gets the median amount.
    amount = amount.fillna(amount[amount > 0].median()).fillna(1)
    totals = rows.assign(amount=amount).groupby(PAIR)["amount"].sum().reset_index()
    # Refunds of 0.1 and 0.2 cancel 0.3 only to within rounding.
    is_kept = totals["amount"].round(9) > 0
    if n_returned := int((~is_kept).sum()):
        notes.append(
            f"Left out {counted(n_returned, 'purchase')} whose amount adds up to 0 or less, "
            "as after a return. Such an item is not recommended to that user."
        )
    return totals.loc[is_kept, PAIR], totals.loc[~is_kept, PAIR]
