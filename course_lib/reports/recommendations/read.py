"""From the user's files to who chose what, the items' titles, and whose lists to make."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.purchases import Purchases, find_excluded, read_purchases
from course_lib.reports.recommendations.analyse import Rules
from course_lib.reports.recommendations.history import History, read_history
from course_lib.reports.recommendations.options import Options
from course_lib.reports.recommendations.ratings import matrix_rows
from course_lib.reports.recommendations.titles import Titles, titles_from_column, titles_from_file
from course_lib.reports.tables import Reading, Roles, Table, is_none

MAX_LINES = 10_000_000
MAX_SCORES = 50_000_000_000


@dataclass(frozen=True)
class Request:
    """`users` are those who get a list, as positions in `history.users`."""

    history: History
    users: np.ndarray
    titles: Titles | None
    rules: Rules
    notes: list[str]
    reading: str


def read(table: Table, options: Options) -> Request:
    _refuse_an_id_as_user(table, options)
    roles = Roles(table, options.ignore)
    purchases = read_purchases(roles, options)
    rows = purchases.rows
    if purchases.item_column is None:
        rows = matrix_rows(roles, rows, options.rating, options.scale)
    history = read_history(roles, rows, options.scale)
    titles = _find_titles(roles, purchases, history.items, options)
    roles.settle()
    notes = [*purchases.notes, *history.notes]
    if titles:
        n_titled = int((titles.text != "").sum())
        notes.append(f"Titles: {titles.source}, for {n_titled:,} of {len(titles.text):,} items.")
    excluded = np.empty(0, dtype=int)
    if options.exclude or options.exclude_file:
        names = pd.Series(history.items)
        names = pd.concat([names, titles.text]) if titles else names
        excluded, said = find_excluded(options, names, purchases)
        notes += said
    notes = [*table.notes, *notes, *table.unused_notes(roles.assigned)]
    rules = Rules(excluded, history.returned, options.allow_owned)
    users = _choose_users(history, options)
    return Request(history, users, titles, rules, notes, purchases.reading)


def _refuse_an_id_as_user(table: Table, options: Options) -> None:
    user = (options.user or "").strip()
    is_name = user.casefold() in ["", "none", *map(str.casefold, table.columns)]
    if not (is_name or options.item or user == "1"):
        raise CourseError(
            f"--user names the column of users. For the list of user {user} alone, give --for "
            f"{user}. For a column's number, give --item too."
        )


def _find_titles(
    roles: Roles, purchases: Purchases, items: pd.Index, options: Options
) -> Titles | None:
    if options.titles:
        reading = Reading(roles.table.reading.encoding, sheet=options.titles_sheet)
        return titles_from_file(options.titles, items, options.title, reading)
    if purchases.item_column is None or is_none(options.title):
        return None
    return titles_from_column(roles, purchases.item_column, items, options.title)


def _choose_users(history: History, options: Options) -> np.ndarray:
    """Everyone, or the user of --for, as positions. Refuses a job that is empty or too large."""
    only, n = options.only, options.n
    owned, n_items = history.pairs.groupby("user").size(), history.pairs["item"].nunique()
    if len(owned) == 1:
        raise CourseError(f"{history.name} has one user, and lists come from what others chose.")
    if only is not None:
        example = history.users[owned.index[0]]
        owned = owned[np.asarray(history.users[owned.index] == only.strip(), dtype=bool)]
        if owned.empty:
            raise CourseError(
                f"{history.name} has no usable row for the user {only!r}: "
                f"--for takes an id exactly as in the file, such as {example!r}."
            )
    if (owned == n_items).all() and not options.allow_owned:
        who = "Every user" if only is None else f"User {only}"
        raise CourseError(f"{who} has every item in {history.name}, so none is left to recommend.")
    if len(owned) * n_items > MAX_SCORES:
        raise CourseError(
            f"{len(owned):,} users times {n_items:,} items is past the limit of {MAX_SCORES:,}: "
            "use a part of the file, or make one list with --for."
        )
    if len(owned) * min(n, n_items) > MAX_LINES:
        raise CourseError(
            f"Lists of {n:,} for {len(owned):,} users are past the limit of {MAX_LINES:,} lines: "
            "give a smaller -n, or make one list with --for."
        )
    return owned.index.to_numpy()
