"""What each column of a log means, and which of its rows are purchases."""

from collections.abc import Sequence
from itertools import islice, permutations

import numpy as np
import pandas as pd

from course_lib.reports.questions import QuestionError
from course_lib.reports.segments.descriptors import is_named_as_descriptor
from course_lib.reports.segments.layout import holds_amounts
from course_lib.reports.segments.options import Options
from course_lib.reports.tables import (
    Table,
    find_by_name,
    is_date,
    is_identifier,
    is_none,
    vocabulary,
)
from course_lib.reports.tables.old_roles import Role, assign_roles

_MOST_ANSWERS = 6
_COMMON_REPEATS = 0.05


def find_roles(table: Table, options: Options, ignored: Sequence[str]) -> dict[str, str]:
    """The columns of the member, the category and perhaps the amount."""
    given = {"member": options.member, "category": options.category, "amount": options.amount}
    names = {
        "member": [*vocabulary.MEMBER, *vocabulary.CONTACT],
        "category": vocabulary.CATEGORY,
        "amount": vocabulary.AMOUNT,
    }
    if is_none(options.amount):
        del names["amount"]
    found = {r: table.column(given[r] or "", f"--{r}") for r in names if given[r]}

    def free(role: str) -> list[str]:
        columns = table.unused([*found.values(), *ignored])
        return [c for c in columns if role != "amount" or table.is_numeric(c)]

    for find in (find_by_name, _find_by_part_of_name):
        for role, synonyms in names.items():
            columns = free(role)
            if find is _find_by_part_of_name and role != "amount":
                columns = [c for c in columns if _could_be_ids(table, c)]
            if role not in found and (column := find(columns, synonyms)):
                found[role] = column
    if table.has_header:
        _require_no_choice(table, found, [c for c in free("member") if _could_be_ids(table, c)])
    if not found.keys() >= {"member", "category"} or len(set(found.values())) < len(found):
        roles = [Role(role, (), found.get(role)) for role in ("member", "category")]
        if "amount" in found or ("amount" in names and not table.has_header):
            roles.append(Role("amount", (), found.get("amount"), is_optional_number=True))
        found = assign_roles(table, roles)
    if "amount" in names and "amount" not in found:
        spare = [c for c in free("amount") if _could_be_amounts(table, c, found["member"])]
        if len(spare) == 1 or (spare and not table.has_header):
            found["amount"] = spare[0]
    return {role: found[role] for role in names if role in found}


def _find_by_part_of_name(columns: Sequence[str], synonyms: Sequence[str]) -> str | None:
    """The only column with one of these words in its name, as "Billing customer" has."""
    for synonym in synonyms:
        matches = [c for c in columns if any(w.endswith(synonym) for w in vocabulary.words(c))]
        if matches:
            return matches[0] if len(matches) == 1 else None
    return None


def _could_be_ids(table: Table, column: str) -> bool:
    is_count = not vocabulary.COUNT_WORDS.isdisjoint(vocabulary.words(column))
    is_row_number = is_identifier(table, column) and table.cells[column].is_unique
    return not (is_count or is_row_number or is_date(table, column) or holds_amounts(table, column))


def _could_be_amounts(table: Table, column: str, member: str) -> bool:
    if is_date(table, column) or is_identifier(table, column) or is_named_as_descriptor(column):
        return False
    if not vocabulary.BOOKKEEPING_WORDS.isdisjoint(vocabulary.words(column)):
        return False
    if table.sample[column].isin(["0", "1"]).all():
        return False
    # What never changes for a member, over several rows, describes them.
    per_member = table.cells[column].groupby(table.cells[member]).nunique()
    return bool(per_member.max() > 1 or len(table.cells) < 2 * len(per_member))


def _require_no_choice(table: Table, found: dict[str, str], candidates: list[str]) -> None:
    """A role with no name to go by is found by elimination, or else asked for."""
    missing = [role for role in ("member", "category") if role not in found]
    labels = [c for c in candidates if not table.is_numeric(c) or is_identifier(table, c)]
    # A last column of numbers is the amount, in the usual order.
    if len(labels) < len(missing) or candidates[: len(missing)] != labels[: len(missing)]:
        labels = candidates[:-1] if len(candidates) > len(missing) else candidates
        if len(labels) == len(missing) and candidates and not table.is_numeric(candidates[-1]):
            labels = candidates
    if len(labels) == len(missing):
        found.update(zip(missing, labels, strict=True))
    elif missing and len(labels) > len(missing):
        by_variety = sorted(labels, key=lambda c: -table.sample[c].nunique())
        # A shop nearly always has more members than categories.
        choices = sorted(
            permutations(by_variety[:_MOST_ANSWERS], len(missing)),
            key=lambda columns: (
                by_variety.index(columns[0]) > by_variety.index(columns[-1]),
                sum(map(by_variety.index, columns)),
            ),
        )
        answers = {}
        for columns in islice(choices, _MOST_ANSWERS):
            pairs = list(zip(missing, columns, strict=True))
            meaning = "If " + " and ".join(f"the {role} is {column}" for role, column in pairs)
            answers[meaning] = [word for role, column in pairs for word in (f"--{role}", column)]
        wanted = " and which the ".join(missing)
        raise QuestionError(f"Which column of {table.name} is the {wanted}?", answers)


def periods_of_totals(table: Table, rows: pd.DataFrame, unused: Sequence[str]) -> list[str]:
    """The columns of time, if each row is a member's total for a category in one period.

    Such rows hardly ever repeat, although they often would with their periods shuffled.
    """
    columns = [c for c in unused if is_date(table, c) or _is_period(table, c)]
    if not columns:
        return []
    periods = table.cells.loc[rows.index].groupby(columns, sort=False).ngroup().to_numpy()
    cells = rows.groupby(["member", "category"], sort=False, dropna=False).ngroup().to_numpy()
    repeats, by_chance = (
        pd.Series(cells * (periods.max() + 1) + each).duplicated().mean()
        for each in (periods, np.random.default_rng(0).permutation(periods))
    )
    return columns if by_chance >= _COMMON_REPEATS and repeats <= by_chance / 10 else []


def _is_period(table: Table, column: str) -> bool:
    is_named = not vocabulary.PERIOD_WORDS.isdisjoint(vocabulary.words(column))
    return is_named or bool(table.sample[column].str.fullmatch(vocabulary.PERIOD_PATTERN).all())
