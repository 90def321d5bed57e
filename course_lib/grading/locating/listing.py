"""A learner's functions as plain text that is easy to edit, and where each part came from."""

import ast
import textwrap
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple


class Definition(NamedTuple):
    """A function as it was written: its file or cell, its first line's number and its text."""

    place: str
    line: int
    text: str


class Line(NamedTuple):
    place: str
    number: int
    text: str


class Finding(NamedTuple):
    """A sentence about the `lines` to show. No edit is ever shown."""

    sentence: str
    lines: Sequence[Line]


class Edit(NamedTuple):
    """Put `text` in place of the bytes from `start` to `end`. A lower `cost` is a likelier slip."""

    cost: int
    start: int
    end: int
    text: str
    line: Line


@dataclass(frozen=True)
class Listing:
    """The functions with one statement to a line, and no comment, docstring or annotation."""

    source: bytes
    tree: ast.Module
    origins: dict[ast.AST, Line]
    line_starts: list[int]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        end = self.line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return self.line_starts[node.lineno - 1] + node.col_offset, end

    def text(self, node: ast.expr | ast.stmt) -> str:
        return self.source[slice(*self.span(node))].decode()

    def edited(self, edit: Edit | None = None) -> str:
        if edit is None:
            return self.source.decode()
        return self.source[: edit.start].decode() + edit.text + self.source[edit.end :].decode()

    def origin(self, number: int) -> Line:
        """The line that the learner wrote, for a line of this listing."""
        statements = (n for n in self.origins if isinstance(n, ast.stmt) and n.lineno <= number)
        return self.origins[max(statements, key=lambda node: node.lineno)]

    def line_number(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def after(self, edit: Edit) -> "Listing":
        """The edited listing, for a second edit."""
        source = self.edited(edit).encode()
        edited = Listing(source, ast.parse(source), {}, _line_starts(source))
        lines = [self.origin(number) for number in range(1, len(self.line_starts))]
        growth = len(source) - len(self.source)
        for node in ast.walk(edited.tree):
            if isinstance(node, ast.expr | ast.stmt):
                start = edited.span(node)[0]
                before = start if start < edit.start else max(start - growth, edit.start)
                edited.origins[node] = lines[self.line_number(before) - 1]
        return edited


def _line_starts(source: bytes) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]


def listing_of(definitions: Sequence[Definition], numbers: Mapping[int, int]) -> Listing:
    """`numbers` says which constants to replace, and with what."""
    functions, lines = [], {}
    for place, first, text in definitions:
        written = textwrap.dedent(text)
        function = _Bare(numbers).visit(ast.parse(written).body[0])
        functions.append(function)
        texts = written.split("\n")
        for node in ast.walk(function):
            if isinstance(node, ast.expr | ast.stmt):
                # In a formula of several lines, each term brings its own operator.
                index = (node.right if isinstance(node, ast.BinOp) else node).lineno - 1
                lines[node] = Line(place, first + index, texts[index].strip())
    before = ast.Module(functions, [])
    source = ast.unparse(before).encode()
    tree = ast.parse(source)
    # The two trees have the same shape, so their nodes pair off.
    pairs = zip(ast.walk(before), ast.walk(tree), strict=True)
    origins = {new: lines[old] for old, new in pairs if old in lines}
    return Listing(source, tree, origins, _line_starts(source))


@dataclass
class _Bare(ast.NodeTransformer):
    numbers: Mapping[Any, int]

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        node.value = self.numbers.get(node.value, node.value)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        node.body = node.body[ast.get_docstring(node) is not None :] or node.body
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.generic_visit(ast.copy_location(plain, node))
