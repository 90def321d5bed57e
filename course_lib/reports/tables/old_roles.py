"""The earlier resolver, until the readers of logs use `roles`."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_lib.errors import CourseError
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.roles import is_none
from course_lib.reports.tables.table import Table, is_plainly_identifier
from course_lib.reports.tables.vocabulary import find_by_name
from course_lib.text import listed

_DATE = (
    r"(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?:\d\d"
    r"|\d\d?[- ][a-z]{3,9}[- ,]+\d\d+|[a-z]{3,9} \d\d?,? \d{4})(?:\D.*)?"
)
# Seconds or milliseconds since 1970, from 1995 to 2033; and dates such as 20240131.
_TIME_AS_NUMBER = r"(?:[89]\d{8}|1\d{9})(?:\d{3})?|(?:19|20)\d\d[01]\d[0-3]\d"
_DATE_OR_TIME = f"(?i)(?:{_DATE}|{_TIME_AS_NUMBER})"
_MIN_COUNTER_ROWS = 10


@dataclass(frozen=True)
class Role:
    """`chosen` is the value of the option `--name`. "none" there turns an optional role off."""

    name: str
    synonyms: Sequence[str]
    chosen: str | None = None
    is_optional_number: bool = False
    is_found_by_position: bool = True


def assign_roles(table: Table, roles: Sequence[Role]) -> dict[str, str]:
    """Each role's column, by the role's name. An optional role with no column is left out."""
    roles = [r for r in roles if not (r.is_optional_number and is_none(r.chosen))]
    found = {
        role.name: table.column(role.chosen, f"--{role.name}") for role in roles if role.chosen
    }
    if len(set(found.values())) < len(found):
        raise CourseError(f"{listed([f'--{role}' for role in found])} need different columns.")

    def free() -> list[str]:
        return [column for column in table.columns if column not in found.values()]

    for role in roles:
        if role.name not in found and (named := find_by_name(free(), role.synonyms)):
            found[role.name] = named
    for role in (role for role in roles if role.name not in found and role.is_found_by_position):
        candidates = [
            c for c in free() if not is_date(table, c) and not _is_row_number(table, c, roles)
        ]
        if role.is_optional_number:
            candidates = [
                c for c in candidates if table.is_numeric(c) and not is_identifier(table, c)
            ]
            if table.has_header and len(candidates) > 1:
                raise CourseError(
                    f"In {table.name}, the {role.name} could be {' or '.join(candidates[:5])}: "
                    f"name it with --{role.name}, or give --{role.name} none."
                )
        elif not candidates:
            raise CourseError(
                f"{table.name} has no column left for the {role.name}, having only "
                f"{listed(table.columns, 20)}: name one with --{role.name}."
            )
        if candidates:
            found[role.name] = candidates[0]
    return {role.name: found[role.name] for role in roles if role.name in found}


def is_date(table: Table, column: str) -> bool:
    """Whether it holds dates or times, as text or as numbers. A duration is not one."""
    if table.is_quantity(column):
        return False
    values = table.sample[column][table.sample[column] != ""]
    if len(values) and values.str.fullmatch(_DATE_OR_TIME).mean() >= MOSTLY:
        return True
    words = vocabulary.words(column)
    if words == ["time"]:
        # Numbers called time may be durations, unless they are sorted.
        return not table.is_numeric(column) or _is_in_order(table, column)
    return not vocabulary.DATE_WORDS.isdisjoint(words[-1:]) or "".join(words) in vocabulary.TIME


def is_identifier(table: Table, column: str) -> bool:
    """Whether it may hold ids or row numbers. A sorted measurement can pass this test too."""
    return is_plainly_identifier(table, column) or _counts_up(table, column)


def _is_in_order(table: Table, column: str) -> bool:
    steps = table.numbers(column)[1:] - table.numbers(column)[:-1]
    return not ((steps > 0).any() and (steps < 0).any())


def _counts_up(table: Table, column: str) -> bool:
    """Whether it holds whole numbers, each larger than the last, as row numbers do."""
    values = table.sample[column]
    if len(values) < _MIN_COUNTER_ROWS or not values.str.fullmatch(r"\d{1,15}").all():
        return False
    return bool((values.astype("int64").diff().iloc[1:] > 0).all())


def _is_row_number(table: Table, column: str, roles: Sequence[Role]) -> bool:
    n_required = sum(not role.is_optional_number for role in roles)
    is_spare_first_column = column == table.columns[0] and len(table.columns) > n_required
    return is_spare_first_column and _counts_up(table, column)
