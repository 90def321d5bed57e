"""Search for small edits of the learner's code that make it right, or bring it nearer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from course_lib.grading.execution.worker.variants import Run, digest
from course_lib.grading.exercise import Check
from course_lib.grading.judging.cases import Case, cases_for, outcomes_of
from course_lib.grading.judging.compare import agree
from course_lib.grading.locating.intermediates import (
    Intermediates,
    intermediates_for,
    right_variables,
)
from course_lib.grading.locating.program import Edit, Line, Program
from course_lib.grading.locating.trials import Trials

_BATCH = 40
_SLOWDOWN = 5
_LEAST_STEPS = 500


@dataclass(frozen=True, eq=False)
class Probe:
    """A generated input, and what the unedited answer does with it."""

    position: int
    case: Case
    intermediates: Intermediates
    run: Run
    is_right: bool


class Attempt(NamedTuple):
    """An edit, the program that it gives, and that program's run on the first probe."""

    edit: Edit
    source: str
    run: Run


class Search:
    """`check` is the written check that the answer fails, if it is right on generated inputs."""

    def __init__(self, trials: Trials, seed: int, program: Program) -> None:
        self.trials, self.exercise, self.program = trials, trials.exercise, program
        self.check: Check | None = None
        self.misses: list[Attempt] = []
        """The single edits that were tried, and are no repairs."""
        self._seed, self._runs = seed, dict[str, list[Run]]()
        self.probes = [self._probe(*each) for each in enumerate(cases_for(self.exercise, seed))]
        self.failing = [probe for probe in self.probes if not probe.is_right]
        # Most edits are tried on the first probe alone, so it should be quick but not trivial.
        fewest = min((probe.run.steps for probe in self.failing or self.probes), default=0)
        quick = 2 * fewest + _LEAST_STEPS // _SLOWDOWN
        self.probes.sort(key=lambda p: (p.is_right, p.run.steps > quick, -len(p.intermediates)))
        self.unedited = [probe.run for probe in self.probes]
        slowest = max((run.steps for run in self.unedited), default=0)
        self._most_steps = _LEAST_STEPS + _SLOWDOWN * slowest

    def _probe(self, position: int, case: Case) -> Probe:
        [run] = self.trials.run([self.program.edited()], case.arguments, is_watched=True)
        intermediates = intermediates_for(self.exercise, self._seed)[position]
        return Probe(position, case, intermediates, run, self.trials.is_right(case, run))

    def failing_run(self) -> Run | None:
        """The unedited answer's run on the first probe, or else in a written check."""
        if self.failing:
            return self.unedited[0]
        for check in self.exercise.checks:
            if run := self.trials.failure(self.program.edited(), check, is_watched=True):
                self.check = check
                return run
        return None

    def repairs(self, program: Program, edits: Sequence[Edit]) -> Iterator[Attempt]:
        """The first of `edits` on each line that makes `program` pass."""
        mended: set[Line] = set()
        for start in range(0, len(edits), _BATCH):
            batch = [edit for edit in edits[start : start + _BATCH] if edit.line not in mended]
            sources = [program.edited(edit) for edit in batch]
            for attempt in map(Attempt, batch, sources, self._run(sources, self.probes[0].case)):
                if attempt.edit.line in mended:
                    continue
                if self._is_repair(attempt):
                    mended.add(attempt.edit.line)
                    yield attempt
                elif program is self.program:
                    self.misses.append(attempt)

    def _is_repair(self, attempt: Attempt) -> bool:
        first, *others = (probe.case for probe in self.probes)
        if not self.trials.is_right(first, attempt.run):
            return False
        if self.check:
            passes = not self.trials.failure(attempt.source, self.check)
            return passes and all(self._is_right(attempt.source, case) for case in others)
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
            self.trials.nearness(p.case, r) for p, r in zip(self.probes, runs, strict=False)
        ]
        return self.right_values(runs) + 2 * sum(nearness) / len(nearness)

    def right_parts(self, runs: Sequence[Run]) -> list[set[int]]:
        """For each run, the positions of the right parts of its result."""
        return [self._right_parts(p.case, run) for p, run in zip(self.probes, runs, strict=False)]

    def _right_parts(self, case: Case, run: Run) -> set[int]:
        has_parts = isinstance(case.expected, tuple)
        if self.trials.is_right(case, run):
            return set(range(len(case.expected) if has_parts else 1))
        if not (has_parts and isinstance(run.value, tuple | list)):
            return set()
        parts = enumerate(zip(run.value, case.expected, strict=False))
        return {i for i, (yours, right) in parts if self._agree(yours, right)}

    def like_known_mistakes(self, attempts: Sequence[Attempt]) -> Iterator[Attempt]:
        """The attempts that behave like a known mistake on every probe."""
        results = []
        for mistake in self.exercise.mistakes:
            outcomes = outcomes_of(mistake.imitation, self.exercise, self._seed)
            if outcomes[self.probes[0].position].kind == "returned":
                results.append([outcomes[probe.position].value for probe in self.probes])
        return self._returning(attempts, results)

    def alike(self, attempts: Sequence[Attempt], other: Attempt) -> Iterator[Attempt]:
        """The attempts that behave like `other` on every probe."""
        return self._returning(attempts, [[run.value for run in self.runs(other)]])

    def _returning(
        self, attempts: Sequence[Attempt], results: Sequence[Sequence[Any]]
    ) -> Iterator[Attempt]:
        known = [(_digests(values[0]), values) for values in results]
        for attempt in attempts:
            key = _digests(attempt.run.value)
            if any(
                all(map(self._agree, (run.value for run in self.runs(attempt)), values))
                for first, values in known
                if first == key
            ):
                yield attempt

    def _agree(self, yours: Any, other: Any) -> bool:
        return agree(yours, other, self.exercise.rtol, self.exercise.atol)

    def _is_right(self, source: str, case: Case) -> bool:
        return self.trials.is_right(case, self._run([source], case)[0])

    def _run(self, sources: list[str], case: Case) -> list[Run]:
        return self.trials.run(sources, case.arguments, most_steps=self._most_steps)


def _digests(result: Any) -> list[str]:
    return [digest(part) for part in (result if isinstance(result, tuple) else [result])]
