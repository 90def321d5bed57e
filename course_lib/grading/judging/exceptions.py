"""What the commonest exceptions mean, in plain words."""

import re

from course_lib.grading.execution.worker.calling import Outcome

# Each has a pattern for the exception, one for the line that raised it, and its meaning.
_MEANINGS = (
    (
        r"'bitwise_xor' not supported|operand type\(s\) for \^",
        "",
        "In Python, `^` is not a power. A power is written `**`.",
    ),
    (
        r"truth value of an array|'bitwise_(and|or)' not supported|operand type\(s\) for [&|]",
        r"([<>]|[=!]=)[^(),]*[&|]|[&|][^(),]*([<>]|[=!]=)",
        "`&` and `|` are worked out before a comparison. Put each comparison in brackets.",
    ),
    (
        r"truth value of an array",
        r"\b(and|or|not)\b",
        "`and`, `or` and `not` need one true or false value. For arrays, use `&`, `|` and `~`.",
    ),
    (
        r"truth value of an array",
        "",
        "Python needed one true or false value here, but got a whole array of them.",
    ),
    (
        r"could not be broadcast together with shapes (\(\S*\)) (\(\S*\))$",
        "",
        "Arrays of shapes {0} and {1} cannot be combined element by element. NumPy compares shapes "
        "from the right, and each pair of sizes must be equal or include a 1.",
    ),
    (
        r"^matmul: .* is different from|^shapes .* not aligned",
        "",
        "A matrix product needs as many columns on the left as rows on the right. These differ.",
    ),
    (
        r"^solve1?: .* is different from",
        "",
        "`np.linalg.solve(A, b)` needs as many rows in b as in A. These differ.",
    ),
    (
        r"'NoneType'|from NoneType|of type NoneType",
        "",
        "A value here is None. A function gives None if it has no `return`, or if it works in "
        "place, as `list.append`, `array.sort` and `np.fill_diagonal` do.",
    ),
    (
        r"Cannot cast ufunc '\w+' output from dtype\('float\d+'\) to dtype\('(u?int|bool)",
        "",
        "An operation such as `+=` keeps the array's type, and this array cannot hold fractions.",
    ),
    (
        r"arrays used as indices must be of integer|only integers, slices|indices must be integers",
        "",
        "An index must be a whole number of an integer type. `/` and `np.zeros` give floats.",
    ),
    (
        r"index (-?\d+) is out of bounds for axis \d+ with size (\d+)",
        "",
        "It asked for position {0} on an axis of length {1}. Positions are counted from 0.",
    ),
    (
        r"only (length-1|size-1|0-dimensional) arrays can be converted",
        "",
        "Python needed one number here, but got an array. NumPy's functions take whole arrays, "
        "but `float`, `int` and most functions in `math` do not.",
    ),
    (
        r"'(numpy\.\w+|float|int|tuple)' object is not callable",
        "",
        "Round brackets follow a value that is not a function. A `*` may be missing, or the "
        "brackets should be square or absent.",
    ),
)


def meaning_of(outcome: Outcome) -> str:
    """Empty unless the exception is a common one."""
    line = outcome.frames[-1].text.partition("#")[0] if outcome.frames else ""
    for exception, code, meaning in _MEANINGS:
        if (match := re.search(exception, outcome.detail)) and re.search(code, line):
            return meaning.format(*match.groups())
    return ""
