"""Find the column that says which rows are known anomalies, and read it."""

import re
from dataclasses import dataclass

import numpy as np

from course_lib.errors import CourseError
from course_lib.reports.tables import Roles, Table, find_by_name, is_none, vocabulary
from course_lib.reports.tables.numbers import is_blank
from course_lib.reports.tables.vocabulary import ANOMALOUS, NORMAL, UNLABELLED
from course_lib.text import counted, listed


@dataclass(frozen=True)
class Labels:
    """Two masks over the rows. A row with no label is in neither."""

    anomalous: np.ndarray
    normal: np.ndarray

    @property
    def known(self) -> np.ndarray:
        return np.asarray(self.anomalous | self.normal)

    def among(self, rows: np.ndarray) -> "Labels":
        return Labels(self.anomalous & rows, self.normal & rows)


def label_column(roles: Roles, chosen: str | None) -> str | None:
    """A word such as "anomaly" in the name is not enough: "temperature anomaly" is measured."""
    if chosen is not None:
        return None if is_none(chosen) else roles.table.column(chosen, "--label")
    for column in (c for c in roles.free() if vocabulary.mentions(c, vocabulary.LABEL_WORDS)):
        values = {_spelling(cell) for cell in roles.table.sample[column].unique()} - {""}
        if values and values <= {*ANOMALOUS, *NORMAL, *UNLABELLED, "-1"}:
            return column
    return find_by_name(roles.free(), vocabulary.CERTAIN_LABEL)


def read_labels(
    table: Table, column: str | None, anomaly_value: str | None, *, is_required: bool
) -> tuple[Labels, list[str]]:
    """The labels, and notes on them. Unless `is_required`, labels that make no sense give none."""
    no_rows = np.zeros(len(table.cells), dtype=bool)
    if column is None:
        return Labels(no_rows, no_rows), []
    cells = table.cells[column]
    spellings = {cell: _spelling(cell) for cell in cells[~is_blank(cells)].unique()}
    values = set(spellings.values()) - UNLABELLED

    def rows_of(words: set[str]) -> np.ndarray:
        return np.asarray(cells.isin([cell for cell, word in spellings.items() if word in words]))

    odd, fault = values & ANOMALOUS, None
    if anomaly_value is not None:
        odd = values & {_spelling(anomaly_value)}
    elif "-1" in values and values <= {"-1", "1"}:
        odd = {"-1"} if rows_of({"-1"}).mean() <= 0.5 else values - {"-1"}
    elif not values <= ANOMALOUS | NORMAL:
        found = listed([repr(value[:20]) for value in sorted(values)], most=5)
        fault = f"holds {found}, not labels such as 0 and 1"
    elif rows_of(odd).mean() > 0.5:
        fault = "seems to call most rows anomalies"
    if fault:
        advice = "name the value that marks an anomaly with --anomaly-value"
        sentence = f"The column {column} of {table.name} {fault}: {advice}."
        if is_required:
            raise CourseError(sentence)
        return Labels(no_rows, no_rows), [f"No labels were used. {sentence}"]
    anomalous, normal = rows_of(odd), rows_of(values - odd)
    if anomalous.any() and not normal.any():
        normal = ~anomalous
    marks = f" ({listed(sorted(odd))})" if odd else ""
    return Labels(anomalous, normal), [
        f"Labels, from {column}: {counted(anomalous.sum(), 'row')} marked anomalous{marks}, "
        f"{normal.sum():,} normal, {(~anomalous & ~normal).sum():,} unlabelled."
    ]


def _spelling(cell: str) -> str:
    """One spelling for +1, 1.0 and 1,00, and for Yes and YES."""
    word = cell.strip().casefold().replace("\u2212", "-")
    return re.sub(r"^\+?(-?\d+)(?:[.,]0*)?$", r"\1", word)
