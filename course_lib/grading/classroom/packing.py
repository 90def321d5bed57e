"""Find the files that an instructor's own exercises read, and prove that a copy of them works."""

import os
import secrets
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError
from course_lib.grading.classroom.assignment import make_assignment
from course_lib.grading.execution.sandbox.scratch import package_folders
from course_lib.grading.exercise import Course

# Which file a check reads may depend on the seed, so many seeds are tried.
_MAX_SEEDS, _MAX_SECONDS = 50, 3
_SYSTEM_FOLDERS = ("/dev", "/etc", "/proc", "/sys", "/usr/share/zoneinfo")


@dataclass(frozen=True)
class Packed:
    """The `files` by their new names, which keep their places relative to each other."""

    files: dict[str, Path]
    exercises: str
    working_folder: str


def pack(
    load_course: Callable[[], Course], private: Path, more: Iterable[Path], data: Collection[Path]
) -> Packed:
    """`private`, `more`, and all else that it reads but the course's `data`."""
    private, here = _absolute(private), Path.cwd()
    known = set(map(_absolute, data))
    read = _in_new_process(load_course, private, here) - known
    paths = {private, *read, *(file for path in more for file in _files_in(path))}
    top = os.path.commonpath([Path(*path.parts[1:]) for path in [here, *paths]])

    def name(path: Path) -> str:
        return Path(*path.parts[1:]).relative_to(top).as_posix()

    packed = Packed({name(path): path for path in sorted(paths)}, name(private), name(here))
    _prove(load_course, packed, known)
    return packed


def _files_in(path: Path) -> list[Path]:
    if not path.exists():
        raise CourseError(f"{path} does not exist.")
    return [_absolute(each) for each in [path, *path.rglob("*")] if each.is_file()]


def _prove(load_course: Callable[[], Course], packed: Packed, known: set[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        (copy / packed.working_folder).mkdir(parents=True, exist_ok=True)
        for name, path in packed.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / name)
        try:
            read = _in_new_process(
                load_course, copy / packed.exercises, copy / packed.working_folder
            )
        except CourseError as error:
            cause = str(error).replace(f"{copy}{os.sep}", "").rstrip(".")
            raise CourseError(
                f"Your exercises fail in a copy of their files ({cause}): "
                "give the missing file or folder with --include."
            ) from None
    if outside := sorted(path for path in read - known if not path.is_relative_to(copy)):
        raise CourseError(
            f"Your exercises read {outside[0]}, which Gradescope will not have at that path: "
            f"put it beside them, and write Path(__file__).with_name({outside[0].name!r})."
        )


def _in_new_process(load_course: Callable[[], Course], private: Path, folder: Path) -> set[Path]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_files_read, load_course, private, folder).result()


def _files_read(load_course: Callable[[], Course], private: Path, folder: Path) -> set[Path]:
    """Rehearse in `folder`. This leaves the process unfit for other work."""
    course, earlier_modules = load_course(), set(sys.modules)
    sys.path[:] = [entry for entry in sys.path if _is_installed(Path(entry))]
    sys.dont_write_bytecode = True
    os.chdir(folder)
    is_input: dict[Path, bool] = {}

    def note(event: str, args: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(args[0], int):
            is_new = event == "open" and args[2] & (os.O_TRUNC | os.O_EXCL)
            if not _is_importing():
                is_input.setdefault(_absolute(os.fsdecode(args[0])), not is_new)

    sys.addaudithook(note)
    try:
        assignment = make_assignment(course, [], private)
        end = time.monotonic() + _MAX_SECONDS
        for _ in range(_MAX_SEEDS):
            assignment.rehearse(secrets.randbits(52))
            if time.monotonic() > end:
                break
    except CourseError:
        raise
    except Exception as error:
        raise CourseError(f"{type(error).__name__}: {error}") from None
    modules = [sys.modules[name] for name in sys.modules.keys() - earlier_modules]
    paths = [_absolute(file) for each in modules if (file := getattr(each, "__file__", None))]
    paths += [path for path in is_input if is_input[path]]
    return {path for path in paths if path.is_file() and not _is_installed(path)}


def _is_importing() -> bool:
    """Whether Python or a package is loading itself, and so reads only its caches and settings."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        file = frame.f_code.co_filename
        if file.startswith("<frozen importlib"):
            return True
        if not file.startswith("<") and not _is_installed(Path(file)):
            return False
    return False


@cache
def _is_installed(path: Path) -> bool:
    library = Path(__file__).parents[2]
    homes = [library, Path(sys.base_prefix), *package_folders(), *map(Path, _SYSTEM_FOLDERS)]
    return any(path.resolve().is_relative_to(home.resolve()) for home in homes)


def _absolute(path: Path | str) -> Path:
    """Without following links, since a file is looked for under the link's name."""
    return Path(os.path.normpath(Path(path).absolute()))
