"""Read the code out of one student's files, within limits."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from course_lib.errors import CourseError
from course_lib.grading.submission.archives import DAMAGE, Entry, RefusedZipError, list_inner_zip
from course_lib.grading.submission.folders import MAX_FILES, files_to_copy, is_checkpoint
from course_lib.grading.submission.source import SUFFIXES

MAX_STUDENT_BYTES = 250 * 2**20
_MAX_ZIP_DEPTH = 3
_OPENED = (*SUFFIXES, ".zip")


@dataclass
class Unpacked:
    """The code files' contents by name, and what stood in the way of reading any others.

    `data` holds the small files beside the code, which it may open.
    """

    code: dict[str, bytes] = field(default_factory=dict)
    data: dict[str, bytes] = field(default_factory=dict)
    concerns: list[str] = field(default_factory=list)
    bytes_left: int = MAX_STUDENT_BYTES
    files_left: int = MAX_FILES

    def digest(self) -> str:
        """The same for the same contents, under any names."""
        files = {**self.data, **self.code}
        digests = sorted(hashlib.sha256(content).digest() for content in files.values())
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def folder(self) -> dict[str, bytes]:
        """As many of the files as may be copied for a run from the top."""
        files = {**self.data, **self.code}
        sizes = {PurePosixPath(name): len(content) for name, content in files.items()}
        return {str(path): files[str(path)] for path in files_to_copy(sizes)}


def unpack(entries: Sequence[Entry]) -> Unpacked:
    unpacked = Unpacked()
    try:
        _collect(entries, PurePosixPath(), 0, unpacked)
    except RefusedZipError as error:
        unpacked.concerns.append(str(error))
    return unpacked


def unpack_zip(name: str, content: bytes) -> Unpacked:
    """A learner's own zip, the latest file first. Any obstacle to reading it is an error."""
    unpacked = Unpacked()
    _collect_zip(content, PurePosixPath(name), 1, unpacked)
    if unpacked.concerns:
        raise CourseError(unpacked.concerns[0])
    saved = {f"{name}/{e.path}": e.saved for e in list_inner_zip(content, name)}
    latest_first = sorted(unpacked.code, key=lambda path: saved.get(path, ()), reverse=True)
    unpacked.code = {path: unpacked.code[path] for path in latest_first}
    return unpacked


def _collect(entries: Sequence[Entry], folder: PurePosixPath, depth: int, into: Unpacked) -> None:
    entries = _without_published_solutions(entries)
    wanted = [e for e in entries if e.path.suffix.lower() in _OPENED and not e.is_folder]
    # A checkpoint may be handed in by mistake for the notebook itself.
    originals = {e.path.name for e in wanted}
    wanted = [
        e
        for e in wanted
        if not (is_checkpoint(e.path) and e.path.name.replace("-checkpoint", "") in originals)
    ]
    # All of a zip counts. In a plain folder, only what will be read does.
    size = sum(entry.size for entry in (entries if any(e.member for e in entries) else wanted))
    if size > into.bytes_left or len(wanted) > into.files_left:
        raise RefusedZipError(
            f"{folder if depth else 'The submission'} was refused: a submission may unpack to "
            f"{MAX_STUDENT_BYTES // 2**20} MB and hold {MAX_FILES} code files."
        )
    into.bytes_left -= size
    into.files_left -= len(wanted)
    for entry in wanted:
        name = folder / entry.path
        if entry.is_link:
            into.concerns.append(f"{name} is a link, which was not followed.")
            continue
        # A failure to read the instructor's own download is no student's fault, so it is raised.
        content = entry.read() if depth == 0 else _read_member(entry, name, into)
        if content is None:
            continue
        if name.suffix.lower() == ".zip":
            _collect_zip(content, name, depth + 1, into)
            continue
        while str(name) in into.code:
            name = "again" / name
        into.code[str(name)] = content
    _collect_data([e for e in entries if e.path.suffix.lower() not in _OPENED], folder, into)


def _collect_data(entries: Sequence[Entry], folder: PurePosixPath, into: Unpacked) -> None:
    files = {folder / e.path: e for e in entries if not (e.is_folder or e.is_link)}
    held = {PurePosixPath(name): len(content) for name, content in into.data.items()}
    for name in files_to_copy({**held, **{name: entry.size for name, entry in files.items()}}):
        if name in files:
            with suppress(*DAMAGE):
                into.data[str(name)] = files[name].read()


def _read_member(entry: Entry, name: PurePosixPath, into: Unpacked) -> bytes | None:
    try:
        return entry.read()
    except DAMAGE:
        into.concerns.append(f"{name} could not be unpacked: its zip is damaged or has a password.")
        return None


def _collect_zip(content: bytes, name: PurePosixPath, depth: int, into: Unpacked) -> None:
    try:
        if depth > _MAX_ZIP_DEPTH:
            raise RefusedZipError(f"{name} was refused: zips may be nested {_MAX_ZIP_DEPTH} deep.")
        _collect(list_inner_zip(content, str(name)), name, depth, into)
    except RefusedZipError as error:
        into.concerns.append(str(error))
    except DAMAGE:
        into.concerns.append(f"{name} is not a readable zip.")


def _without_published_solutions(entries: Sequence[Entry]) -> list[Entry]:
    """A student who hands in their whole copy of the course is graded on its exercises."""
    folders = {parent for entry in entries for parent in entry.path.parents}
    published = {folder.with_name("solutions") for folder in folders if folder.name == "exercises"}
    return [entry for entry in entries if published.isdisjoint(entry.path.parents)]
