"""Syntax that the page's Python accepts, and the oldest supported Python does not."""

import ast
import io
import tokenize
from collections.abc import Iterator
from itertools import pairwise

OLDEST_PYTHON = (3, 11)
_ADVICE = {
    "Type statement": "Leave out the word `type`.",
    "Type parameter": "Leave out the square brackets after the name, and the types that use them.",
    "except": "Put round brackets around the exceptions.",
    "t-string": "Use an f-string.",
}
_IN_FIELD = "Before Python 3.12, an f-string cannot have {} inside its braces."
_USE_A_VARIABLE = "Put the value in a variable first."


def newer_syntax(code: str) -> Iterator[tuple[int, str]]:
    """Each line's number, with what to change there."""
    try:
        ast.parse(code, feature_version=OLDEST_PYTHON)
    except SyntaxError as error:
        advice = next((text for start, text in _ADVICE.items() if error.msg.startswith(start)), "")
        yield error.lineno or 1, f"{error.msg}. {advice or 'Write it in another way.'}"
    yield from _newer_f_strings(code)


def _newer_f_strings(code: str) -> Iterator[tuple[int, str]]:
    """`feature_version` does not cover these, because the tokenizer reads them."""
    quotes: list[str] = []
    for previous, token in pairwise(tokenize.generate_tokens(io.StringIO(code).readline)):
        if _kind(previous) == "FSTRING_START":
            quotes.append(previous.string.lstrip("fFrR"))
        # An f-string's own text is inside the braces only of those around it.
        around = quotes[:-1] if _kind(token) in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        if around and (what := _not_allowed(previous, token, around)):
            yield token.start[0], f"{_IN_FIELD.format(what[0])} {what[1]}"
        if _kind(token) == "FSTRING_END":
            quotes.pop()


def _not_allowed(
    previous: tokenize.TokenInfo, token: tokenize.TokenInfo, quotes: list[str]
) -> tuple[str, str] | None:
    is_continued = token.start[0] > previous.end[0] and previous.type != tokenize.NL
    if any(quote in token.string for quote in quotes):
        return "its own kind of quotes", "Use the other kind there, as in f\"{row['name']}\"."
    if "\\" in token.string or is_continued:
        return "a backslash", _USE_A_VARIABLE
    if token.type == tokenize.COMMENT:
        return "a comment", "Move the comment out."
    if "\n" in token.string and any(len(quote) == 1 for quote in quotes):
        return "a line break", _USE_A_VARIABLE
    is_after_conversion = previous.line[: previous.start[1]].endswith("!")
    if is_after_conversion and token.start != previous.end:
        return f"a space after `!{previous.string}`", "Remove the space."
    return None


def _kind(token: tokenize.TokenInfo) -> str:
    return tokenize.tok_name[token.type]
