"""The caller's table, checked and reduced to one entry for each pair of user and item."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.recommend.estimator.ids import Ids, as_column
from course_lib.recommend.estimator.scale import Scale, is_on_scale, is_short_scale

REPEATS = ("error", "mean", "last", "sum")
MISSING = ("error", "drop")


@dataclass(frozen=True)
class Interactions:
    """Entries sorted by user, then item. For purchases, `value` counts the pair's rows.

    If there is a `scale`, a value outside it says only that the user has the item.
    """

    users: Ids
    items: Ids
    user: np.ndarray
    item: np.ndarray
    value: np.ndarray
    rated: bool
    scale: Scale | None = None
    is_short: bool = False
    """A short scale never holds amounts. Older pickles lack the field, and keep their lists."""


def read_interactions(
    frame: pd.DataFrame,
    repeats: str,
    missing: str,
    find_scale: Callable[[np.ndarray], Scale | None] = lambda ratings: None,
) -> Interactions:
    """Read the columns user, item and, if it is there, rating.

    `find_scale` is given the ratings, and returns the scale of those that are opinions.
    """
    columns = _columns(frame)
    gaps = {name: column.isna().to_numpy() for name, column in columns.items()}
    for name, gap in gaps.items():
        if gap.any() and missing == "error":
            raise ValueError(
                f"The {name} is missing in {gap.sum():,} of {len(gap):,} rows, first in row "
                f'{frame.index[gap][0]}: fill them in, or pass missing="drop".'
            )
    complete = ~np.logical_or.reduce(list(gaps.values()))
    if not complete.any():
        raise ValueError("The table has no complete rows.")
    if not complete.all():
        columns = {name: column[complete] for name, column in columns.items()}

    users, user = Ids.encode("user", columns["user"])
    items, item = Ids.encode("item", columns["item"])
    rated = "rating" in columns
    value = _numbers(columns["rating"]) if rated else np.ones(len(user))
    # Sums of ratings leave the scale, so they have none.
    scale = find_scale(value) if rated and repeats != "sum" else None
    is_short = rated and repeats != "sum" and is_short_scale(value)

    pair = user.astype(np.int64) * len(items) + item
    order = np.argsort(pair, kind="stable")
    pair, value = pair[order], value[order]
    starts = np.flatnonzero(np.diff(pair, prepend=-1))
    user, item = user[order[starts]], item[order[starts]]
    if len(starts) < len(pair):
        counts = np.diff(starts, append=len(pair))
        if rated and repeats == "error":
            first = np.argmax(counts > 1)
            raise ValueError(
                f"User {users.label(user[first])!r} rated item {items.label(item[first])!r} more "
                f"than once (repeated pairs: {(counts > 1).sum():,}): "
                'pass repeats="mean", "last" or "sum".'
            )
        value = _merged(value, starts, repeats if rated else "sum", is_on_scale(value, scale))
    return Interactions(users, items, user, item, value, rated, scale, is_short)


def read_history(history: Any, rated: bool, repeats: str, missing: str) -> Interactions:
    """One new user's table, from {item: rating}, a Series like it, a frame or a list of items."""
    if isinstance(history, pd.DataFrame):
        if "user" in history and history["user"].nunique() > 1:
            raise ValueError("The history holds several users: give one user's rows.")
        frame = history
    elif rated and isinstance(history, Mapping | pd.Series):
        frame = pd.DataFrame(
            {"item": as_column(history.keys()), "rating": [value for _, value in history.items()]}
        )
    elif isinstance(history, Mapping):
        raise ValueError("This model was fitted without ratings, so give a list of items.")
    else:
        frame = pd.DataFrame({"item": as_column(history)})
    if "rating" in frame and not rated:
        raise ValueError("This model was fitted without ratings, so give a list of items.")
    return read_interactions(frame.assign(user="new"), repeats, missing)


def _columns(frame: pd.DataFrame) -> dict[str, "pd.Series[Any]"]:
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            "The table must be a DataFrame with the columns user, item and optionally rating, "
            f"not {type(frame).__name__}."
        )
    names = list(frame.columns)
    for name in ("user", "item"):
        if name not in names:
            raise ValueError(f"The table has no column named {name!r}: its columns are {names}.")
    if "rating" not in names:
        for name in names:
            if str(name).strip().lower() in ("rating", "ratings"):
                raise ValueError(f"Rename the column {name!r} to 'rating', or leave it out.")
    wanted = [name for name in ("user", "item", "rating") if name in names]
    for name in wanted:
        if names.count(name) > 1:
            raise ValueError(f"The table has more than one column named {name!r}.")
    return {name: frame[name] for name in wanted}


def _numbers(ratings: "pd.Series[Any]") -> np.ndarray:
    if ratings.dtype.kind in "cmM":
        raise ValueError(f"Ratings must be real numbers, not {ratings.dtype}.")
    numbers = pd.to_numeric(ratings, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    unreadable = ~np.isfinite(numbers)
    if unreadable.any():
        [example] = ratings[unreadable].head(1).tolist()
        raise ValueError(
            f"Ratings must be finite numbers, but row {ratings.index[unreadable.argmax()]} "
            f"has {example!r}."
        )
    return numbers


def _merged(value: np.ndarray, starts: np.ndarray, how: str, counts: np.ndarray) -> np.ndarray:
    """One value for each run, from those that `counts` marks. A run with none keeps its first."""
    if how == "last":
        last = np.maximum.reduceat(np.where(counts, np.arange(len(value)), 0), starts)
        return value[np.maximum(last, starts)]
    totals, sizes = np.add.reduceat(value * counts, starts), np.add.reduceat(1 * counts, starts)
    if how == "sum":
        return totals
    means = np.clip(totals / np.maximum(sizes, 1), value[counts].min(), value[counts].max())
    return np.where(sizes > 0, means, value[starts])
