"""Search for small edits of the learner's code that make it right, or bring it nearer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from course_lib.grading.execution.worker.variants import Run
from course_lib.grading.judging.cases import Case, cases_for
from course_lib.grading.judging.compare import agree
from course_lib.grading.locating.copies import Copies
from course_lib.grading.locating.intermediates import (
    Intermediates,
    intermediates_for,
    right_variables,
)
from course_lib.grading.locating.listing import Edit, Line, Listing

_BATCH = 40
_SLOWDOWN = 5
_LEAST_STEPS = 500


@dataclass(frozen=True, eq=False)
class Probe:
    """A generated input, and what the unedited answer does with it."""

    case: Case
    intermediates: Intermediates
    run: Run
    is_right: bool


class Attempt(NamedTuple):
    """An edit, the listing that it gives, and that listing's run on the first probe."""

    edit: Edit
    source: str
    run: Run


class Search:
    def __init__(self, copies: Copies, seed: int, listing: Listing) -> None:
        self.copies, self.exercise, self.listing = copies, copies.exercise, listing
        self.misses: list[Attempt] = []
        """The single edits that were tried, and are no repairs."""
        self._seed, self._runs = seed, dict[str, list[Run]]()
        self.probes = [self._probe(*each) for each in enumerate(cases_for(self.exercise, seed))]
        self.failing = [probe for probe in self.probes if not probe.is_right]
        # Most edits are tried on the first probe alone, so it should be quick but not trivial.
        fewest = min((probe.run.steps for probe in self.failing), default=0)
        quick = 2 * fewest + _LEAST_STEPS // _SLOWDOWN
        self.probes.sort(key=lambda p: (p.is_right, p.run.steps > quick, -len(p.intermediates)))
        self.unedited = [probe.run for probe in self.probes]
        slowest = max((run.steps for run in self.unedited), default=0)
        self._most_steps = _LEAST_STEPS + _SLOWDOWN * slowest

    def _probe(self, position: int, case: Case) -> Probe:
        [run] = self.copies.run([self.listing.edited()], case.arguments, is_watched=True)
        intermediates = intermediates_for(self.exercise, self._seed)[position]
        return Probe(case, intermediates, run, self.copies.is_right(case, run))

    def repairs(self, listing: Listing, edits: Sequence[Edit]) -> Iterator[Attempt]:
        """The first of `edits` on each line that makes `listing` pass."""
        mended: set[Line] = set()
        for start in range(0, len(edits), _BATCH):
            batch = [edit for edit in edits[start : start + _BATCH] if edit.line not in mended]
            sources = [listing.edited(edit) for edit in batch]
            for attempt in map(Attempt, batch, sources, self._run(sources, self.probes[0].case)):
                if attempt.edit.line in mended:
                    continue
                if self._is_repair(attempt):
                    mended.add(attempt.edit.line)
                    yield attempt
                elif listing is self.listing:
                    self.misses.append(attempt)

    def _is_repair(self, attempt: Attempt) -> bool:
        first, *others = (probe.case for probe in self.probes)
        if not self.copies.is_right(first, attempt.run):
            return False
        # A chance repair seldom survives a second set of inputs.
        cases = [*others, *cases_for(self.exercise, self._seed + 1)]
        return all(self._is_right(attempt.source, case) for case in cases)

    def runs(self, attempt: Attempt) -> list[Run]:
        """Its run on each probe."""
        if attempt.source not in self._runs:
            others = [self._run([attempt.source], probe.case)[0] for probe in self.probes[1:]]
            self._runs[attempt.source] = [attempt.run, *others]
        return self._runs[attempt.source]

    def right_variables(self, runs: Sequence[Run]) -> dict[str, int]:
        """Here and below, `runs` are on the first probes."""
        return right_variables(runs, [probe.intermediates for probe in self.probes[: len(runs)]])

    def right_values(self, runs: Sequence[Run]) -> int:
        """A weighted count of the right variables. Those with the same value count once."""
        weights = sorted(self.right_variables(runs).items(), key=lambda pair: pair[1])
        return sum({runs[0].variables.get(name): weight for name, weight in weights}.values())

    def progress(self, runs: Sequence[Run]) -> float:
        nearness = [
            self.copies.nearness(p.case, r) for p, r in zip(self.probes, runs, strict=False)
        ]
        return self.right_values(runs) + 2 * sum(nearness) / len(nearness)

    def agree(self, yours: Any, other: Any) -> bool:
        return agree(yours, other, self.exercise.rtol, self.exercise.atol)

    def _is_right(self, source: str, case: Case) -> bool:
        return self.copies.is_right(case, self._run([source], case)[0])

    def _run(self, sources: list[str], case: Case) -> list[Run]:
        return self.copies.run(sources, case.arguments, most_steps=self._most_steps)
