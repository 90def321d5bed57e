"""Ids that a program has treated as numbers: 1000.0 for 1000, or 5.00001E+12 for a long one."""

from decimal import Decimal

import pandas as pd

from course_lib.errors import CourseError

_POINT_ZERO = r"^(-?\d+)[.,]00?$"
_FRACTION = r"-?\d+[.,]\d*[1-9]\d*"
_SCIENTIFIC = r"\d(?:[.,]\d+)?[eE]\+\d\d"
# A float holds every whole number below this. A spreadsheet keeps only 15 digits.
LARGEST_EXACT = 2**53
_LONGEST_SHOWN_WHOLE = 11
_TOO_MANY_FOR_CHANCE = 6


def refuse_rounded(text: pd.Series, file: str) -> None:
    for line, cell in _rounded(text).items():
        raise CourseError(
            f"On line {line} of {file}, {text.name} is {cell}, an id that lost its last digits "
            "when it was stored as a number: export the file again, with that column as text."
        )


def _rounded(text: pd.Series) -> pd.Series:
    text = text.drop_duplicates()
    short = text[text.str.fullmatch(_SCIENTIFIC)]
    # Where some ids show all their digits, the others are short only because they end in zeros.
    most_shown = max((len(_decimal(cell).as_tuple().digits) for cell in short), default=0)
    for cell in short:
        length = _decimal(cell).adjusted() + 1
        # R writes 100000 as 1e+05, and loses nothing.
        may_be_cut = length > _LONGEST_SHOWN_WHOLE or "E" in cell
        if (may_be_cut and most_shown < length) or _decimal(cell) >= LARGEST_EXACT:
            return pd.Series(short[short == cell])
    long = text[text.str.fullmatch(r"[1-9]\d{15,}")]
    is_cut = len(long) >= _TOO_MANY_FOR_CHANCE and long.str.fullmatch(r"\d{15}0+").all()
    return long if is_cut else long.head(0)


def as_whole_numbers(text: pd.Series) -> pd.Series:
    """1000.0 and 1e+03 as 1000. Beside codes such as 2.1, the code 2.0 stays as it is."""
    distinct = text.drop_duplicates()
    if not distinct.str.contains(r"[.,]00?$|\+").any() or distinct.str.fullmatch(_FRACTION).any():
        return text
    text = text.str.replace(_POINT_ZERO, r"\1", regex=True)
    is_short = text.str.fullmatch(_SCIENTIFIC)
    in_full = {cell: f"{_decimal(cell):f}" for cell in text[is_short].unique()}
    return text.mask(is_short, text[is_short].map(in_full)) if in_full else text


def _decimal(cell: str) -> Decimal:
    return Decimal(cell.replace(",", "."))
