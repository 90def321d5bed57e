"""Which of a student's attempts counts: the latest, in whatever order the downloads are graded."""

import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.grading.classroom.lms.names import Origin
from course_lib.grading.classroom.roster import Submission
from course_lib.grading.classroom.store import Result, Stamp
from course_lib.grading.submission.archives import DAMAGE
from course_lib.grading.submission.unpacking import unpack

_CANVAS, _ZIP = "Canvas", "zip"
_PASSED_OVER = (
    "This download seems to have their work from before a resubmission, so the resubmission "
    "still counts. (--student would take the older work.)"
)
_CHOSEN = "This download has their work from before a resubmission, and that now counts again."
_RESTORED = "This work is the same as an earlier attempt. It counts, because its files are newer."


@dataclass(frozen=True)
class Attempt:
    """Work to grade, and the result that it follows."""

    submission: Submission
    saved: Result | None
    stamp: Stamp | None

    def recorded(self, result: Result) -> Result:
        """The history is saved in one file with the marks, so no interruption can part them."""
        earlier = {*self.saved.replaced, self.saved.work} if self.saved else set()
        return replace(result, stamp=self.stamp, replaced=sorted(earlier - {result.work, ""}))


def latest_attempts(
    download: Path, submissions: Sequence[Submission], results: Mapping[str, Result], insist: bool
) -> tuple[list[Attempt], dict[str, str]]:
    """The attempts to grade, and concerns by submission. To `insist` takes older work as well."""
    attempts, concerns = [], {}
    for submission, stamp in zip(submissions, _stamps(download, submissions), strict=True):
        if (saved := results.get(submission.student)) is None:
            attempts.append(Attempt(submission, None, stamp))
            continue
        last = saved.stamp or _attachment(saved.origin)
        lead = stamp.time - last.time if stamp and last and stamp.clock == last.clock else 0
        work = _digest(submission) if saved.replaced or lead < 0 else None
        is_same, was_graded = work == saved.work, bool(saved.fingerprint)
        if is_same and was_graded:
            is_older = False
            submission = replace(submission, origin=saved.origin) if lead < 0 else submission
        elif lead < 0:
            # A folder that is edited in place may get a file with any date.
            is_older = is_same or work in saved.replaced or not _is_in_place(stamp)
        else:
            is_older = lead == 0 and was_graded and work in saved.replaced
        if is_older:
            concerns[submission.student] = _CHOSEN if insist else _PASSED_OVER
        elif lead > 0 and work in saved.replaced and not submission.origin.attachment:
            concerns[submission.student] = _RESTORED
        if insist or not is_older:
            keeps_place = lead < 0 and (is_same or is_older)
            attempts.append(Attempt(submission, saved, last if keeps_place else stamp))
    return attempts, concerns


def _is_in_place(stamp: Stamp | None) -> bool:
    return stamp is not None and stamp.clock not in (_CANVAS, _ZIP)


def _digest(submission: Submission) -> str | None:
    with suppress(*DAMAGE):
        return unpack(submission.entries).digest()
    return None


def _attachment(origin: Origin) -> Stamp | None:
    """Canvas numbers the files in the order in which they are uploaded."""
    return Stamp(_CANVAS, int(origin.attachment)) if origin.attachment else None


def _stamps(download: Path, submissions: Sequence[Submission]) -> list[Stamp | None]:
    dates = {}
    if any(entry.member for submission in submissions for entry in submission.entries):
        with zipfile.ZipFile(download) as archive:
            for info in archive.infolist():
                dates[info.filename] = int("".join(f"{part:02}" for part in info.date_time))
    # A copy of a folder gets new dates, so its dates can be compared only with its own.
    clock = _ZIP if dates else str(download.resolve())

    def newest_file(submission: Submission) -> Stamp | None:
        times = [
            dates[entry.member] if entry.member else entry.source.lstat().st_mtime_ns
            for entry in submission.entries
            if isinstance(entry.source, Path)
        ]
        return Stamp(clock, max(times)) if times else None

    return [_attachment(each.origin) or newest_file(each) for each in submissions]
