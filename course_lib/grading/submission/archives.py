"""List and read the files in a folder or zip. Nothing is ever unpacked to disk."""

import io
import os
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath, PureWindowsPath

from course_lib.errors import CourseError
from course_lib.grading.submission.folders import is_clutter
from course_lib.grading.submission.source import SUFFIXES

MAX_CLASS_BYTES = 20 * 2**30
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
"""What reading a damaged or encrypted zip may raise."""
_UTF8_NAMES = 0x800
_UNICODE_PATH_FIELD = 0x7075


class RefusedZipError(CourseError):
    """A zip that is unsafe to unpack."""


@dataclass(frozen=True)
class Entry:
    """A file, or an empty folder, at `path` in a download. `member` is its name in a zip."""

    path: PurePosixPath
    size: int
    source: Path | zipfile.ZipFile
    member: str | None = None
    is_folder: bool = False
    is_link: bool = False
    guessed: tuple[str, ...] = ()
    """The parts of its path in a zip that did not say how they are encoded."""

    @property
    def saved(self) -> tuple[int, ...]:
        """The date and time that an open zip records for it."""
        if isinstance(self.source, zipfile.ZipFile) and self.member:
            return self.source.getinfo(self.member).date_time
        return ()

    def read(self) -> bytes:
        if isinstance(self.source, zipfile.ZipFile):
            archive = self.source
        elif self.member is None:
            return self.source.read_bytes()
        else:
            archive = _open_zip(self.source, os.getpid())
        with archive.open(str(self.member)) as stream:
            return stream.read(self.size)


def list_download(download: Path, skip: Path, *, trust_top_links: bool = True) -> list[Entry]:
    """Everything in a folder or zip, less clutter and whatever is in the folder `skip`."""
    if download.is_dir():
        return list(_list_folder(download, skip.resolve(), trust_top_links))
    if not download.exists():
        raise CourseError(f"{download} does not exist.")
    if download.suffix.lower() in SUFFIXES:
        return [Entry(PurePosixPath(download.name), download.stat().st_size, download)]
    try:
        with zipfile.ZipFile(download) as archive:
            entries = _list_zip(archive, download.name, download)
    except DAMAGE:
        raise CourseError(f"{download} is neither a folder nor a readable zip.") from None
    if sum(entry.size for entry in entries) > MAX_CLASS_BYTES:
        raise RefusedZipError(f"{download} unpacks to more than {MAX_CLASS_BYTES // 2**30} GB.")
    return entries


def list_inner_zip(content: bytes, name: str) -> list[Entry]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    return _list_zip(archive, name, archive)


# Forked processes must not share one file position, so each has its own entry here.
@lru_cache(maxsize=1)
def _open_zip(path: Path, process: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def _list_zip(archive: zipfile.ZipFile, name: str, source: Path | zipfile.ZipFile) -> list[Entry]:
    entries = []
    for info in archive.infolist():
        stated = _stated_name(info)
        text = stated or guess_name(info.orig_filename)
        windows_path = PureWindowsPath(text.partition("\0")[0])
        if windows_path.anchor or ".." in windows_path.parts:
            raise RefusedZipError(f"{name} was refused: {info.filename!r} would escape its folder.")
        # Python cannot bound the memory that other methods use while unpacking.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RefusedZipError(f"{name} was refused: it is compressed in an unusual way.")
        path = PurePosixPath(*windows_path.parts)
        guessed = () if stated else tuple(part for part in path.parts if not part.isascii())
        if path.parts and not is_clutter(path):
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            entries.append(
                Entry(path, info.file_size, source, info.filename, info.is_dir(), is_link, guessed)
            )
        elif folders := [parent for parent in path.parents[:-1] if not is_clutter(parent)]:
            # A student whose folder holds nothing else still gets a row.
            entries.append(Entry(folders[0], 0, source, is_folder=True, guessed=guessed))
    return entries


def _stated_name(info: zipfile.ZipInfo) -> str | None:
    """The member's name, if the zip has it in UTF-8. macOS sets no flag to say so."""
    if info.flag_bits & _UTF8_NAMES:
        return info.filename
    name, extra = info.orig_filename.encode("cp437"), info.extra
    # Info-ZIP's field has a version, the checksum of the plain name, and then the name in UTF-8.
    start = struct.pack("<BL", 1, zlib.crc32(name))
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH_FIELD and field.startswith(start):
            name = field.removeprefix(start) or name
    with suppress(UnicodeError):
        return name.decode()
    return None


def guess_name(as_cp437: str) -> str:
    """Keep the zip format's own encoding where it gives letters, and else try Chinese Windows's.

    >>> guess_name("José/╒┼╚².py")
    'José/张三.py'
    """

    def guess(part: re.Match[str]) -> str:
        if not all(character.isascii() or character.isalpha() for character in part[0]):
            with suppress(UnicodeError):
                return part[0].encode("cp437").decode("gbk")
        return part[0]

    return re.sub("[^/]+", guess, as_cp437)


def _list_folder(root: Path, skip: Path, trust_top_links: bool) -> Iterator[Entry]:
    folders = [root]
    for folder in folders:
        for child in sorted(folder.iterdir()):
            path = PurePosixPath(child.relative_to(root).as_posix())
            if is_clutter(path) or (child.is_dir() and child.resolve() == skip):
                continue
            # A student's link could lead to the solutions. One at the top is the instructor's.
            if child.is_symlink() and not (trust_top_links and folder == root):
                yield Entry(path, 0, child, is_link=True)
            elif child.is_dir():
                folders.append(child)
                yield Entry(path, 0, child, is_folder=True)
            elif child.is_file():
                yield Entry(path, child.stat().st_size, child)
