"""A log: a user and an item on each row, and perhaps a rating or an amount."""

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.purchases import statuses
from course_lib.reports.purchases.log_roles import find_columns
from course_lib.reports.purchases.orders import with_later_lines_filled
from course_lib.reports.purchases.records import Purchases, ShopOptions
from course_lib.reports.tables import Roles, Table, find_by_name, numbers, vocabulary
from course_lib.reports.tables.numbers import as_numbers
from course_lib.text import counted, listed


def read_log(roles: Roles, options: ShopOptions) -> Purchases:
    name = roles.table.name
    if options.include:
        raise CourseError(
            f"--include is for a matrix, and {name} was read as a log: "
            "leave it out, or give --layout matrix."
        )
    if len(roles.table.columns) < 2:
        raise CourseError(f"{name} has one column: if it has more, name the --separator.")
    table, per_order = with_later_lines_filled(roles.table)
    roles.table = table
    notes = [f"Later lines take their order's {listed(per_order, 6)}."] if per_order else []
    kept = statuses.values_to_keep(table, options.keep)
    columns = find_columns(roles, options, list(kept), per_order)
    (user, users), (item, items) = (pd.factorize(table.ids(columns[r])) for r in ("user", "item"))
    placeholders = items[numbers.is_blank(pd.Series(items)).to_numpy()]
    rows = pd.DataFrame(index=table.cells.index)
    rows["user"] = pd.Categorical.from_codes(user, users)
    rows["item"] = pd.Categorical.from_codes(item, items).remove_categories(placeholders)
    if "rating" in columns:
        rows["rating"] = _ratings(table, columns["rating"], notes)
    elif "amount" in columns:
        rows["amount"] = table.numbers(columns["amount"])

    nouns = dict(zip(rows, [*options.nouns, *rows.columns[2:]], strict=True))
    # To `course recommend`, a row with no amount is still a purchase.
    needed = [role for role in rows if role != "amount" or not options.takes_ratings]
    tests = {
        f"whose {column} is not {statuses.either(values)}": table.cells[column].isin(values)
        for column, values in kept.items()
    } | {f"with no {nouns[role]}": rows[role].notna() for role in needed}
    is_used = pd.Series(True, index=rows.index)
    for why, passes in tests.items():
        if n_failing := int((is_used & ~passes).sum()):
            notes.append(f"Left out {counted(n_failing, 'row')} {why}.")
        is_used &= passes
    if not is_used.any():
        raise CourseError(f"{name} has no usable rows. {' '.join(notes)}")
    if "rating" not in rows:
        # A negative amount already marks its row as a return.
        is_return = rows["amount"] < 0 if "amount" in rows else ~is_used
        is_return &= is_return.mean() < 0.5
        # What is fixed for an order may well be its status.
        is_order = find_by_name([columns["user"]], vocabulary.ORDER)
        parties = [columns["item" if is_order else "user"], columns["item"]]
        statuses.doubt_statuses(roles, parties, is_used & ~is_return)

    meanings = [f"{column} the {nouns[role]}" for role, column in columns.items()]
    meanings[0] = f"{columns['user']} is the {nouns['user']}"
    reading = f"Read {counted(len(rows), 'row')}: {', '.join(meanings)}"
    if n_left_out := int((~is_used).sum()):
        reading += f"; {counted(n_left_out, 'row')} left out"
    return Purchases(rows[is_used], users, items, columns["item"], f"{reading}.", notes)


def _ratings(table: Table, column: str, notes: list[str]) -> np.ndarray:
    if table.is_numeric(column) or table.is_quantity(column):
        return table.numbers(column)
    opinions = as_numbers(table.cells[column], vocabulary.LIKES | vocabulary.TICKS)
    if opinions is None:
        text = table.cells[column]
        words = text[~numbers.is_blank(text) & ~numbers.looks_numeric(text)]
        such_as = "".join(f" (line {n} has {word[:40]!r})" for n, word in words.head(1).items())
        raise CourseError(
            f"In {table.name}, {column} does not hold numbers{such_as}: name another column with "
            "--rating, or give --rating none."
        )
    spellings = table.cells[column].groupby(opinions).first()
    notes.append(f"In {column}, {listed([f'{w} is {n:g}' for n, w in spellings.items()])}.")
    return opinions.to_numpy()
