"""Choose how a class's code is confined."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.execution.sandbox import SANDBOXES, choose_sandbox

ACCOUNT, UNCONFINED = "account", "unconfined"
_LIBRARY = Path(__file__).parents[2] / "__init__.py"
_BECOME_NOBODY = """
import os, pwd
nobody = pwd.getpwnam("nobody")
os.setgroups([])
os.setgid(nobody.pw_gid)
os.setuid(nobody.pw_uid)
"""
_PRINT_REACHABLE = """
import os, sys
for index, path in enumerate(sys.argv[1:]):
    try:
        os.stat(path)
    except PermissionError:
        continue
    except OSError:
        pass
    print(index)
"""


def choose_confinement(insisted: str | None, private: Sequence[Path]) -> str:
    """A sandbox. In a container that allows none, root can still use another account."""
    if insisted:
        return choose_sandbox([insisted], private)
    is_root = sys.platform == "linux" and os.geteuid() == 0
    chosen = choose_sandbox([*SANDBOXES, *[ACCOUNT] * is_root], private)
    if chosen == ACCOUNT and (path := _reachable_by_nobody([*private, _LIBRARY])):
        raise CourseError(
            "No sandbox starts here, and the account `nobody`, which would run students' code, can "
            f"reach {path}: keep that inside a folder that only root can enter (chmod 700), as the "
            "course's Dockerfile does."
        )
    return chosen


def in_words(confinement: str) -> str:
    if confinement == UNCONFINED:
        return "Students' code runs UNCONFINED, with your own rights."
    if confinement == ACCOUNT:
        return "Students' code runs as the account `nobody`, which can read what is open to all."
    return f"Students' code is confined by {confinement}."


def _reachable_by_nobody(private: Sequence[Path]) -> Path | None:
    """Try it as that account, since a mounted folder may not obey the permissions that it shows."""
    folders = filter(os.path.isdir, private)
    links = [link for folder in folders for link in folder.iterdir() if link.is_symlink()]
    paths = [path.resolve() for path in [*private, *links]]
    script = _BECOME_NOBODY + _PRINT_REACHABLE
    found = subprocess.check_output([sys.executable, "-I", "-S", "-c", script, *paths])
    return next((paths[int(index)] for index in found.split()), None)
