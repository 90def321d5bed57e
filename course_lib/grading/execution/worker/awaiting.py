"""Run a notebook's top-level `await`."""

import asyncio
import threading
from functools import cache


class _LoopWithoutSockets(asyncio.BaseEventLoop):
    """The usual loop wakes itself through a socket, and the worker has none."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._woken = threading.Event()

    def select(self, timeout: float | None) -> None:
        self._woken.wait(timeout)
        self._woken.clear()

    def _write_to_self(self) -> None:
        self._woken.set()

    def _process_events(self, events: None) -> None:
        """There are only timers and threads to wait for."""


@cache
def event_loop() -> asyncio.AbstractEventLoop:
    """One loop for all cells, as in Jupyter."""
    return _LoopWithoutSockets()
