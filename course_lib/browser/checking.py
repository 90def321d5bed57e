"""The Check button: what `course check` says of one editor's file."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from course_lib.browser.answer_file import AnswerFile
from course_lib.browser.causes import missing_package, name_from_another_editor
from course_lib.grading import Course
from course_lib.grading.execution.files import FileWork
from course_lib.grading.execution.in_process import InProcessWorker
from course_lib.grading.feedback import as_html
from course_lib.grading.judging.judge import Judge

_OTHER_DATA = (
    "If you hand this in, it is scored on other data. A score that is close to a target may "
    "then fall on its other side."
)


def check_answer(
    course: Course, answer: AnswerFile, others: Sequence[AnswerFile]
) -> dict[str, Any]:
    exercise = answer.exercise
    with closing(FileWork(course, [answer.source], InProcessWorker, dict)) as work:
        judge = Judge(work)
        judge.locate(exercise)
        verdict = judge.verdict(exercise)
        if not work.mentions(exercise):
            verdict.message = f"Your code must define a function called `{exercise.name}`."
    shown = "\n".join([verdict.message, *(text for _, text in verdict.evidence_as_text)])
    cause = missing_package(shown) or name_from_another_editor(shown, others)
    verdict.message = f"{cause}\n{verdict.message}".strip()
    verdict.notes += [_OTHER_DATA] if verdict.score is not None else []
    verdict.notes += [
        f"{why} So the check on the real data was skipped, which costs you nothing here."
        for why in verdict.missing_data[:1]
    ]
    return {
        "status": verdict.status,
        "points": verdict.points,
        "lines": verdict.lines,
        "html": as_html(verdict),
    }
