"""Choose the line to show, from the strongest evidence that there is. No edit is ever shown."""

import re
import warnings
from contextlib import suppress

import numpy as np

from course_lib.grading.execution.worker.variants import Run
from course_lib.grading.exercise import Exercise
from course_lib.grading.locating.edits import keeps_values
from course_lib.grading.locating.flow import Flow
from course_lib.grading.locating.program import Finding, Line, program_of
from course_lib.grading.locating.repairs import Repairs
from course_lib.grading.locating.search import Search
from course_lib.grading.locating.suspects import Suspects
from course_lib.grading.locating.trials import Editable, OutOfBudgetError, Trials
from course_lib.grading.locating.witnessed import (
    changed_argument,
    end_without_return,
    source_of_none,
)

_STEPS_FOR_ONE_EDIT = 280_000
_STEPS_FOR_ONE_SUSPECT = 100_000
_STEPS_FOR_TWO_EDITS = 130_000
_STEPS_FOR_A_PARTIAL_REPAIR = 40_000
_LONGEST_PROGRAM_BYTES = 6000
_FINE_GRID, _COARSE_GRID = 1000, 40
_MOST_SHOWN = 3
# Hundreds of edited copies must not each draw a figure, write a file or wait.
_OUTSIDE_EFFECT = re.compile(r"\bplt\.|\b(plot|display|open|input|sleep|save\w*|to_csv)\(")


def find_faulty_line(
    exercise: Exercise, seed: int, editable: Editable, message: str
) -> Finding | None:
    """`message` is what the checks said of the answer."""
    # Edited copies pass strange arguments to the library, which runs in this process. And the mark
    # is settled, so no answer may be lost to an error here.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), suppress(Exception):
        if len(program_of(editable.definitions, {}).source) > _LONGEST_PROGRAM_BYTES:
            return None
        search = _quickest_search(Trials(exercise, editable, _STEPS_FOR_ONE_EDIT), seed)
        # A copy can fail in a way of its own, if the function needs more than its text.
        if any(probe.run.error not in message for probe in search.failing[:1]):
            return None
        if (run := search.failing_run()) and run.kind in ("returned", "raised"):
            return _Finder(search, run).find()
    return None


def _quickest_search(trials: Trials, seed: int) -> Search:
    """A loop over the exercise's fine grid would use up the budget, so make the grid coarse."""
    constants = getattr(getattr(trials.exercise.reference, "__code__", None), "co_consts", ())
    sizes = [n for n in constants if type(n) is int and n >= _FINE_GRID]
    coarser = {size + off: _COARSE_GRID + off for size in sizes for off in (-1, 0, 1)}
    program, coarse = (program_of(trials.editable.definitions, each) for each in ({}, coarser))
    if coarse.source != program.source:
        search = Search(trials, seed, coarse)
        for probe in search.failing[:1]:
            [run] = trials.run([program.edited()], probe.case.arguments)
            if not trials.is_right(probe.case, run):
                return search
    return Search(trials, seed, program)


class _Finder:
    def __init__(self, search: Search, run: Run) -> None:
        self._search, self._run, self._program = search, run, search.program
        self._flow = Flow(search.program.tree)
        suspects = Suspects(search, self._flow)
        self._suspects, self._right_lines = suspects.of(run), suspects.right_lines()
        self._has_unchecked_updates = suspects.rest_on_unchecked_updates(self._suspects)
        self._repairs = Repairs(search, self._flow, self._right_lines)

    def find(self) -> Finding | None:
        for witnessed in (changed_argument, source_of_none):
            if finding := witnessed(self._search.exercise, self._program, self._flow, self._run):
                return finding
        methods = [
            (self._by_one_edit, _STEPS_FOR_ONE_EDIT),
            (self._by_two_edits, _STEPS_FOR_TWO_EDITS),
            (self._by_partial_repair, _STEPS_FOR_A_PARTIAL_REPAIR),
        ]
        if not self._search.probes or _OUTSIDE_EFFECT.search(self._program.edited()):
            methods = []
        elif not self._search.failing:
            methods = [(self._by_one_edit, _STEPS_FOR_ONE_EDIT)]
        elif len(self._suspects) == 1:
            methods[0] = self._by_one_edit, _STEPS_FOR_ONE_SUSPECT
        for method, steps in methods:
            self._search.trials.steps_left = steps
            with suppress(OutOfBudgetError):
                if finding := method():
                    return finding
        ending = end_without_return(self._search.exercise, self._program, self._flow, self._run)
        return ending or self._by_traceback() or self._by_elimination()

    def _by_one_edit(self) -> Finding | None:
        edits = self._repairs.single()
        outcome = "passes this check" if self._search.check else "is right on our small inputs"
        if len(edits) > 1:
            sentence = f"With a small change to one of these lines, your function {outcome}."
            return Finding(sentence, sorted(edit.line for edit in edits[:_MOST_SHOWN]), None)
        for edit in edits:
            is_only_form = edit.line in self._right_lines and keeps_values(self._program, edit)
            if is_only_form and (reader := self._first_reader(edit.line)):
                sentence = (
                    f"Line {edit.line.number} works out the right values. But their shape or type "
                    f"does not fit the way that line {reader.number} uses them."
                )
                return Finding(sentence, [edit.line, reader], reader)
            sentence = f"With a small change to this line, your function {outcome}."
            return Finding.at(edit.line, sentence)
        return None

    def _first_reader(self, line: Line) -> Line | None:
        """The line that raised, or else the first suspect, if it reads what `line` sets."""
        statements, origins = self._flow.statements, self._program.origins
        written = {n for s in statements.values() if origins[s.node] == line for n in s.writes}
        for number in [self._run.last_line] if self._run.error else self._suspects[:1]:
            if number in statements and written & statements[number].reads:
                return self._program.origin(number)
        return None

    def _by_two_edits(self) -> Finding | None:
        if not (edits := self._repairs.double()):
            return None
        lines = sorted({edit.line for edit in edits})
        where = "each of these lines" if len(lines) > 1 else "two parts of this line"
        sentence = f"With a small change to {where}, your function is right on our small inputs."
        # An edit that only makes up for a fault is most often on a line before that fault.
        return Finding(sentence, lines, lines[-1])

    def _by_partial_repair(self) -> Finding | None:
        lines = self._repairs.partly_mended_lines()
        if len(lines) == 1:
            return Finding.at(lines[0], "This line probably has a fault. There may be another.")
        if len(lines) == 2:
            return Finding("One of these lines probably has a fault.", lines, None)
        return None

    def _by_traceback(self) -> Finding | None:
        """A wrong shape or index often comes from an earlier line, but these errors seldom do."""
        is_local = self._run.error in ("NameError", "AttributeError", "TypeError")
        if is_local or (self._run.error and len(self._suspects) == 1):
            return Finding("", [], self._program.origin(self._run.last_line))
        return None

    def _by_elimination(self) -> Finding | None:
        if not self._search.failing:
            return None
        lines = sorted(set(map(self._program.origin, self._suspects)))
        if len(lines) == 1 and not self._has_unchecked_updates:
            return Finding.at(lines[0], "The fault is probably in this line.")
        if len(lines) == 2:
            return Finding("The fault is probably in one of these lines.", lines, None)
        return None
