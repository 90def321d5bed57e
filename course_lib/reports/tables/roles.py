"""Which column is what, for all three commands, and the one question about the rest.

A column takes a role from an option, from a recognised name, or from its place in a file that
has only the columns needed. Its values can veto a role, but never grant one. Anything else is
only proposed. A reader goes on with what is proposed, so that it finds all its doubts:

    roles = Roles(table, options.ignore)
    found = roles.find([Role("user", USER, options.user), Role("item", ITEM, options.item)])
    roles.assign(status, "only paid rows count")
    roles.doubt("Some rows are refunds.", ["--keep", ...], {"All rows count": ["--ignore", ...]})
    roles.settle()  # raises QuestionError if anything was in doubt
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from course_lib.errors import CourseError
from course_lib.reports.questions import QuestionError, Shown
from course_lib.reports.tables import vocabulary
from course_lib.reports.tables.kinds import Kind, kind_of
from course_lib.reports.tables.table import Table
from course_lib.text import listed, printable

_SAMPLE_VALUES = 3
# An option gives these a meaning, or a Windows shell does so even inside quotes.
_MISREAD = r"(?i)^none$|[,=$`]|%.*%"


def _always(column: str) -> bool:
    return True


@dataclass(frozen=True)
class Role:
    """A role for one column. The option `--name` chooses it, and `chosen` is its value."""

    name: str
    synonyms: Sequence[str]
    """Recognised names, likelier ones first: as the whole name, or as its last main word."""
    chosen: str | None = None
    fits: Callable[[str], bool] = _always
    """The veto on any column but a chosen one. Dates and empty columns never fit."""
    fits_unnamed: Callable[[str], bool] = _always
    """A further veto on a column whose name is not recognised."""
    is_optional: bool = False
    """If so, "none" turns it off, and only a file with no header gives it by place."""
    weak_synonyms: Sequence[str] = ()
    """Names that count only if no column has one of `synonyms`, as "order" does for the user."""


@dataclass(frozen=True)
class _Doubt:
    reason: str
    proposal: Sequence[str]
    alternatives: Mapping[str, Sequence[str]]


class Roles:
    """One reading of a table. `assigned` has the role of each column that has one, in words."""

    def __init__(self, table: Table, ignore: Sequence[str] = ()) -> None:
        self.table = table
        self.ignored = chosen_columns(table, ignore, "--ignore")
        self.assigned: dict[str, str] = {}
        self._kinds: dict[str, Kind] = {}
        self._doubts: list[_Doubt] = []

    def kind(self, column: str) -> Kind:
        if column not in self._kinds:
            self._kinds[column] = kind_of(self.table, column)
        return self._kinds[column]

    def free(self, *kinds: Kind) -> list[str]:
        """The columns that have no role and are not ignored; if `kinds` are given, only those."""
        columns = self.table.unused([*self.assigned, *self.ignored])
        return [column for column in columns if not kinds or self.kind(column) in kinds]

    def assign(self, column: str, role: str) -> None:
        """Give a column a role. The question's table shows `role`, so keep it to a few words."""
        self.assigned[column] = role

    def find(self, roles: Sequence[Role]) -> dict[str, str]:
        """Each role's column, by the role's name. An optional role may have none.

        List the roles in their usual order in a file. First `assign` any column that is
        accounted for, such as one that --keep names, so that it does not count as a spare one.
        """
        roles = [role for role in roles if not (role.is_optional and is_none(role.chosen))]
        found = {r.name: self.table.column(r.chosen, f"--{r.name}") for r in roles if r.chosen}
        # An option's column is used even if it is ignored: one question may propose both.
        if len({*found.values()}) < len(found):
            raise CourseError(f"{listed([f'--{name}' for name in found])} need different columns.")
        self.assigned |= {column: name for name, column in found.items()}
        for names in ("synonyms", "weak_synonyms"):
            for role in (role for role in roles if role.name not in found):
                if column := self.named(getattr(role, names), role.fits):
                    found[role.name] = column
                    self.assign(column, role.name)
        found |= self._place_or_propose([role for role in roles if role.name not in found])
        return {role.name: found[role.name] for role in roles if role.name in found}

    def named(self, synonyms: Sequence[str], fits: Callable[[str], bool] = _always) -> str | None:
        """The free column with one of these names, or the only one that ends in such a word."""
        free = self.free()
        for matches in vocabulary.columns_named(free, synonyms):
            if len(fitting := [c for c in matches if self._may_have_role(c) and fits(c)]) == 1:
                return fitting[0]
            if fitting:
                return None
        return None

    def doubt(
        self, reason: str, proposal: Sequence[str], alternatives: Mapping[str, Sequence[str]]
    ) -> None:
        """Add to the question. `reason` is one short sentence.

        `proposal` has the options that confirm what the reader now assumes. With them, this
        doubt must not arise again. `alternatives` maps a few words to the options to give instead.
        """
        self._doubts.append(_Doubt(reason, proposal, alternatives))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Make a question raised inside, such as one on the dates, a part of the one question."""
        try:
            yield
        except QuestionError as question:
            (meaning, proposal), *others = question.answers.items()
            self.doubt(f"{question} Proposed: {meaning}.", proposal, dict(others))

    def option(self, name: str, *columns: str) -> list[str]:
        """The words that give these columns to an option, such as "--ignore"."""
        return [name, ",".join(map(self.spelled, columns))] if columns else []

    def spelled(self, column: str) -> str:
        """A column as an option takes it: by name, or by number if the name would not do."""
        is_usable = printable(column) == column and not re.search(_MISREAD, column)
        number = str(self.table.columns.index(column) + 1)
        return column if is_usable or number in self.table.columns else number

    def settle(self) -> None:
        """Ask about every doubt at once. Call it before any slow work on the rows."""
        if not self._doubts:
            return
        answers = {"Yes": [word for doubt in self._doubts for word in doubt.proposal]}
        for doubt in self._doubts:
            rest = [word for other in self._doubts if other is not doubt for word in other.proposal]
            answers |= {text: [*rest, *words] for text, words in doubt.alternatives.items()}
        sample = self.table.sample
        shown = [
            Shown(c, [v for v in sample[c].unique() if v][:_SAMPLE_VALUES], self.assigned.get(c))
            for c in self.table.columns
        ]
        raise QuestionError(" ".join(doubt.reason for doubt in self._doubts), answers, shown)

    def _may_have_role(self, column: str) -> bool:
        return self.kind(column) not in (Kind.DATE, Kind.EMPTY)

    def _place_or_propose(self, roles: Sequence[Role]) -> dict[str, str]:
        spare = [column for column in self.free() if roles and self._may_have_role(column)]
        # Enough for each role and one rival, since a veto can be slow and a file wide.
        fitting = {
            role.name: list(
                islice(filter(role.fits_unnamed, filter(role.fits, spare)), len(roles) + 1)
            )
            for role in roles
        }
        found: dict[str, str] = {}
        for role in roles:
            if left := [column for column in fitting[role.name] if column not in found.values()]:
                found[role.name] = left[0]
            elif not role.is_optional:
                raise CourseError(
                    f"No column of {self.table.name} looks like the {role.name}, among "
                    f"{listed(self.table.columns, 20)}: if one is, name it with --{role.name}."
                )
        self.assigned |= {column: name for name, column in found.items()}
        optional = [role.name for role in roles if role.is_optional and role.name in found]
        is_by_place = list(found.values()) == spare and not (optional and self.table.has_header)
        if found and not is_by_place:
            self._doubt_roles(found, fitting, optional)
        return found

    def _doubt_roles(
        self, found: dict[str, str], fitting: dict[str, list[str]], optional: list[str]
    ) -> None:
        def options(columns: dict[str, str], without: Sequence[str] = ()) -> list[str]:
            words = [w for name, c in columns.items() for w in self.option(f"--{name}", c)]
            return words + [word for name in without for word in (f"--{name}", "none")]

        alternatives: dict[str, list[str]] = {}
        for name, column in found.items():
            rivals = [c for c in fitting[name] if c not in found.values()][:1]
            alternatives |= {f"The {name} is {c}": options(found | {name: c}) for c in rivals}
            if name in optional:
                others = {other: c for other, c in found.items() if c != column}
                alternatives[f"There is no {name}"] = options(others, [name])
        if len(needed := [name for name in found if name not in optional]) == 2:
            swapped = dict(zip(needed, [found[name] for name in reversed(needed)], strict=True))
            alternatives[f"Swap the {needed[0]} and the {needed[1]}"] = options(found | swapped)
        wanted = " or the ".join(found)
        self.doubt(f"No column's name shows the {wanted}.", options(found), alternatives)


def is_none(chosen: str | None) -> bool:
    """Whether an option that names a column was given as "none"."""
    return (chosen or "").casefold() == "none"


def chosen_columns(table: Table, entries: Sequence[str], option: str) -> list[str]:
    """The columns that an option such as --ignore names. An entry may be a list with commas."""
    whole = {name.casefold() for name in table.columns}
    lists = ([entry] if entry.casefold() in whole else entry.split(",") for entry in entries)
    return [table.column(name.strip(), option) for names in lists for name in names if name.strip()]
