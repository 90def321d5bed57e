"""A matrix: a row for each user, and a column for each item."""

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.purchases import values
from course_lib.reports.purchases.matrix_roles import cells_of, find_items
from course_lib.reports.purchases.records import Purchases, ShopOptions
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import Kind, Roles, Table, find_by_name, is_none, vocabulary
from course_lib.reports.tables.vocabulary import mentions
from course_lib.text import counted, listed

MAX_COLUMNS = 5000
_COLUMNS_EXAMINED = 40
_WIDEST_LOG_OF_NUMBERS = 4


def is_matrix(roles: Roles, options: ShopOptions) -> bool:
    """A matrix is mostly numbers or ticks. A log needs two columns of ids that repeat."""
    if options.layout or _has_log_options(options):
        return options.layout == "matrix"
    table, user = roles.table, _user_column(roles, options)
    others = [c for c in table.columns[:_COLUMNS_EXAMINED] if c != user]
    others = [c for c in others if roles.kind(c) not in (Kind.DATE, Kind.EMPTY)]
    cells = [c for c in others if table.is_numeric(c) or cells_of(table, c) is not None]
    fewest = 2 if table.has_header else 3 if user else _WIDEST_LOG_OF_NUMBERS + 1
    if len(cells) < fewest or 2 * len(cells) <= len(others):
        return False
    ids = [c for c in others if values.could_be_ids(table, c)]
    is_wide = len(cells) > max(_WIDEST_LOG_OF_NUMBERS, MOSTLY * len(others))
    has_one_row_each = user is not None and not _repeats(table, user)
    # "Wine" may name the item on each row, or be one of the things bought.
    item = roles.named([*vocabulary.CATEGORY, *vocabulary.ITEM], ids.__contains__)
    has_value = find_by_name(others, [*vocabulary.RATING, *vocabulary.QUANTITY, "amount"])
    if item and (roles.kind(item) != Kind.NUMBER or has_value):
        return is_wide and has_one_row_each
    keys = [c for c in ids if _repeats(table, c) and not mentions(c, vocabulary.CIRCUMSTANCE)]
    keys = [
        c for c in keys if roles.kind(c) != Kind.CONSTANT and not values.holds_amounts(table, c)
    ]
    if user and has_one_row_each:
        # A first column with no person's name may number the rows of a log.
        may_be_log = not is_wide and len(keys) >= max(2, len(others) - 1)
        is_person = bool(find_by_name([user], vocabulary.PERSON))
        return (is_person or not may_be_log) and (len(cells) > 2 or cells == others)
    if len(keys) + (user is not None) < 2:
        return True
    if is_wide:
        reason = "It may list purchases, or have a column for each thing bought."
        roles.doubt(reason, ["--layout", "matrix"], {"A row is a purchase": ["--layout", "log"]})
    return is_wide


def read_matrix(roles: Roles, options: ShopOptions) -> Purchases:
    table, (who, what) = roles.table, options.nouns
    if _has_log_options(options):
        raise CourseError(f"--{what}, --amount and --keep are for a log, not a matrix.")
    if len(table.columns) > MAX_COLUMNS and not options.takes_ratings:
        raise CourseError(
            f"{table.name} has {len(table.columns):,} columns, and the limit for a matrix is "
            f"{MAX_COLUMNS:,}: save it as rows of {who}, {what} and amount."
        )
    user = _user_column(roles, options)
    things = vocabulary.ITEM if options.takes_ratings else vocabulary.CATEGORY
    is_transposed = bool(user and not options.parties[0] and find_by_name([user], things))
    if is_transposed:
        who, what = what, who
    if user:
        roles.assign(user, who)
        is_named = (
            options.parties[0]
            or is_transposed
            or find_by_name([user], [*vocabulary.PERSON, "column1"])
        )
        if roles.kind(user) == Kind.NUMBER and not is_named:
            numbered = {f"{user} is something bought": [f"--{who}", "none"]}
            roles.doubt(f"{user} may hold ids.", roles.option(f"--{who}", user), numbered)
    ids = table.ids(user) if user else pd.Series(range(1, len(table.cells) + 1)).astype(str)
    cells = find_items(roles, options)
    roles.assigned |= dict.fromkeys(cells, what)
    # A 0 may be a rating, but it is no purchase. An empty cell is NaN, and is never kept.
    least = -1 if options.takes_ratings else 0
    has_id = ids.notna().to_numpy()
    filled = [np.flatnonzero(has_id & (abs(column) > least)) for column in cells.values()]
    places = np.repeat(np.arange(len(cells)), list(map(len, filled)))
    rows = pd.DataFrame(
        {
            "user": pd.Categorical(ids).take(np.concatenate(filled)),
            "item": pd.Categorical.from_codes(places, pd.Index(list(cells))),
            "amount": np.concatenate([v[at] for v, at in zip(cells.values(), filled, strict=True)]),
        }
    )
    users, items = pd.Index(ids.dropna().drop_duplicates()), pd.Index(list(cells))
    if is_transposed:
        rows = rows.rename(columns={"user": "item", "item": "user"})
        users, items = items, users
    each = f"{user} is the {who}" if user else f"each is a {who}, numbered from 1"
    reading = (
        f"Read {counted(len(ids), 'row')}: {each}, with {counted(len(cells), what)} in columns"
    )
    if unused := table.unused([user, *cells]):
        reading += f"; {listed(unused, 3)} left out"
    notes = [f"It is a matrix, with a column for each {what}: {listed(list(cells), 40)}."]
    if n_without_id := int((~has_id).sum()):
        notes.append(f"Left out {counted(n_without_id, 'row')} with no {who}.")
    return Purchases(rows, users, items, None, f"{reading}.", notes)


def _has_log_options(options: ShopOptions) -> bool:
    named = [options.parties[1], options.amount, options.rating]
    return bool(options.keep) or any(column and not is_none(column) for column in named)


def _user_column(roles: Roles, options: ShopOptions) -> str | None:
    """A matrix may have none. In one, "card" or "household" may be a thing that the shop sells."""
    table, first = roles.table, roles.table.columns[0]
    if chosen := options.parties[0]:
        return None if is_none(chosen) else table.column(chosen, f"--{options.nouns[0]}")

    def fits(column: str) -> bool:
        is_bought = values.holds_amounts(table, column) and _repeats(table, column)
        return values.could_be_ids(table, column) and not is_bought and column not in roles.ignored

    if named := roles.named([*vocabulary.PERSON, "id"], fits):
        return named
    if table.is_numeric(first):
        return first if table.cells[first].is_unique and fits(first) else None
    is_label = roles.kind(first) == Kind.TEXT and not mentions(first, vocabulary.CIRCUMSTANCE)
    return first if fits(first) and (is_label or not _repeats(table, first)) else None


def _repeats(table: Table, column: str) -> bool:
    filled = table.cells[column].head(100_000)
    filled = filled[filled != ""]
    return filled.nunique() < MOSTLY * len(filled)
