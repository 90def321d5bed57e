"""Which columns of a matrix are things bought, and which describe the buyer."""

import numpy as np

from course_lib.errors import CourseError
from course_lib.reports.purchases.records import ShopOptions
from course_lib.reports.purchases.values import TOP_GRADE, are_never_small
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import Kind, Roles, Table, chosen_columns, vocabulary
from course_lib.reports.tables.numbers import as_numbers
from course_lib.reports.tables.totals import subtotal_columns
from course_lib.reports.tables.vocabulary import mentions
from course_lib.text import listed


def cells_of(table: Table, column: str) -> np.ndarray | None:
    """The column's numbers, or its ticks as 1 and 0. None if it holds other text."""
    if table.is_numeric(column):
        return table.numbers(column)
    ticks = as_numbers(table.cells[column], vocabulary.TICKS)
    return None if ticks is None else ticks.fillna(0).to_numpy()


def find_items(roles: Roles, options: ShopOptions) -> dict[str, np.ndarray]:
    """The cells of each column that holds purchases or ratings."""
    table = roles.table
    included = chosen_columns(table, options.include, "--include")
    numeric = {c: cells for c in roles.free() if (cells := cells_of(table, c)) is not None}
    known = {column: _known(cells) for column, cells in numeric.items() if column not in included}
    totals = subtotal_columns(numeric) if numeric else []
    rest = {c: v for c, v in known.items() if c not in totals and not _is_no_item(roles, c, v)}
    named = [column for column in known if mentions(column, vocabulary.DESCRIPTORS)]
    n_others = len({*rest, *included} - {*named})
    n_accounts = sum(mentions(column, vocabulary.ACCOUNT) for column in named)
    if len(named) > n_others and (n_accounts > 1 or n_others < 2):
        raise CourseError(
            f"{table.name} is no table of purchases, since it has {listed(named, 4)}. Give a table "
            "of what each person bought, or name the things bought with --include."
        )
    spending = [column for column in rest if mentions(column, vocabulary.SPENDING)]
    doubtful = [c for c in rest if c not in spending] if len(spending) > 2 else _doubtful(rest)
    if len(spending) <= 2 and len(doubtful) > MOSTLY * (len(rest) + len(included)):
        if not options.layout:
            reason = (
                f"This may be no table of purchases: {listed(doubtful, 3)} look unlike spending."
            )
            roles.doubt(reason, ["--layout", "matrix"], {})
        doubtful = []
    if doubtful:
        ignore, include = (roles.option(name, *doubtful) for name in ("--ignore", "--include"))
        reason = f"{listed(doubtful, 5)} may describe the {options.nouns[0]}, as an age does."
        roles.doubt(reason, ignore, {"They are things bought, too": include})
    items = [c for c in numeric if c in included or (c in rest and c not in doubtful)]
    if not items:
        raise CourseError(f"{table.name} holds no purchases: no column of numbers varies.")
    return {column: numeric[column] for column in items}


def _known(cells: np.ndarray) -> np.ndarray:
    """An empty cell is a 0 if there are many, and otherwise an unknown value."""
    is_known = ~np.isnan(cells)
    is_unknown = is_known.mean() >= MOSTLY and not (cells[is_known] == 1).all()
    return np.asarray(cells[is_known] if is_unknown else np.nan_to_num(cells))


def _is_no_item(roles: Roles, column: str, cells: np.ndarray) -> bool:
    """Whether it is a constant, a total, a date or a code, or its whole name describes a person."""
    is_constant = len(cells) > 2 and cells.min() == cells.max()
    if is_constant or vocabulary.is_total(column):
        return True
    if vocabulary.find_by_name([column], vocabulary.DESCRIPTORS):
        return True
    return bool(np.mean(cells != 0) >= MOSTLY) and roles.kind(column) in (Kind.DATE, Kind.CODE)


def _doubtful(columns: dict[str, np.ndarray]) -> list[str]:
    """Those with a doubtful word in their name, or with values unlike purchases."""
    sizes = [np.median(cells[cells != 0]) for cells in columns.values() if cells.any()]
    is_money = bool(sizes) and np.median(sizes) > TOP_GRADE
    is_dense = sum(bool(cells.all()) for cells in columns.values()) > len(columns) / 2

    def is_doubtful(column: str, cells: np.ndarray) -> bool:
        is_short = abs(cells).max() <= TOP_GRADE and not (cells % 1).any()
        is_flag = bool(np.isin(cells, [0, 1]).all())
        is_filled = np.mean(cells != 0) >= MOSTLY
        if mentions(column, [*vocabulary.DESCRIPTORS, "total", "id"]) and (is_flag or is_filled):
            return True
        if is_short and is_money:
            return bool(np.count_nonzero(cells) > 2)
        if np.mean(cells >= 0) < MOSTLY:
            return True
        # Where most columns are full of small numbers, one more is nothing odd.
        return are_never_small(cells) and bool(cells.all()) and not (is_short and is_dense)

    found = [column for column, cells in columns.items() if is_doubtful(column, cells)]
    # Without those, others may stand out. They belong in the same question.
    return found and found + _doubtful({c: v for c, v in columns.items() if c not in found})
