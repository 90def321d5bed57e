"""The items or categories that the user does not want offered: --exclude and --exclude-file."""

from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.reports.purchases.records import Purchases, ShopOptions
from course_lib.reports.tables import Reading, read_table, vocabulary
from course_lib.text import counted, listed


def find_excluded(
    options: ShopOptions, names: pd.Series, purchases: Purchases
) -> tuple[np.ndarray, list[str]]:
    """Their positions, and notes. `names` has each id and title, indexed by its position."""
    known, noun, file = {*names, *purchases.items}, options.nouns[1], options.exclude_file
    lists = ([entry] if entry.strip() in known else entry.split(",") for entry in options.exclude)
    given = [name.strip() for each in lists for name in each if name.strip()]
    if unknown := [name for name in given if name not in known]:
        example = [*get_close_matches(unknown[0], known), names.iloc[0]][0]
        raise CourseError(
            f"There is no {noun} {unknown[0]!r}: --exclude takes names exactly as in the "
            f"file, such as {example!r}."
        )
    notes = []
    if file:
        given += (in_file := _names_in(file, known - {""}))
        if known.isdisjoint(in_file):
            raise CourseError(f"{file.name} names no {noun}, such as {names.iloc[0]!r}.")
        if unknown := [name for name in given if name not in known]:
            notes.append(f"In {file.name}, these match no {noun}: {listed(unknown, 5)}.")
    found = np.unique(names.index[names.isin(given)].to_numpy(int))
    if len(found):
        notes.append(f"No list holds the {counted(len(found), noun)} that you excluded.")
    return found, notes


def _names_in(path: Path, known: set[str]) -> list[str]:
    """From the column that names most items, or from whole lines if they name more."""
    table = read_table(path, Reading(header=0))
    choices = [table.possible_ids(column).dropna().tolist() for column in table.columns]
    if headed := [
        c for c in choices if c and vocabulary.is_column_name(c[0]) and c[0] not in known
    ]:
        choices = [cells[1:] for cells in headed]
    elif len(table.columns) > 1:
        # A title may hold the comma or the space by which the lines were split.
        lines = table.cells.to_numpy(object).tolist()
        choices += [[mark.join(line).strip(", ") for line in lines] for mark in (" ", ", ", ",")]
        choices += lines if len(lines) == 1 else []
    return list(dict.fromkeys(max(choices, key=lambda names: len(known.intersection(names)))))
