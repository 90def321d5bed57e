"""Names for the items, from a column of the same table or from a second file."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from course_lib.errors import CourseError
from course_lib.files import encoding_of
from course_lib.reports.sampling import MOSTLY
from course_lib.reports.tables import Kind, Reading, Roles, find_by_name, read_table, vocabulary
from course_lib.reports.tables.grid import MAX_BYTES

_ID_AND_TITLE = re.compile(r'\s*([^\s,;|]+) +"?([^\s,;|][^\t]*?)"?\s*')


@dataclass(frozen=True)
class Titles:
    """`text` has one entry for each item, which is "" where no title was found."""

    text: pd.Series
    source: str


def titles_from_column(
    roles: Roles, item: str, items: pd.Index, chosen: str | None
) -> Titles | None:
    """From the column that --title names, or else a named one that pairs off with the items."""
    table = roles.table
    try:
        columns = [table.column(chosen, "--title")] if chosen else _named_titles(roles)
    except CourseError as error:
        raise CourseError(f"{error} For a file of titles, give --titles.") from None
    for column in columns:
        pairs = _pairs(table.ids(item), table.cells[column])
        if chosen or pairs.nunique().min() >= len(pairs) * 2 / 3:
            roles.assign(column, "title")
            return Titles(_by_item(pairs, items), column)
    return None


def titles_from_file(path: Path, items: pd.Index, chosen: str | None, reading: Reading) -> Titles:
    """From a table with a column of ids, or from lines of an id, a space and a title.

    The encoding in `reading` was given for the main file, so it is ignored if this one is Unicode.
    """
    content = path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_BYTES else b""
    encoding = encoding_of(content)
    if not encoding.casefold().startswith("utf"):
        encoding = reading.encoding or encoding
    lines = list(
        filter(str.strip, content.decode(encoding, "replace").lstrip("\ufeff").splitlines())
    )
    split = [match.groups() for line in lines if (match := _ID_AND_TITLE.fullmatch(line))]
    pairs = pd.DataFrame(split, columns=["id", "text"])
    if len(pairs) >= MOSTLY * len(lines) and pairs["id"].isin(items).any():
        return Titles(_by_item(pairs, items), path.name)
    try:
        table = read_table(path, Reading(encoding=encoding, sheet=reading.sheet))
    except CourseError as error:
        raise CourseError(str(error).replace("--sheet", "--titles-sheet")) from None
    overlap = {c: int(items.isin(table.possible_ids(c).dropna()).sum()) for c in table.columns}
    if not any(overlap.values()):
        raise CourseError(
            f"{path.name} has none of the items, such as {items[0]!r}: "
            "--titles takes a file with an item's id and its title on each line."
        )
    roles = Roles(table)
    matching = [c for c in table.columns if overlap[c] and c not in _named_titles(roles)]
    key = find_by_name(matching, [*vocabulary.ITEM, "id"]) or max(overlap, key=overlap.__getitem__)
    roles.assign(key, "item")
    found = [table.column(chosen, "--title")] if chosen else _named_titles(roles)
    if not (found := found or roles.free(Kind.TEXT, Kind.CONSTANT)):
        raise CourseError(f"{path.name} has no column of words for titles: name one with --title.")
    pairs = _pairs(table.ids(key), table.cells[found[0]])
    return Titles(_by_item(pairs, items), f"{found[0]} of {path.name}")


def _named_titles(roles: Roles) -> list[str]:
    return [
        column
        for ending in vocabulary.TITLE_ENDINGS
        for column in roles.free()
        if vocabulary.spellings(column)[0].endswith(ending)
        and not vocabulary.mentions(column, vocabulary.PERSON)
    ]


def _pairs(ids: pd.Series, text: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"id": ids, "text": text.where(text != "")}).dropna().drop_duplicates()


def _by_item(pairs: pd.DataFrame, items: pd.Index) -> pd.Series:
    """Each item's first title."""
    first = pairs.drop_duplicates("id").set_index("id")["text"]
    return first.reindex(items).fillna("").reset_index(drop=True)
