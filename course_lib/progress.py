"""A progress bar that stays out of sight until a job turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress_bar import ProgressBar

__all__ = ["progress"]

_BAR_WIDTH = 24
_SECONDS_BETWEEN_REDRAWS = 0.2


@contextmanager
def progress(
    label: str, *, show: bool = True, after: float = 2.0
) -> Iterator[Callable[[int, int], None]]:
    """Give an `on_step(done, total)` that reports on stderr once `after` seconds have passed.

    A terminal or a notebook gets one line, redrawn. A pipe or a file gets nothing.

    Examples
    --------
    >>> with progress("Fitting") as on_step:
    ...     for sweep in range(10):
    ...         on_step(sweep + 1, 10)
    """
    meter = _Meter(label, after if show else float("inf"))
    try:
        yield meter.step
    finally:
        meter.close()


class _Meter:
    """Redraws by carriage return, since a live display would need widgets in a notebook."""

    def __init__(self, label: str, after: float) -> None:
        self._label, self._after = label, after
        self._started = time.monotonic()
        self._console = Console(stderr=True, force_jupyter=False, highlight=False)
        self._is_watched = self._console.is_terminal or "ipykernel" in type(sys.stderr).__module__
        self._drawn_at: float | None = None

    def step(self, done: int, total: int) -> None:
        now, finished = time.monotonic(), done >= total
        if self._drawn_at is None:
            is_due = self._is_watched and not finished and now - self._started >= self._after
        else:
            is_due = finished or now - self._drawn_at >= _SECONDS_BETWEEN_REDRAWS
        if not is_due:
            return
        percent = 100 if finished else 100 * done // total
        elapsed = timedelta(seconds=int(now - self._started))
        with self._console.capture() as bar:
            self._console.print(ProgressBar(100, percent, width=_BAR_WIDTH), end="")
        self._write(f"\r{self._label} {percent:3d}% {elapsed} {bar.get()}")
        self._drawn_at = now

    def close(self) -> None:
        if self._drawn_at is not None:
            self._write("\n")

    @staticmethod
    def _write(text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)
