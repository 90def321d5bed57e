"""Choose the line to show: one that a run witnesses, or one whose edit repairs the answer."""

import ast
import re
import warnings
from contextlib import suppress

import numpy as np

from course_lib.grading.execution.worker.variants import Run
from course_lib.grading.exercise import Exercise
from course_lib.grading.locating.copies import Copies, Editable, OutOfBudgetError
from course_lib.grading.locating.flow import Flow
from course_lib.grading.locating.listing import Finding, Line, listing_of
from course_lib.grading.locating.ranking import Ranking
from course_lib.grading.locating.search import Search
from course_lib.grading.locating.witnessed import (
    changed_argument,
    end_without_return,
    source_of_none,
    unknown_name,
)

_STEPS_FOR_ONE_EDIT = 280_000
_STEPS_FOR_TWO_EDITS = 130_000
_LONGEST_LISTING_BYTES = 6000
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
        if len(listing_of(editable.definitions, {}).source) > _LONGEST_LISTING_BYTES:
            return None
        search = _quickest_search(Copies(exercise, editable, _STEPS_FOR_ONE_EDIT), seed)
        for run in (probe.run for probe in search.failing[:1]):
            # A copy can fail in a way of its own, if the function needs more than its text.
            if run.kind in ("returned", "raised") and run.error in message:
                return _find(search, run)
    return None


def _find(search: Search, run: Run) -> Finding | None:
    flow = Flow(search.listing.tree)
    seen = search.exercise, search.listing, flow, run
    finding = changed_argument(*seen) or source_of_none(*seen)
    if not (finding or _OUTSIDE_EFFECT.search(search.listing.edited())):
        with suppress(OutOfBudgetError):
            finding = _repairable_line(search, flow)
    return finding or end_without_return(*seen) or unknown_name(*seen)


def _quickest_search(copies: Copies, seed: int) -> Search:
    """A loop over the exercise's fine grid would use up the budget, so make the grid coarse."""
    constants = getattr(getattr(copies.exercise.reference, "__code__", None), "co_consts", ())
    sizes = [n for n in constants if type(n) is int and n >= _FINE_GRID]
    coarser = {size + off: _COARSE_GRID + off for size in sizes for off in (-1, 0, 1)}
    listing, coarse = (listing_of(copies.editable.definitions, each) for each in ({}, coarser))
    if coarse.source != listing.source:
        search = Search(copies, seed, coarse)
        for probe in search.failing[:1]:
            [run] = copies.run([listing.edited()], probe.case.arguments)
            if not copies.is_right(probe.case, run):
                return search
    return Search(copies, seed, listing)


def _repairable_line(search: Search, flow: Flow) -> Finding | None:
    ranking = Ranking(search, flow)
    search.copies.steps_left = _STEPS_FOR_ONE_EDIT
    lines = sorted(edit.line for edit in ranking.single()[:_MOST_SHOWN])
    if lines:
        where = "one of these lines" if lines[1:] else "this line"
        sentence = f"With a small change to {where}, your function is right on our small inputs."
        return Finding(sentence, lines)
    search.copies.steps_left = _STEPS_FOR_TWO_EDITS
    lines = sorted({edit.line for edit in ranking.double()} & _lines_feeding_failure(search, flow))
    # One edit of a pair may only make up for a fault. That is nearly always the earlier one.
    sentence = "One way to repair it includes a change to this line. There may be a second fault."
    return Finding(sentence, lines[-1:]) if lines else None


def _lines_feeding_failure(search: Search, flow: Flow) -> set[Line]:
    """The lines that can affect the exception, or else the first wrong part of the result."""
    example = search.failing[0]
    last = example.run.last_line
    feeding = flow.feeding([last, *flow.callers(last)])
    match flow.statements[last].node, example.run.value, example.case.expected:
        case ast.Return(ast.Tuple(parts)), tuple(yours), tuple(right) if len(yours) == len(right):
            pairs = zip(parts, yours, right, strict=True)
            for part in [part for part, *values in pairs if not search.agree(*values)][:1]:
                feeding = {last, *flow.feeding_part(last, part)}
    nodes = (node for number in feeding for node in flow.statements[number].own_nodes)
    return {search.listing.origins[node] for node in nodes if node in search.listing.origins}
