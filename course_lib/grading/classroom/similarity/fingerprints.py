"""Reduce an answer to hashes that survive renaming and reformatting."""

import ast
import re
import zlib
from collections.abc import Collection, Iterator
from itertools import islice
from typing import TypedDict

from course_lib.grading.classroom.similarity.namespace import Binding, Namespace, imported_names
from course_lib.grading.submission.statements import BUILTINS

_MAX_HELPERS = 20
_MAX_HASHES = 200
_WORDS_IN_A_STOCK_COMMENT = 3
"""As in "avoid division by zero", which many students write."""
_NO_CODE = (ast.Import, ast.ImportFrom, ast.Pass, ast.Raise, ast.Assert, ast.FunctionDef)


class Fingerprint(TypedDict):
    """Hashes, each with its size: the tokens of a line, or the unusual words of a comment."""

    lines: dict[str, int]
    comments: dict[str, int]
    names: dict[str, int]


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", text.lower())


def with_helpers(namespace: Namespace, answer: Binding, given: Collection[str]) -> list[Binding]:
    """`answer`, and the functions of the student's own that it calls."""
    found = [answer]
    for binding in islice(found, _MAX_HELPERS):
        for name in sorted(binding.statement.uses.difference(given))[:_MAX_HASHES]:
            helper = namespace.binding(binding.file, name)
            if helper and (origin := dict(imported_names(helper.node)).get(name)):
                helper = namespace.locate(origin)
            if helper and helper.statement.is_definition and helper not in found:
                found.append(helper)
    return found[:_MAX_HELPERS]


def fingerprint(code: list[Binding], stub_words: Collection[str]) -> Fingerprint:
    result = Fingerprint(lines={}, comments={}, names={})

    def add(hashes: dict[str, int], text: str, size: int) -> None:
        if len(hashes) < _MAX_HASHES:
            hashes[f"{zlib.crc32(text.encode(errors='replace')):x}"] = size

    for binding in code:
        parameters = binding.node.args.args if isinstance(binding.node, ast.FunctionDef) else []
        positions = {parameter.arg: f"argument {i}" for i, parameter in enumerate(parameters)}
        for statement in _lines(binding.node):
            tokens, assigned = _tokens(statement, positions)
            add(result["lines"], " ".join(tokens), len(tokens))
            for name in assigned:
                if len(name) > 2 and name.lower() not in stub_words:
                    add(result["names"], name, 1)
        for comment in re.findall(r"#.*", binding.statement.text):
            words = words_of(comment)
            size = len({w for w in words if w not in stub_words}) - _WORDS_IN_A_STOCK_COMMENT
            if size > 0:
                add(result["comments"], f"# {' '.join(words)}", size)
    return result


def _lines(root: ast.stmt) -> Iterator[ast.stmt]:
    pending: list[ast.AST] = [root]
    for node in pending:
        pending += [c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.expr)]
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not is_text and not isinstance(node, _NO_CODE):
            yield node


def _tokens(statement: ast.stmt, positions: dict[str, str]) -> tuple[list[str], list[str]]:
    """One line in prefix order, with its variables numbered, and the names that it assigns."""
    tokens, assigned = [], []
    numbers: dict[str, int] = {}
    stack: list[ast.AST] = [statement]
    while stack:
        node = stack.pop()
        match node:
            case ast.Name(id=name, ctx=context):
                if isinstance(context, ast.Store):
                    assigned.append(name)
                if name in positions or name in BUILTINS:
                    tokens.append(positions.get(name, name))
                else:
                    tokens.append(f"variable {numbers.setdefault(name, len(numbers))}")
                continue
            case ast.Attribute(attr=word) | ast.keyword(arg=str(word)):
                tokens.append(word)
            case ast.Constant(value=value):
                # Python refuses to write a very long integer in decimal.
                tokens.append(hex(value) if isinstance(value, int) else repr(value))
            case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.Compare() | ast.expr_context():
                pass
            case _:
                tokens.append(type(node).__name__)
        stack += [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt)]
    return tokens, assigned
