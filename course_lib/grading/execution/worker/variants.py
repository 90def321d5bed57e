"""Run edited copies of a learner's functions, counting their steps in place of their time."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from .calling import Outcome, call, fingerprint

NONE = "None"
"""The digest of None."""

_FILE = "<edited copy>"
_STEPS_IN_NUMPY = 3
_STEPS_ELSEWHERE = 100
_STEPS_BETWEEN_LOOKS = 16
_MOST_BYTES = 2**20
_MOST_BITS = 1000
_WEIGHTS = np.sqrt(np.arange(2, 2000))


class Run(NamedTuple):
    """How one copy's call ended. Lines are numbered within the copy, and 0 means none.

    `last_line` is the one that raised, if one did. `variables` has a digest of the last value of
    each "function.variable". Only a watched run finds the first line that changed an argument.
    """

    kind: str
    error: str
    value: Any
    is_modifying: bool
    steps: int
    last_line: int
    changing_line: int
    lines_run: list[int]
    variables: dict[str, str]

    @classmethod
    def of(cls, fields: Any) -> "Run":
        """The run that another process reported. Raises TypeError if it has another form."""
        run = cls(*fields)
        counts = [*run[3:7], *run.lines_run]
        texts = [run.kind, run.error, *dict.keys(run.variables), *run.variables.values()]
        if {*map(type, counts)} - {int, bool} or {*map(type, texts)} != {str} or run.steps < 0:
            raise TypeError
        return run


class _OutOfSteps(BaseException):
    pass


def digest(value: Any) -> str:
    """A short text for an array or a number, up to rounding: "numbers:shape". Empty for others."""
    if value is None:
        return NONE
    if isinstance(value, int | float | list) or hasattr(value, "__array__"):
        with suppress(Exception):
            array = np.asarray(value, dtype=float)
            if 0 < array.size <= _WEIGHTS.size:
                weights, numbers = _WEIGHTS[: array.size], array.ravel()
                if not math.isfinite(total := numbers @ weights):
                    total = np.where(np.isfinite(numbers), numbers, np.pi) @ weights
                return f"{array.size} {total:.7g}:{array.shape}"
    return ""


def run_variants(
    namespace: dict[str, Any],
    name: str,
    sources: list[str],
    arguments: tuple[tuple[Any, ...], dict[str, Any]],
    most_steps: int,
    is_watched: bool,
) -> list[Run]:
    """Call the function `name` of each source, among the global names in `namespace`."""
    runs = []
    # A function among the arguments is a link to the judge's process, and cannot be copied.
    functions = {id(f): f for f in [*arguments[0], *arguments[1].values()] if callable(f)}
    for source in sources:
        args, kwargs = deepcopy(arguments, dict(functions))
        watched = [*args, *kwargs.values()] if is_watched else []
        tracer = _Tracer(most_steps, watched, namespace.get("__name__"))
        with _same_draws(source), np.errstate(all="ignore"):
            try:
                copy = dict(namespace)
                exec(compile(source, _FILE, "exec", dont_inherit=True), copy)
                outcome = call(tracer.traced(copy[name]), args, kwargs, None)
            except (Exception, _OutOfSteps):
                outcome = Outcome("stopped")
            runs.append(tracer.run(outcome))
    return runs


@contextmanager
def _same_draws(source: str) -> Iterator[None]:
    """Seed NumPy's global generator for the block, if `source` may use it."""
    if "random" not in source:
        yield
        return
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002


def _is_huge(value: Any) -> bool:
    if type(value) is int:
        return value.bit_length() > _MOST_BITS
    return type(value) is list and sys.getsizeof(value) > _MOST_BYTES


class _Tracer:
    """A step is a line of the learner's code. A call out of that code has a fixed price.

    What a library does inside is not counted, because its caches make that differ between runs.
    """

    def __init__(self, most_steps: int, watched: list[Any], module: str | None) -> None:
        self._most_steps, self._watched, self._module = most_steps, watched, module
        self._before = list(map(fingerprint, watched))
        self._steps = self._last_line = self._changing_line = 0
        self._is_raising, self._next_look = False, _STEPS_BETWEEN_LOOKS
        self._lines_run: set[int] = set()
        self._locals: dict[str, dict[str, Any]] = {}

    def traced(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*args: Any, **kwargs: Any) -> Any:
            previous = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                return function(*args, **kwargs)
            finally:
                sys.settrace(previous)

        return run

    def run(self, outcome: Outcome) -> Run:
        variables = {
            f"{function}.{name}": digest(value)
            for function, values in self._locals.items()
            for name, value in values.items()
            if outcome.kind != "stopped"
        }
        ending = outcome.kind, outcome.error, outcome.value, bool(outcome.modified)
        lines = self._last_line, self._changing_line, sorted(self._lines_run)
        return Run(*ending, self._steps, *lines, variables)

    def _is_learners(self, frame: FrameType | None) -> bool:
        return frame is not None and frame.f_globals.get("__name__") == self._module

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename == _FILE:
            return self._in_the_copy
        if self._is_learners(frame):
            return self._count
        if self._is_learners(frame.f_back):
            is_numpy = str(frame.f_globals.get("__name__")).startswith("numpy")
            self._steps += _STEPS_IN_NUMPY if is_numpy else _STEPS_ELSEWHERE
        return None

    def _count(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._steps += 1
        if self._steps > self._most_steps:
            raise _OutOfSteps
        # An edit may make a value double in size on each round of a loop.
        if self._steps >= self._next_look:
            self._next_look = self._steps + _STEPS_BETWEEN_LOOKS
            if any(map(_is_huge, frame.f_locals.values())):
                raise _OutOfSteps
        return self._count

    def _in_the_copy(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._count(frame, event, argument)
        is_looking = self._watched and not self._changing_line
        if is_looking and list(map(fingerprint, self._watched)) != self._before:
            self._changing_line = self._last_line
        if event == "line":
            self._last_line, self._is_raising = frame.f_lineno, False
            self._lines_run.add(frame.f_lineno)
        elif event == "exception":
            self._is_raising = True
        elif event == "return":
            if frame.f_code.co_name.isidentifier():
                result = {} if self._is_raising else {"return": argument}
                self._locals[frame.f_code.co_name] = {**frame.f_locals, **result}
            if not self._is_raising and frame.f_back and frame.f_back.f_code.co_filename == _FILE:
                self._last_line = frame.f_back.f_lineno
        return self._in_the_copy
