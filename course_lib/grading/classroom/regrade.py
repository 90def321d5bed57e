"""The rules for grading into a folder again: is it the same assignment, and what changes?"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from course_lib.grading.classroom.lms.gradebook import Gradebook
from course_lib.grading.classroom.marking import ungraded
from course_lib.grading.classroom.roster import Submission
from course_lib.grading.classroom.rows import Row
from course_lib.grading.classroom.store import Result
from course_lib.grading.exercise import Exercise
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


def with_earned_points(
    result: Result, saved: Result | None, exercises: Sequence[Exercise]
) -> Result:
    """Today's `result`, with the points that it keeps from the `saved` one."""
    # Format 1 has no digest of the work, so the student gets the benefit of the doubt.
    if saved is None or saved.work not in ("", result.work):
        return result
    earned, is_edited = _earned(saved), saved.private_checks != result.private_checks
    kept = {
        exercise.name: earned[exercise.name]
        for exercise, today in zip(exercises, result.marks.verdicts, strict=True)
        if earned.get(exercise.name, 0) > today.points
        and not (exercise.lesson.private and is_edited)
    }
    in_doubt = bool(kept) and (saved.kept_in_doubt or not saved.work)
    return replace(result, kept=kept, kept_in_doubt=in_doubt)


def not_graded(
    submission: Submission, saved: Result | None, exercises: Sequence[Exercise], reason: str
) -> Result:
    """The result after a fault of the grader's. It holds the earned points for the next run."""
    result = Result(submission.student, submission.origin, ungraded(exercises, reason))
    if saved is None:
        return result
    return replace(
        result,
        work=saved.work,
        private_checks=saved.private_checks,
        kept=_earned(saved),
        kept_in_doubt=saved.kept_in_doubt,
    )


def points_kept(result: Result, exercises: Sequence[Exercise]) -> dict[str, float]:
    """The kept points that count now. After a fault none do, as the work may have changed."""
    graded = {(v.name, v.max_points) for v in result.marks.verdicts if result.fingerprint}
    return {
        exercise.name: result.kept[exercise.name]
        for exercise in exercises
        if exercise.name in result.kept and (exercise.name, exercise.points) in graded
    }


def _earned(result: Result) -> dict[str, float]:
    return {v.name: v.points for v in result.marks.verdicts if v.points} | result.kept


class Change(NamedTuple):
    student: str
    before: float | None
    after: float | None

    @property
    def in_words(self) -> str:
        old, new = ("no mark" if m is None else f"{m:g}" for m in (self.before, self.after))
        return f"from {old} to {new}"


def changed_marks(before: Mapping[str, float | None], rows: Sequence[Row]) -> list[Change]:
    """`before` has the earlier marks by label. A new row is no change, but a lost row is one."""
    changes, lost = [], dict(before)
    for row in rows:
        # grades.csv gives some names a leading apostrophe.
        found = [name for label in row.labels for name in (label, f"'{label}") if name in before]
        if found:
            changes.append(Change(row.student, before[found[0]], row.score))
        for name in found:
            lost.pop(name, None)
    changes += [Change(name, mark, None) for name, mark in lost.items()]
    return [change for change in changes if _rounded(change.before) != _rounded(change.after)]


def _rounded(mark: float | None) -> float | None:
    return mark and round(mark, 4)
