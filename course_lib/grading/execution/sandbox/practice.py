"""Workers for `course check`: in a sandbox where one starts, and otherwise in a scratch folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from course_lib.grading.execution.limits import Limits
from course_lib.grading.execution.process import WorkerProcess
from course_lib.grading.execution.sandbox import SANDBOXES, launcher_for
from course_lib.grading.execution.sandbox.scratch import WORKER_SETTINGS, ScratchLauncher


class OwnCodeLauncher(ScratchLauncher):
    """The user's own Python and environment, which work however Python was installed."""

    def command(self, worker: Path) -> list[str]:
        return [sys.executable, str(worker)]

    def environment(self, scratch: Path) -> dict[str, str]:
        folders = dict.fromkeys(("TMPDIR", "TEMP"), str(scratch))
        return {**os.environ, **WORKER_SETTINGS, **folders}


class PracticeWorkers:
    """`unconfined` is the user's request to run anything with their own rights."""

    def __init__(self, limits: Limits, *, unconfined: bool = False) -> None:
        self._limits, self._unconfined = limits, unconfined
        self._launcher: ScratchLauncher = OwnCodeLauncher([], limits.memory_bytes)
        self._untried = [] if unconfined or sys.platform != "linux" else [*SANDBOXES]

    def connect(self) -> WorkerProcess:
        # The first worker is the test of a sandbox, since a trial run would double the wait.
        while self._untried:
            with suppress(Exception):
                launcher = launcher_for(self._untried.pop(0), [], self._limits)
                worker = WorkerProcess(launcher)
                self._launcher, self._untried = launcher, []
                return worker
        return WorkerProcess(self._launcher)

    def may_run_whole_files(self) -> bool:
        if self._untried:
            self.connect().close()
        return self._unconfined or not isinstance(self._launcher, OwnCodeLauncher)
