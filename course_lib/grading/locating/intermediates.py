"""The values that the reference works out on its way. They never leave the judge's process.

A learner's variable that holds one of them on every input is very likely right.
"""

import ast
import inspect
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

from course_lib.grading.execution.worker.variants import NONE, Run, digest
from course_lib.grading.exercise import Exercise, Function
from course_lib.grading.judging.cases import cases_for

UNNAMED, NAMED = 1, 2
"""Part of an expression, or a value in another shape, counts for less than a variable does."""

Source = tuple[int, str]
"""Whether an expression of the reference is `NAMED`, and its text."""
Intermediates = dict[str, set[Source]]
"""The expressions that had each digest."""


@cache
def intermediates_for(exercise: Exercise, seed: int) -> tuple[Intermediates, ...]:
    """One for each of the exercise's generated inputs."""
    values: dict[Source, Any] = {}

    def record(source: Source, value: Any) -> Any:
        values[source] = value.copy() if isinstance(value, np.ndarray) else value
        return value

    reference, found = _recording(exercise.reference, record), []
    for case in cases_for(exercise, seed):
        values.clear()
        with np.errstate(all="ignore"):
            reference(*deepcopy(case.arguments))
            index: Intermediates = defaultdict(set)
            for source, value in values.items():
                for form in _forms(value):
                    index[digest(form)].add(source)
                    for turned in (form, getattr(form, "T", form)):
                        index[_numbers(digest(turned))].add((UNNAMED, source[1]))
        found.append({key: sources for key, sources in index.items() if key not in ("", NONE)})
    return tuple(found)


def right_variables(runs: Sequence[Run], intermediates: Sequence[Intermediates]) -> dict[str, int]:
    """The variables that equal one and the same expression in all the runs that set them."""
    matches = defaultdict(list)
    for run, index in zip(runs, intermediates, strict=True):
        for name, value in run.variables.items():
            if value:
                matches[name].append({*index.get(value, ()), *index.get(_numbers(value), ())})
    shared = {name: set.intersection(*each) for name, each in matches.items()}
    # Wrong code gives zeros as readily as right code does.
    telling = {n for run in runs for n, text in run.variables.items() if " 0:" not in text}
    return {name: max(each)[0] for name, each in shared.items() if each and name in telling}


def _numbers(text: str) -> str:
    return text.partition(":")[0]


def _forms(value: Any) -> list[Any]:
    """The value, and what other code may hold in its place: a loop ends with the last row."""
    if isinstance(value, np.ndarray) and value.ndim and value.size:
        return [value, value[-1], value[..., -1], value.flat[-1]]
    # A plain integer is a size or an index, and a wrong one often equals another of them.
    return [] if isinstance(value, int) else [value]


def _recording(function: Function, record: Function) -> Function:
    """A copy of `function`, and of those that it calls, that passes each value to `record`."""
    if not isinstance(function, FunctionType) or function.__closure__:
        return function
    namespace = {**function.__globals__, "_record": record}
    package = str(function.__module__).partition(".")[0]
    for name in set(function.__code__.co_names) - {function.__name__}:
        if str(getattr(namespace.get(name), "__module__", "")).partition(".")[0] == package:
            namespace[name] = _recording(namespace[name], record)
    with suppress(OSError, SyntaxError, NameError, KeyError, RecursionError):
        tree = _Recorder().visit(ast.parse(textwrap.dedent(inspect.getsource(function))))
        exec(compile(ast.fix_missing_locations(tree), "<reference>", "exec"), namespace)
        return namespace[function.__name__]  # type: ignore[no-any-return]
    return function


class _Recorder(ast.NodeTransformer):
    def __init__(self) -> None:
        self._results: set[str] = set()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.decorator_list = []
        node.body = [self.visit(statement) for statement in node.body]
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        parts = getattr(node.value, "elts", [node.value])
        self._results = {ast.unparse(part) for part in parts if part}
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> Any:
        kinds = (ast.Name, ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.IfExp)
        if not isinstance(node, kinds) or not isinstance(
            getattr(node, "ctx", ast.Load()), ast.Load
        ):
            return super().visit(node)
        text = ast.unparse(node)
        weight = NAMED if isinstance(node, ast.Name) or text in self._results else UNNAMED
        source: Any = weight, f"{node.lineno} {text}"
        arguments = [ast.Constant(source), self.generic_visit(node)]
        return ast.Call(ast.Name("_record", ast.Load()), arguments, [])  # type: ignore[arg-type]
