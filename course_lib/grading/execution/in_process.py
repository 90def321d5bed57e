"""A worker inside the judge's own process, for a browser, which cannot start another.

It is the same worker, and gets the same messages. It is not confined at all.
"""

import _thread
import importlib
import math
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from course_lib.grading.execution.clock import TimeUp, own_stopwatch, time_limit
from course_lib.grading.execution.connection import (
    WORKER_FOLDER,
    Connection,
    Lend,
    crashed,
    decode_reply,
    outcome_in,
    too_slow,
)
from course_lib.grading.execution.worker.calling import Outcome, Printed

_LIBRARY = __name__.partition(".")[0]
_WORKER = "course_worker"


class InProcessWorker(Connection):
    def __init__(self) -> None:
        super().__init__()
        if _WORKER not in sys.modules:
            # Under this name, its own imports still work while the library is hidden.
            sys.modules[_WORKER] = ModuleType(_WORKER)
            sys.modules[_WORKER].__path__ = [str(WORKER_FOLDER)]
        self._lend_by_name: Lend = lambda name: None
        judges = _Surroundings.current()
        self._worker = importlib.import_module(f"{_WORKER}.serve").Worker(self._serve_question)
        self._workers = replace(_Surroundings.current(), modules={"__main__": ModuleType("")})
        judges.restore()

    def request(
        self, message: tuple[Any, ...], lend: Lend, seconds: float, deadline: float = math.inf
    ) -> Outcome:
        request, stopwatch = self._encoded(message), own_stopwatch()
        self._lend_by_name = lend
        judges = _Surroundings.current()
        self._workers.restore()
        try:
            with (
                redirect_stdout(Printed()),
                redirect_stderr(Printed()),
                time_limit(seconds, _thread.interrupt_main, stopwatch, deadline),
            ):
                reply = self._worker.reply_to(request)
            return outcome_in(decode_reply(reply))
        except BaseException as error:
            self.close()
            return too_slow(seconds, deadline) if isinstance(error, TimeUp) else crashed()
        finally:
            self._workers = _Surroundings.current()
            judges.restore()
            self.last_seconds = stopwatch.read()

    def close(self) -> None:
        self.alive = False

    def _serve_question(self, question: bytes) -> bytes:
        # The library stays hidden. The lent functions are loaded already, and may be called often.
        return self._answer(self._lend_by_name, *decode_reply(question)[1:])


@dataclass(frozen=True)
class _Surroundings:
    """What two processes would each have to themselves: a folder, and what `import` finds.

    Installed packages are shared, because NumPy cannot be loaded twice. The library is not.
    """

    modules: dict[str, ModuleType]
    finders: list[Any]
    path: list[str]
    folder: Path

    @classmethod
    def current(cls) -> "_Surroundings":
        modules = {name: sys.modules[name] for name in _unshared_modules()}
        return cls(modules, [*sys.meta_path], [*sys.path], Path.cwd())

    def restore(self) -> None:
        for name in _unshared_modules():
            del sys.modules[name]
        sys.modules.update(self.modules)
        sys.meta_path[:], sys.path[:] = self.finders, self.path
        os.chdir(self.folder)


def _unshared_modules() -> list[str]:
    # The worker's finder lists the learner's own modules.
    own = {"__main__"}.union(*(getattr(finder, "loaded", ()) for finder in sys.meta_path))
    return [name for name in sys.modules if name in own or name.startswith(_LIBRARY)]
