"""Which files a confined worker may read: Python and its packages, less the course."""

import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_lib.grading.execution.connection import WORKER_FOLDER
from course_lib.grading.execution.sandbox.scratch import PYTHON, package_folders

_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache")


def readable_roots() -> list[Path]:
    python = [PYTHON, Path(sys.base_prefix, "lib"), Path(sysconfig.get_path("stdlib"))]
    roots = [*map(Path, _SYSTEM), *(path.resolve() for path in python), *package_folders()]
    return [root for root in dict.fromkeys(roots) if root.exists()]


def hidden_paths(private: Sequence[Path]) -> list[Path]:
    """The `private` paths, and every installed copy of the course, that lie under a root."""
    sites = [*package_folders(), *map(Path, site.getsitepackages([sys.base_prefix]))]
    copies = [WORKER_FOLDER.parents[2], *(folder / "course_lib" for folder in sites)]
    roots = [root.resolve() for root in readable_roots()]
    found = {path.resolve() for path in [*private, *copies] if path.exists()}
    inside = {path for path in found if any(root in path.parents for root in roots)}
    return sorted(path for path in inside if not inside & set(path.parents))


def around(root: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """The largest pieces of `root` that hold nothing hidden, for a sandbox that can only grant."""
    if not any(root in path.parents for path in hidden):
        if root not in hidden:
            yield root
        return
    for child in root.iterdir():
        # A link is followed to wherever it leads, which is readable or not in its own right.
        if not child.is_symlink():
            yield from around(child, hidden)
