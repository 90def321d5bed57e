"""Read overrides.csv, in which the instructor changes marks, comments and gives extensions."""

import codecs
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.files import spreadsheet_cell
from course_lib.grading.classroom.lms.matching import Person
from course_lib.grading.classroom.lms.names import plain
from course_lib.grading.classroom.spreadsheets import DELIMITERS, number_in, read_rows
from course_lib.grading.exercise import Exercise
from course_lib.text import listed

OVERRIDES_NAME = "overrides.csv"
WHOLE = ""
"""Stands for the whole work, in place of a function's name."""
_COLUMNS = ("student", "function", "points", "comment", "extension", "private note")
_YES, _NO = ("yes", "y", "x", "true"), ("", "no", "n", "false")
_EMPTY_CELL = re.compile(rf"([{DELIMITERS}])(| +|yes|no)\1", re.IGNORECASE)
_ONE_COLUMN = (
    "seems to hold several cells in one: give each value its own column. "
    "In Excel, Data > Text to Columns does that."
)


@dataclass
class Override:
    """What the file says about one student or group. Points and comments are by function."""

    points: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    has_extension: bool | None = None

    def over(self, group: "Override") -> "Override":
        """A member's own rows, on top of those for their group."""
        points = {**group.points, **self.points}
        if self.points and WHOLE not in self.points:
            points.pop(WHOLE, None)
        comments = {
            name: "\n".join(each.comments[name] for each in (group, self) if name in each.comments)
            for name in {**group.comments, **self.comments}
        }
        return Override(points, comments, self.has_extension or group.has_extension)


class Names:
    """Finds the student or group that the instructor means."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._aliases: dict[str, set[str]] = defaultdict(set)
        self._labels = {p.label for p in people} | {p.submission for p in people if p.submission}
        for label in self._labels:
            for alias in (label, re.sub(r"_\d+$", "", label)):
                self._aliases[_loosely(alias)].add(label)
        for person in people:
            student = person.student
            # A row has the sheet's label until the student's work arrives.
            for alias in [student.id, student.label, *student.aliases] if student else []:
                self._aliases[_loosely(alias)].add(person.label)

    def __contains__(self, name: str) -> bool:
        return bool(plain(name) and self._aliases.get(_loosely(name)))

    def is_exact(self, name: str) -> bool:
        return not self._labels.isdisjoint([name, name.removeprefix("'")])

    def starts(self, text: str) -> bool:
        """Whether `text` is a label with something more after it."""
        return any(self.is_exact(text[: gap.start()]) for gap in re.finditer(r"[\s,;]", text))

    def find(self, name: str) -> str:
        name = unicodedata.normalize("NFC", name)
        if self.is_exact(name):
            return name if name in self._labels else name[1:]
        found = sorted(self._aliases[_loosely(name)] if plain(name) else [])
        if "?" in name:
            # A spreadsheet saves each letter that its encoding lacks as a question mark.
            pattern = re.escape(name).replace(r"\?", r"[^\x00-\x7f]")
            found = sorted(label for label in self._labels if re.fullmatch(pattern, label))
        if len(found) == 1:
            return found[0]
        if found:
            raise CourseError(f"{name!r} fits {listed(found)}: write one of these in full.")
        similar = get_close_matches(name, sorted(self._labels), n=1)
        advice = f"did you mean {similar[0]}?" if similar else "use a name from grades.csv."
        raise CourseError(f"No student is called {name!r}: {advice}")


def _loosely(name: str) -> str:
    """Spreadsheets also drop the zeros at the start of a number."""
    return plain(name).lstrip("0")


def blank_overrides(labels: Sequence[str]) -> bytes:
    """UTF-16 with tabs, which Excel opens in columns whatever the locale's list separator is.

    A `sep=` line would do that too, but Excel then reads UTF-8 as if it were the local code page.
    """
    rows = ["\t".join(_COLUMNS), *(_quoted(label) + "\t" * (len(_COLUMNS) - 1) for label in labels)]
    text = "".join(f"{row}\r\n" for row in rows)
    return codecs.BOM_UTF16_LE + text.encode("utf-16-le", errors="replace")


def _quoted(label: str) -> str:
    """LibreOffice splits at commas and semicolons as well, unless they are inside quotes."""
    cell = str(spreadsheet_cell(label))
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', cell) else cell


def read_overrides(path: Path, names: Names, exercises: Sequence[Exercise]) -> dict[str, Override]:
    """The overrides by student or group. A row that could be read in two ways is refused."""
    if not path.exists():
        return {}
    if (found := read_rows(path, _find_header)) is None:
        raise CourseError(f"{path} needs its header, in a cell for each of {listed(_COLUMNS)}.")
    lines, delimiter, top = found
    known = {plain(column): column for column in _COLUMNS}
    header = [known.get(plain(cell), "") for cell in lines[top]]
    if twice := [column for column in _COLUMNS if header.count(column) > 1]:
        raise CourseError(f"{path}, row {top + 1}: Two columns are called {twice[0]!r}.")
    maxima = {exercise.name: exercise.points for exercise in exercises}
    overrides: dict[str, Override] = defaultdict(Override)
    for index, line in enumerate(lines):
        if index == top:
            continue
        try:
            row = _by_column(header, line)
            _refuse_joined_cells(row, names, maxima)
            if row["function"] or row["points"] or row["comment"] or row["extension"]:
                if delimiter == ",":
                    _refuse_split_cells(row, len(line) > len(header))
                _add(overrides[names.find(row["student"])], row, maxima)
        except CourseError as error:
            raise CourseError(f"{path}, row {index + 1}: {error}") from None
    return dict(overrides)


def _by_column(header: Sequence[str], line: Sequence[str]) -> dict[str, str]:
    row = dict.fromkeys(_COLUMNS, "")
    for column, cell in zip_longest(header, map(str.strip, line), fillvalue=""):
        if column:
            row[column] = cell
        elif cell:
            raise CourseError(f"{cell!r} is outside the columns {listed(_COLUMNS)}.")
    return row


def _refuse_joined_cells(row: Mapping[str, str], names: Names, functions: Collection[str]) -> None:
    """A stray quote or the wrong delimiter hides cells, or whole rows, inside one cell."""
    for column, cell in row.items():
        for line in cell.splitlines()[1:]:
            first, *rest = (part.strip(' "') for part in re.split(f"[{DELIMITERS}]", line))
            if rest and (first in names or (rest[1:] and rest[0] in ("", *functions))):
                raise CourseError(
                    f"The {column} runs on into a line that looks like the row of {first!r}: "
                    "end it with a quote, or reword that line."
                )
    name = row["student"]
    # A name alone says nothing, so it may be that of someone who has left.
    is_alone = not (row["points"] or row["comment"] or row["extension"] or names.is_exact(name))
    if is_alone and (names.starts(name) or sum(map(name.count, DELIMITERS)) > 1):
        raise CourseError(f"{name!r} {_ONE_COLUMN}")
    for column in ("comment", "private note"):
        if row[column].startswith(tuple(DELIMITERS)) or _EMPTY_CELL.search(row[column]):
            raise CourseError(f"The {column} {row[column]!r} {_ONE_COLUMN}")


def _refuse_split_cells(row: Mapping[str, str], is_too_long: bool) -> None:
    """A comma outside quotes moves the rest of its row into the wrong columns."""
    if row["points"].isdecimal() and row["comment"].isdecimal():
        raise CourseError(f"A comma splits the points: write {row['points']}.{row['comment']}.")
    if is_too_long:
        raise CourseError("It has more cells than the header: put quotes round text with a comma.")


def _find_header(lines: list[list[str]]) -> int | None:
    headers = ({plain(cell) for cell in line} for line in lines)
    return next(
        (i for i, names in enumerate(headers) if "student" in names and len(names) > 1), None
    )


def _add(override: Override, row: Mapping[str, str], maxima: Mapping[str, float]) -> None:
    spellings = {name.casefold(): name for name in maxima}
    function = spellings.get(row["function"].casefold(), row["function"])
    if function and function not in maxima:
        raise CourseError(
            f"{function!r} is not graded here, where the functions are {listed([*maxima])}."
        )
    if row["points"]:
        points, most = number_in(row["points"]), maxima.get(function, sum(maxima.values()))
        if points is None or points > most:
            raise CourseError(f"The points must be from 0 to {most:g}, not {row['points']!r}.")
        if override.points.setdefault(function, points) != points:
            raise CourseError(
                f"An earlier row gives {row['student']} other points for the same work."
            )
    if row["comment"] and row["comment"] != (earlier := override.comments.get(function)):
        override.comments[function] = f"{earlier}\n{row['comment']}" if earlier else row["comment"]
    if row["extension"].casefold() not in _YES + _NO:
        raise CourseError(f"An extension must be yes or empty, not {row['extension']!r}.")
    if row["extension"]:
        is_given = row["extension"].casefold() in _YES
        if override.has_extension not in (None, is_given):
            raise CourseError(f"An earlier row says otherwise of {row['student']}'s extension.")
        override.has_extension = is_given
