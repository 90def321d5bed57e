"""Clear the statements whose values are right, and see which ones are left."""

import ast
from collections.abc import Iterator

from course_lib.grading.execution.worker.variants import Run
from course_lib.grading.locating.flow import Flow, Statement
from course_lib.grading.locating.intermediates import NAMED, UNNAMED
from course_lib.grading.locating.program import Line
from course_lib.grading.locating.search import Search

_PLAIN_CALLS = {"len", "range", "enumerate", "zip", "float", "list", "array", "asarray"}
_PLAIN_CALLS |= {"zeros", "empty", "append", "copy", "any", "astype", "ravel", "flatten", "tolist"}


class Suspects:
    """Statements are known by their line numbers in the program."""

    def __init__(self, search: Search, flow: Flow) -> None:
        self._search, self._flow = search, flow
        # Values on generated inputs say nothing of an answer that fails only a written check.
        self._right = search.right_variables(search.unedited) if search.failing else {}

    def _cleared(self, least_weight: int = UNNAMED) -> set[int]:
        """The statements that work out a right variable, or something that it needs."""
        right = [name for name, weight in self._right.items() if weight >= least_weight]
        return self._flow.feeding(n for name in right for n in self._flow.writers(name))

    def right_lines(self) -> set[Line]:
        """The lines that calculate a variable of the reference.

        A line that only selects or unpacks gives such values even when it takes the wrong ones.
        """
        statements = map(self._flow.statements.__getitem__, self._cleared(NAMED))
        return {
            self._search.program.origins[each.node]
            for each in statements
            if len(each.writes) == 1
            if any(isinstance(node, ast.BinOp | ast.Call) for node in each.expressions)
        }

    def of(self, run: Run) -> list[int]:
        """The statements that calculate something for the failure, and are not cleared."""
        if run.last_line not in self._flow.statements:
            return []
        if run.kind == "raised":
            feeding = self._flow.feeding([run.last_line, *self._flow.callers(run.last_line)])
            # An array that cannot take a value may have been made with the wrong shape.
            statement = self._flow.statements[run.last_line]
            makers = [self._flow.writers(name)[0] for name in statement.writes & statement.reads]
            return sorted({run.last_line, *makers, *self._left(feeding, run)})
        slices = [self._left(each, run) for each in self._wrong_parts(run)]
        whole = self._left(self._flow.feeding([run.last_line]), run)
        suspects = min(filter(None, slices), key=len, default=whole)
        return sorted(self._only_in_failing_runs(suspects) or suspects)

    def rest_on_unchecked_updates(self, suspects: list[int]) -> bool:
        """A line such as `total += x` looks routine, but may have a fault that no edit mends."""
        unchecked = self._flow.feeding(suspects) - self._cleared() - set(suspects)
        statements = map(self._flow.statements.__getitem__, unchecked)
        return any(each.writes & each.reads for each in statements)

    def _left(self, numbers: set[int], run: Run) -> set[int]:
        statements = {n: self._flow.statements[n] for n in numbers.intersection(run.lines_run)}
        left = {
            n for n in statements.keys() - self._cleared() if not self._is_routine(statements[n])
        }
        return left and left | {n for n in statements if _passes_on_a_name(statements[n])}

    def _is_routine(self, statement: Statement) -> bool:
        is_mask = isinstance(getattr(statement.node, "value", None), ast.Compare)
        return not is_mask and all(map(self._is_plain, statement.expressions))

    def _wrong_parts(self, run: Run) -> Iterator[set[int]]:
        """For each wrong part of `return a, b`, the statements that it depends on."""
        number, search = run.last_line, self._search
        match self._flow.statements[number].node:
            case ast.Return(ast.Tuple(parts)) if search.failing:
                [right] = search.right_parts([run])
                for part in (part for i, part in enumerate(parts) if i not in right):
                    own = set() if all(map(self._is_plain, ast.walk(part))) else {number}
                    yield own | self._flow.feeding_part(number, part)

    def _only_in_failing_runs(self, suspects: set[int]) -> set[int]:
        """Those in a branch that only the failing inputs take, unless its test is a suspect."""
        probes, statements = self._search.probes, self._flow.statements
        if not any(probe.is_right for probe in probes):
            return set()
        return {
            number
            for number in suspects
            if all((number in probe.run.lines_run) != probe.is_right for probe in probes)
            if not suspects & {parent.lineno for parent in statements[number].parents}
        }

    def _is_plain(self, node: ast.AST) -> bool:
        """Whether it calculates next to nothing. The search would have mended a slip there."""
        match node:
            case ast.Call(ast.Name("range"), [ast.Constant(1), *_]):
                return False
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                return name in _PLAIN_CALLS or name in self._flow.functions
            case ast.Subscript(value=value, ctx=ast.Load()):
                return getattr(value, "attr", "") == "shape"
            case ast.Constant(value):
                return value in (0, 1, None)
            case ast.Compare(comparators=[ast.Constant()]):
                return True
        kinds = (ast.Name, ast.Attribute, ast.Tuple, ast.List, ast.Subscript)
        return isinstance(node, kinds) or not isinstance(node, ast.expr)


def _passes_on_a_name(statement: Statement) -> bool:
    """`a = b` in a loop. Right values in `a` say nothing, because they are just those of `b`."""
    is_in_a_loop = any(isinstance(each, ast.For | ast.While) for each in statement.parents)
    match statement.node:
        case ast.Assign([ast.Name()], ast.Name()):
            return is_in_a_loop
    return False
