"""What one of the three commands produces, and how it is saved atomically."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.files import require_closed, write_all_whole

REPORT_NAME = "report.html"


@dataclass(frozen=True)
class Result:
    """`files` are the contents by name. `summary` is a few plain sentences on what was found."""

    files: Mapping[str, bytes]
    summary: Sequence[str]


def require_room(folder: Path, names: Iterable[str], inputs: Iterable[Path]) -> None:
    """Stop, before any work is done, if results of these names cannot safely go in `folder`."""
    nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not nearest.is_dir():
        raise CourseError(f"{nearest} is a file, and --out takes a folder.")
    if not os.access(nearest, os.W_OK):
        raise CourseError(f"You cannot write to {nearest}: choose another --out.")
    sources = [source for source in inputs if source.exists()]
    for target in filter(Path.exists, (folder / name for name in names)):
        if any(target.samefile(source) for source in sources):
            raise CourseError(
                f"The results would replace your file {target}: choose another --out."
            )
        if target.is_dir():
            raise CourseError(f"{target} is a folder: choose another --out.")
        require_closed([target])


def save(folder: Path, result: Result) -> None:
    write_all_whole({folder / name: content for name, content in result.files.items()})
