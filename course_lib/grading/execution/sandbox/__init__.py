"""Runs other people's code where it can do no harm."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.execution.limits import USUAL_LIMITS, Limits
from course_lib.grading.execution.process import WorkerProcess
from course_lib.grading.execution.sandbox.scratch import ScratchLauncher

SANDBOXES = ("bubblewrap", "Landlock")


def launcher_for(
    sandbox: str, private: Sequence[Path], limits: Limits = USUAL_LIMITS
) -> ScratchLauncher:
    """The launcher of that name. The worker must not be able to read the `private` paths."""
    if sandbox == "unconfined":
        return ScratchLauncher(private, limits.memory_bytes)
    from course_lib.grading.execution.sandbox import linux

    launchers = {
        "bubblewrap": linux.Bubblewrap,
        "Landlock": linux.Landlock,
        "account": linux.Account,
    }
    return launchers[sandbox](private, limits.memory_bytes)


def choose_sandbox(candidates: Sequence[str], private: Sequence[Path]) -> str:
    """The first of `candidates` in which a worker really starts on this computer."""
    reasons = []
    for sandbox in candidates if sys.platform == "linux" else []:
        if sandbox == "bubblewrap" and not shutil.which("bwrap"):
            reasons.append("bubblewrap is not installed")
            continue
        try:
            WorkerProcess(launcher_for(sandbox, private)).close()
        except Exception as error:
            reasons.append(f"{sandbox}: {error}")
        else:
            return sandbox
    raise CourseError(
        f"Students' code cannot be confined here ({'; '.join(reasons) or 'that needs Linux'}): "
        "grade on Linux with bubblewrap installed (WSL 2 or a virtual machine will do), use "
        "`course gradescope`, or add --unconfined to run their code with your own rights."
    )
