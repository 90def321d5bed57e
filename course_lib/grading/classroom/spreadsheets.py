"""Read a CSV file that may have been through a spreadsheet, keeping every cell as text."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.files import decode_text

DELIMITERS = ",;\t"
_MAX_BYTES = 100 * 2**20
_NUMBER = re.compile(r"(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Cells:
    """The header, which is row `top` of its file, and the rows below it, all equally long."""

    lines: list[list[str]]
    delimiter: str
    top: int


FindHeader = Callable[[list[list[str]]], int | None]


def read_rows(path: Path, find_header: FindHeader) -> tuple[list[list[str]], str, int] | None:
    """The rows, the first delimiter under which a header is found, and that header's index."""
    text = _read_text(path)
    for delimiter in DELIMITERS:
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{path} is not a CSV file: {error}.") from None
        if (top := find_header(rows)) is not None:
            n_sound = 0
            with suppress(csv.Error):
                for _ in csv.reader(
                    io.StringIO(text, newline=""), delimiter=delimiter, strict=True
                ):
                    n_sound += 1
            if n_sound < len(rows):
                raise CourseError(
                    f"{path}, row {n_sound + 1}: A cell starts with a quote, and does not end with "
                    'one. Close it, and write any quote inside it as "".'
                )
            return rows, delimiter, top
    return None


def read_cells(path: Path, find_header: FindHeader) -> Cells | None:
    """The table that starts at the header. None if there is no header."""
    if (found := read_rows(path, find_header)) is None:
        return None
    lines, delimiter, top = found
    width = max(map(len, lines))
    lines = [line + [""] * (width - len(line)) for line in lines[top:]]
    first = next(i for i in range(width) if any(line[i].strip() for line in lines))
    return Cells([line[first:] for line in lines], delimiter, top + 1)


def _read_text(path: Path) -> str:
    if path.stat().st_size > _MAX_BYTES:
        raise CourseError(f"{path} is larger than {_MAX_BYTES // 2**20} MB.")
    content = path.read_bytes()
    # Other text that is added to UTF-16 would decode without an error, to nonsense.
    last_row = content.rpartition("\n".encode("utf-16-le"))[2]
    if content.startswith(codecs.BOM_UTF16_LE) and last_row and 0 not in last_row:
        raise CourseError(
            f"{path} is in UTF-16, but text in another encoding was added at its end: move that "
            "text into the columns with a spreadsheet, or write the whole file in UTF-8."
        )
    try:
        text = decode_text(content)
    except UnicodeDecodeError:
        raise CourseError(f'{path} is not text in one encoding: save it as "CSV UTF-8".') from None
    if not text.strip():
        raise CourseError(f"{path} is not a CSV file with a header.")
    return text


def number_in(cell: str) -> float | None:
    """The number in a cell, with either decimal mark. None if it is negative or no number.

    >>> number_in(" 8,5"), number_in("EX")
    (8.5, None)
    """
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None
