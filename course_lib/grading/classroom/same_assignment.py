"""Refuse to grade one assignment into the folder of another."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from course_lib.grading.classroom.lms.gradebook import Gradebook
from course_lib.grading.classroom.roster import Submission
from course_lib.grading.classroom.store import Result
from course_lib.grading.submission.archives import DAMAGE
from course_lib.grading.submission.unpacking import unpack
from course_lib.text import listed

_SAMPLE_SIZE = 25


def other_exercises(earlier: Sequence[str], names: Sequence[str], wanted: Sequence[str]) -> str:
    """How the exercises differ, if they do. A function that is asked for by name may be added."""
    named: Collection[str] = {word.strip() for item in wanted for word in item.split(",")}
    if dropped := [name for name in earlier if name not in names]:
        return f"its marks include {listed(dropped, most=3)}, which this run leaves out"
    if earlier and (added := [name for name in names if name not in [*earlier, *named]]):
        return f"its marks do not include {listed(added, most=3)}"
    return ""


def other_gradebook(earlier: Gradebook | None, gradebook: Gradebook | None) -> str:
    if earlier is None or gradebook is None or gradebook.is_for_same_assignment(earlier):
        return ""
    if earlier.lms == "Moodle":
        return "its worksheet has other participant numbers"
    return f"its marks are for the column {earlier.title!r}"


def other_work(results: Mapping[str, Result], submissions: Sequence[Submission]) -> str:
    """Whether most returning students no longer answer any function that they answered before."""
    on_moodle = {r.origin.name for r in results.values() if r.origin.lms == "Moodle"}
    renumbered = [s for s in submissions if s.student not in results and s.origin.name in on_moodle]
    if len(renumbered) > max(1, len(submissions) / 2):
        return "its students have other participant numbers"
    differs = []
    for submission in islice((s for s in submissions if s.student in results), _SAMPLE_SIZE):
        verdicts = results[submission.student].marks.verdicts
        answered = [v.name.encode() for v in verdicts if v.status in ("pass", "fail")]
        with suppress(*DAMAGE):
            # Without its zero bytes, a name in UTF-16 reads as it does in any other encoding.
            code = b"".join(unpack(submission.entries).code.values()).replace(b"\0", b"")
            if answered and code:
                differs.append(not any(name in code for name in answered))
    if 2 * sum(differs) > len(differs):
        return "this work has none of the functions that the same students answered before"
    return ""
