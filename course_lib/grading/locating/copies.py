"""Try edited copies of an answer, within a budget.

The learner's process runs each copy, and this one compares the results. The budget is counted in
steps and not in seconds, so the same answer always gets the same feedback. Code whose steps are far
slower than usual is stopped by its processor time, which a busy computer does not add to.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from course_lib.grading.execution.clock import Stopwatch, own_stopwatch
from course_lib.grading.execution.worker.calling import fingerprint
from course_lib.grading.execution.worker.variants import Run
from course_lib.grading.exercise import Arguments, Exercise
from course_lib.grading.judging.cases import Case, objection
from course_lib.grading.judging.compare import closeness
from course_lib.grading.locating.listing import Definition

_MOST_STEPS_IN_A_CALL = 100_000
_STEPS_TO_START_A_COPY = 100
_BYTES_COMPILED_IN_A_STEP = 4
_LAST_RESORT_SECONDS = 20
_STEPS_TO_JUDGE = 200
_NUMBERS_SENT_IN_A_STEP = 10


@dataclass(frozen=True)
class Editable:
    """A learner's function and its helpers, and a way to run edited copies of them.

    `run(sources, args, kwargs, most_steps, is_watched)` gives None if their process stopped.
    """

    definitions: Sequence[Definition]
    run: Callable[[list[str], Arguments, dict[str, Any], int, bool], list[Run] | None]


class OutOfBudgetError(Exception):
    pass


@dataclass
class Copies:
    exercise: Exercise
    editable: Editable
    steps_left: int
    _stopwatch: Stopwatch = field(default_factory=own_stopwatch)
    _nearness: dict[tuple[int, bytes | None], float] = field(default_factory=dict)

    def run(
        self,
        sources: list[str],
        args: Arguments,
        most_steps: int = _MOST_STEPS_IN_A_CALL,
        is_watched: bool = False,
    ) -> list[Run]:
        runs: list[Run] = []
        numbers = sum(getattr(arg, "size", 0) for arg in args) // _NUMBERS_SENT_IN_A_STEP
        while waiting := sources[len(runs) :]:
            if self.steps_left <= 0 or self._stopwatch.read() > _LAST_RESORT_SECONDS:
                raise OutOfBudgetError
            # A batch of slow copies must not overrun the budget by much.
            batch = waiting[: max(self.steps_left // (most_steps + numbers), 1)]
            done = self.editable.run(batch, args, {}, most_steps, is_watched)
            if done is None:
                raise OutOfBudgetError
            for source, run in zip(batch, done, strict=True):
                start = _STEPS_TO_START_A_COPY + len(source) // _BYTES_COMPILED_IN_A_STEP
                self.steps_left -= start + numbers + run.steps
            runs += done
        return runs

    def nearness(self, case: Case, run: Run) -> float:
        """1 if the run is right, and 0 if its result has not even the right form."""
        if run.kind != "returned" or run.is_modifying:
            return 0
        # Many edits give the same result.
        key = id(case), fingerprint(run.value)
        if key not in self._nearness:
            exercise = self.exercise
            near = closeness(run.value, case.expected, exercise.rtol, exercise.atol)
            may_be_right = near == 1 or (near and exercise.judge_answer)
            self.steps_left -= _STEPS_TO_JUDGE * bool(near and exercise.judge_answer)
            is_right = may_be_right and not objection(exercise, case, run.value)
            self._nearness[key] = 1 if is_right else 0.9 * near
        return self._nearness[key]

    def is_right(self, case: Case, run: Run) -> bool:
        return self.nearness(case, run) == 1
