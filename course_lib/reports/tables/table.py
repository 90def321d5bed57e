"""A table of text, whose columns become numbers or ids when they are asked for as such."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.sampling import MOSTLY, evenly_spaced
from course_lib.reports.tables import identifiers, numbers, quantities, vocabulary
from course_lib.reports.tables.baskets import find_baskets
from course_lib.reports.tables.grid import read_grid
from course_lib.reports.tables.layout import TableParts, find_parts
from course_lib.reports.tables.totals import subtotal_rows
from course_lib.text import counted, listed

_SAMPLE_ROWS = 2000
_MOST_NAMED = 40


@dataclass(frozen=True)
class Reading:
    """How to read an ambiguous file. A setting that is None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    """The header's line, counted from 1, or 0 if there is none."""
    sheet: str | None = None
    dates: str | None = None
    """Either day-first or month-first, for dates such as 01/02/2024."""


@dataclass
class Table:
    """`cells` holds text, "" where empty, and is indexed by each row's line in the file."""

    name: str
    cells: pd.DataFrame
    has_header: bool
    notes: list[str]
    """Sentences on how the file was read. `numbers` and `ids` may add to them."""
    usual_mark: str = "."
    decimal: str | None = None
    reading: Reading = field(default_factory=Reading)
    """What the caller of `read_table` specified."""
    holds_baskets: bool = False
    """Whether the file has a basket to a line. If so, the columns are basket and item."""
    units: dict[str, str] = field(default_factory=dict)
    """The unit of each column of quantities that `numbers` has read."""
    _is_quantity: dict[str, bool] = field(default_factory=dict, repr=False)
    _numbers: dict[str, np.ndarray] = field(default_factory=dict, repr=False)

    @property
    def columns(self) -> list[str]:
        return list(self.cells.columns)

    @cached_property
    def sample(self) -> pd.DataFrame:
        return self.cells.iloc[evenly_spaced(len(self.cells), _SAMPLE_ROWS)]

    def column(self, wanted: str, option: str) -> str:
        """The column that the user means by a name in any case, or by a number from 1."""
        for matches in (
            [name for name in self.columns if name == wanted],
            [name for name in self.columns if name.casefold() == wanted.strip().casefold()],
            [name for number, name in enumerate(self.columns, start=1) if str(number) == wanted],
        ):
            if matches:
                return matches[0]
        names = listed(self.columns, 20)
        raise CourseError(f"{self.name} has no column {wanted!r}: {option} takes one of {names}.")

    def is_numeric(self, column: str) -> bool:
        """Whether the column has values, and nearly all of them are numbers."""
        if numbers.is_plain(self.sample[column]):
            return True
        values = self._values(column)
        return len(values) > 0 and bool(numbers.looks_numeric(values).mean() >= MOSTLY)

    def is_quantity(self, column: str) -> bool:
        """Whether it holds durations, or numbers with units. `numbers` reads such a column too."""
        if column not in self._is_quantity:
            self._is_quantity[column] = not self.is_numeric(column) and quantities.are_quantities(
                column, self._values(column)
            )
        return self._is_quantity[column]

    def numbers(self, column: str) -> np.ndarray:
        """The column as floats, with NaN for a cell that is empty or says n/a.

        Quantities are converted to one unit, which goes into `units` and `notes`.
        """
        if column not in self._numbers:
            text, expected = self.cells[column], "a finite number"
            mark = self.decimal or self._decimal_mark(column)
            if self.is_quantity(column):
                read = quantities.parse(text, mark)
                values, self.units[column] = read.values, read.unit
                expected = f"something that can be converted to {read.unit}"
                self._note(f"Read {column} as {read.how}.")
            else:
                values = self._in_one_unit(column, numbers.parse(text, mark))
            if np.isinf(values).any():
                row = int(np.isinf(values).argmax())
                raise CourseError(
                    f"On line {text.index[row]} of {self.name}, {column} is "
                    f"{text.iloc[row][:40]!r}, not {expected}: correct it or empty the cell."
                )
            self._numbers[column] = values
        return self._numbers[column]

    def ids(self, column: str) -> pd.Series:
        """The column as text, so that 007 is not 7. It is missing where a row has no id.

        1000.0 is the id 1000, and `notes` says so if both occur. Rounded ids are refused.
        """
        text = self.cells[column]
        if (line := identifiers.first_rounded(text)) is not None:
            raise CourseError(
                f"On line {line} of {self.name}, {column} is {text[line]}, an id that lost its "
                "last digits when it was stored as a number: export the file again, with that "
                "column as text."
            )
        whole = identifiers.as_whole_numbers(text)
        changed = whole != text
        if changed.any() and len(twins := whole[changed & whole.isin(text[~changed].unique())]):
            self._note(
                f"In {column}, ids written in two ways, such as {twins.iloc[0]} and "
                f"{text[twins.index[0]]}, were taken as one."
            )
        return self._without_blanks(column, whole)

    def possible_ids(self, column: str) -> pd.Series:
        """As `ids`, for searching a column that may hold none. It notes and refuses nothing."""
        return self._without_blanks(column, identifiers.as_whole_numbers(self.cells[column]))

    def unused(self, accounted_for: Iterable[str | None]) -> list[str]:
        """The other columns, in the file's order."""
        known = set(accounted_for)
        return [name for name in self.columns if name not in known]

    def unused_notes(self, accounted_for: Iterable[str | None]) -> list[str]:
        """One sentence that names the other columns, or none if there are none."""
        unused = self.unused(accounted_for)
        return [f"Not used: {listed(unused, _MOST_NAMED)}."] if unused else []

    def to_frame(self) -> pd.DataFrame:
        """A DataFrame with numbers as floats, and text and ids as text."""
        columns = {
            name: self.numbers(name)
            if self.is_numeric(name) and not is_plainly_identifier(self, name)
            else self.ids(name).array
            if is_plainly_identifier(self, name)
            else self._without_blanks(name, self.cells[name]).array
            for name in self.columns
        }
        return pd.DataFrame(columns)

    def _note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def _without_blanks(self, column: str, text: pd.Series) -> pd.Series:
        is_numeric = self.is_numeric(column)
        return text.mask(numbers.is_blank(text) if is_numeric else text.isin(vocabulary.NO_ID))

    def _in_one_unit(self, column: str, values: np.ndarray) -> np.ndarray:
        """Take 0.45 among percentages as 45%, and point out a mixture of currencies."""
        text = self.cells[column]
        if not text.str.contains("[%$€£¥₹]").any():
            return values
        signs = [sign for sign in "$€£¥₹" if text.str.contains(sign, regex=False).any()]
        if len(signs) > 1:
            self._note(f"{column} mixes {listed(signs)}. The amounts were not converted.")
        is_percent = text.str.endswith("%").to_numpy(bool)
        is_bare = ~is_percent & np.isfinite(values) & (values != 0)
        if is_percent.any() and is_bare.any():
            are_shares = abs(values[is_bare]).max() <= 1 < np.median(abs(values[is_percent]))
            example = "0.45" if are_shares else "45"
            self._note(f"In {column}, some cells have no % sign: {example} was taken as 45%.")
            return np.where(is_bare & are_shares, 100 * values, values)
        return values

    def _values(self, column: str) -> pd.Series:
        text = self.sample[column]
        if (text == "").mean() > MOSTLY:
            text = self.cells[column][self.cells[column] != ""].head(_SAMPLE_ROWS)
        return text[~numbers.is_blank(text)]

    @cached_property
    def _evidence(self) -> Counter[str]:
        numeric = [self._values(name) for name in self.columns[:100] if self.is_numeric(name)]
        return sum((Counter(numbers.decimal_evidence(values)) for values in numeric), Counter())

    def _decimal_mark(self, column: str) -> str:
        """The decimal mark that the column uses, or else the file. A cell like 1,234 fits both."""
        if numbers.is_plain(self.cells[column]):
            return "."
        values = self._values(column)
        if self.is_quantity(column):
            values = quantities.amounts_of(values)
        if own := +Counter(numbers.decimal_evidence(values)):
            return own.most_common(1)[0][0]
        if len(self._evidence) == 1:
            return next(iter(self._evidence))
        other = "," if self.usual_mark == "." else "."
        doubtful = values[values.str.contains(other, regex=False) & numbers.looks_numeric(values)]
        if len(doubtful):
            raise CourseError(
                f"On line {doubtful.index[0]} of {self.name}, {doubtful.iloc[0]!r} could be a "
                "fraction or thousands: give --decimal point or --decimal comma."
            )
        return self.usual_mark


def is_plainly_identifier(table: Table, column: str) -> bool:
    """Whether its name or its leading zeros show that it holds ids."""
    words = vocabulary.words(column)
    is_named = words[-1:] == ["id"] or column.endswith(vocabulary.ID_ENDINGS)
    is_named |= bool(
        vocabulary.find_by_name([column], [*vocabulary.IDENTIFIER, *vocabulary.USER, "item"])
    )
    values = table.sample[column][table.sample[column] != ""]
    is_whole = (
        bool(values.str.fullmatch(r"\d+(?:[.,]0)?").mean() >= MOSTLY) if len(values) else False
    )
    is_padded = is_whole and bool(values.str.match(r"0\d").any())
    return is_padded or (is_named and (is_whole or not table.is_numeric(column)))


def read_table(path: str | Path, reading: Reading | None = None) -> Table:
    """Read a CSV, TSV or other text table, a spreadsheet, or a Parquet file.

    `to_frame()` on the result gives a DataFrame, and `notes` says how the file was read.
    """
    path, reading = Path(path), reading or Reading()
    decimal = {"point": ".", "comma": ","}.get(reading.decimal or "", reading.decimal)
    if decimal not in (None, ".", ","):
        raise CourseError("--decimal takes point or comma.")
    if reading.dates not in (None, "day-first", "month-first"):
        raise CourseError("--dates takes day-first or month-first.")
    grid = read_grid(path, reading.encoding, reading.separator, reading.sheet)
    if grid.names is None and not reading.header and (baskets := find_baskets(grid.cells)):
        notes = [f"Read {path.name} as {grid.description}.", baskets.how]
        return Table(path.name, baskets.log, True, notes, reading=reading, holds_baskets=True)
    is_guess = grid.separator == "," and reading.separator is None
    if grid.names is None:
        parts = find_parts(grid.cells, path.name, reading.header, may_split_numbers=is_guess)
        where = "no header" if parts.header is None else f"the header on line {parts.header.name}"
    else:
        parts = TableParts(grid.cells[(grid.cells != "").any(axis=1)], pd.Series(grid.names), {})
        where, decimal = "named columns", decimal or "."
        if parts.body.empty:
            raise CourseError(f"{path.name} has no rows.")
    cells = _named(parts)
    if is_guess and parts.header is None:
        _refuse_split_fractions(path.name, parts, cells)
    is_subtotal = subtotal_rows(cells)
    subtotals, cells = cells.index[is_subtotal], cells[~is_subtotal]
    notes = [f"Read {path.name} as {grid.description}, with {where}: {len(cells):,} rows."]
    notes += grid.notes
    if len(subtotals):
        lines = listed([str(line) for line in subtotals], 3)
        notes.append(f"Left out {counted(len(subtotals), 'row')} of totals, by line: {lines}.")
    notes += [
        f"Passed over {counted(count, 'line')} {why}." for why, count in parts.passed_over.items()
    ]
    if grid.separator == " ":
        notes += _short_line_notes(parts, cells.shape[1])
    has_header = parts.header is not None
    return Table(path.name, cells, has_header, notes, grid.usual_mark, decimal, reading)


def _named(parts: TableParts) -> pd.DataFrame:
    """The body with distinct column names. A column with no name and no value is dropped."""
    body = parts.body.fillna("")
    given = [""] * body.shape[1] if parts.header is None else parts.header.fillna("").tolist()
    kept = [number for number, name in enumerate(given) if name or (body[number] != "").any()]
    names: dict[str, None] = {}
    for position, number in enumerate(kept, start=1):
        name = " ".join(given[number].lstrip("#").split()) or given[number] or f"column {position}"
        names[f"{name} ({position})" if name in names else name] = None
    return body[kept].set_axis(list(names), axis=1)


def _short_line_notes(parts: TableParts, width: int) -> list[str]:
    """When spaces align the columns, a short line does not show which of its cells is empty."""
    short = parts.body.index[parts.body.notna().sum(axis=1) < width]
    if short.empty:
        return []
    return [
        f"Lines with too few values ({len(short):,}, from line {short[0]}) were taken to lack "
        "their last ones. If a gap lies further left, write n/a in it."
    ]


def _refuse_split_fractions(name: str, parts: TableParts, cells: pd.DataFrame) -> None:
    """Pairs of whole numbers under a single name may be one column with decimal commas."""
    if parts.passed_over and cells.shape[1] == 2 and cells.iloc[:, 1].str.fullmatch(r"\d*").all():
        raise CourseError(
            f"The commas in {name} could be decimal marks or separators: "
            "give --separator semicolon for one column, or --separator comma for two."
        )
