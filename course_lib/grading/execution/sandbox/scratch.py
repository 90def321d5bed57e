"""Starts a worker in a scratch folder, with a bare environment and a watch on memory and disk."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from course_lib.grading.execution import reaper
from course_lib.grading.execution.connection import WORKER_FOLDER

WORKER_SETTINGS = {
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
SCRATCH_BYTES = 64 * 2**20
_SCRATCH_FILES = 1000
_POLL_SECONDS = 0.2

# The interpreter itself, not a virtual environment's link to it.
PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def package_folders() -> list[Path]:
    """Where installed packages are. A checkout on `sys.path` is not among them."""
    folders = [
        Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))
    ]
    folders.append(Path(np.__file__).parents[1])
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def start_piped(
    command: list[str], environment: dict[str, str], **options: Any
) -> "subprocess.Popen[bytes]":
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=environment, start_new_session=True, **pipes, **options)


class ScratchLauncher:
    """Confines nothing by itself, and works on every system."""

    dies_with_its_parent = False

    def __init__(self, private: Sequence[Path], memory_bytes: int) -> None:
        self.private = [path.resolve() for path in private]
        self.memory_bytes = memory_bytes
        self._clean_ups: dict[int, ExitStack] = {}

    def start(self) -> "subprocess.Popen[bytes]":
        with ExitStack() as clean_up:
            clean_up.enter_context(suppress(RecursionError))
            folder = tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True)
            scratch = clean_up.enter_context(folder)
            process, stopped = self.spawn(Path(scratch)), threading.Event()
            clean_up.callback(self.kill, process)
            if not self.dies_with_its_parent:
                command = [sys.executable, "-P", reaper.__file__, str(process.pid), scratch]
                clean_up.callback(clean_up.enter_context(start_piped(command, {**os.environ})).kill)
            watch = partial(self._watch, process, scratch, stopped)
            watchdog = threading.Thread(target=watch, daemon=True)
            watchdog.start()
            clean_up.callback(watchdog.join)
            clean_up.callback(stopped.set)
            self._clean_ups[process.pid] = clean_up.pop_all()
        return process

    def stop(self, process: "subprocess.Popen[bytes]") -> None:
        self._clean_ups.pop(process.pid).close()

    def spawn(self, scratch: Path) -> "subprocess.Popen[bytes]":
        return start_piped(self.command(WORKER_FOLDER), self.environment(scratch), cwd=scratch)

    def kill(self, process: "subprocess.Popen[bytes]") -> None:
        if process.returncode is None:
            reaper.kill_tree(process.pid)
        process.wait()

    def command(self, worker: Path) -> list[str]:
        # -S skips the .pth files, by which an editable install would put the course on the path.
        return [str(PYTHON), "-S", "-B", str(worker)]

    def environment(self, scratch: Path) -> dict[str, str]:
        homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR")
        return {
            **WORKER_SETTINGS,
            **dict.fromkeys(homes, str(scratch)),
            **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
            "PYTHONPATH": os.pathsep.join(map(str, package_folders())),
            "LD_LIBRARY_PATH": str(Path(sys.base_prefix, "lib").resolve()),
            # Arrow's own allocator, which pandas loads, reserves a gigabyte of address space.
            "ARROW_DEFAULT_MEMORY_POOL": "system",
        }

    def _watch(
        self, process: "subprocess.Popen[bytes]", scratch: str, stopped: threading.Event
    ) -> None:
        while not stopped.wait(_POLL_SECONDS):
            if _memory_of(process.pid) > self.memory_bytes or _is_overfull(scratch):
                self.kill(process)
                return


def _memory_of(pid: int) -> int:
    try:
        worker = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [worker, *worker.children(recursive=True)])
    except psutil.Error:
        return 0


def _is_overfull(scratch: str) -> bool:
    folders, count, size = [scratch], 0, 0
    try:
        for folder in folders:
            with suppress(FileNotFoundError), os.scandir(folder) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if count > _SCRATCH_FILES or size > SCRATCH_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
    except OSError:
        # A folder that cannot be measured may hold anything.
        return True
    return False
