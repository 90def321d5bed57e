"""What a grading run leaves for people: marks, feedback pages and the class page."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

import numpy as np

from course_lib.files import backup_name, csv_bytes, require_closed, write_all_whole
from course_lib.grading.challenge import Challenge
from course_lib.grading.classroom.interrupts import uninterrupted
from course_lib.grading.classroom.regrade import Change
from course_lib.grading.classroom.rows import Row
from course_lib.grading.exercise import Exercise
from course_lib.grading.feedback import as_html
from course_lib.grading.judging.verdict import Verdict
from course_lib.pages import render

_COMMONEST = 10
GRADES_NAME, UPLOAD_NAME, ZIP_NAME = "grades.csv", "upload.csv", "feedback.zip"
REVIEW_NAME, PAGE_NAME = "review.csv", "class.html"
_OUR_PAGE = b"<title>Feedback for "


def feedback_page(row: Row) -> bytes:
    """The page is given nothing but what its student may read."""
    return render(
        "feedback.html",
        student=row.student,
        group=row.person.submission if row.person.is_member else None,
        marks=row.marks,
        score=row.score,
        points=row.points,
        kept=row.kept,
        override=row.override,
        penalty=row.penalty,
        is_late=row.person.late,
        as_html=as_html,
    )


def grades_table(exercises: Sequence[Exercise], rows: Sequence[Row]) -> bytes:
    header = ["student", "score", "max_score", *(exercise.name for exercise in exercises)]
    return csv_bytes(header, [[row.student, row.score, row.max_score, *row.points] for row in rows])


def review_table(rows: Sequence[Row], strays: Sequence[str]) -> bytes:
    reasons = [[row.student, concern] for row in rows for concern in row.concerns]
    reasons += [
        [name, "This file seems to be no student's, and was not graded."] for name in strays
    ]
    return csv_bytes(["student", "reason"], reasons)


def class_page(
    exercises: Sequence[Exercise],
    rows: Sequence[Row],
    notices: Sequence[str],
    changes: Sequence[Change],
    how: str,
) -> bytes:
    max_score = sum(exercise.points for exercise in exercises)
    scores = [score for row in rows if (score := row.score) is not None]
    tenths = np.histogram([round(100 * s / (max_score or 1), 6) for s in scores], 10, (0, 100))[0]
    makers = defaultdict(list)
    for row in rows:
        for verdict in row.marks.verdicts:
            if verdict.mistake:
                makers[verdict.name, verdict.hint].append(row)
    return render(
        "class.html",
        rows=rows,
        notices=notices,
        changes=changes,
        how=how,
        max_score=max_score,
        median=median(scores) if scores else None,
        tenths=tenths.tolist(),
        functions={
            exercise.name: Counter(_outcome(row.marks.verdicts[i]) for row in rows)
            for i, exercise in enumerate(exercises)
        },
        mistakes=sorted(makers.items(), key=lambda item: -len(item[1]))[:_COMMONEST],
        leaderboards=[
            (exercise.name, exercise.challenge, ranked)
            for column, exercise in enumerate(exercises)
            if exercise.challenge and (ranked := _ranked(rows, column, exercise.challenge))
        ],
    )


def _outcome(verdict: Verdict) -> str:
    return "part" if verdict.status == "fail" and verdict.points else verdict.status


def _ranked(rows: Sequence[Row], column: int, challenge: Challenge) -> list[tuple[int, Row, float]]:
    """Each scored answer's place, row and score, the best first. Equal scores share a place."""
    scored = [(row, s) for row in rows if (s := row.marks.verdicts[column].score) is not None]
    scored.sort(key=lambda pair: pair[1], reverse=challenge.higher_is_better)
    places: dict[float, int] = {}
    return [
        (places.setdefault(score, place), row, score)
        for place, (row, score) in enumerate(scored, start=1)
    ]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def copies_to_keep(folder: Path, files: Mapping[str, bytes], last_upload: str) -> dict[str, bytes]:
    """Backups of an earlier grades.csv, and of an upload.csv that this release did not write."""
    copies = {}
    for name in (GRADES_NAME, UPLOAD_NAME):
        if (folder / name).exists():
            old = (folder / name).read_bytes()
            if old != files.get(name) and digest(old) != last_upload:
                copies[backup_name(folder / name).name] = old
    return copies


def require_replaceable(folder: Path) -> None:
    """Stop before any work is graded, if a file of the last run is open in another program."""
    names = (GRADES_NAME, UPLOAD_NAME, ZIP_NAME, REVIEW_NAME, PAGE_NAME)
    require_closed([*(folder / name for name in names), *folder.glob("feedback/*.html")])


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove what an earlier run wrote that is not among them."""
    contents = {folder / name: content for name, content in files.items()}
    pages = [path for path in folder.glob("feedback/*.html") if path not in contents]
    stale = [path for path in pages if _OUR_PAGE in path.read_bytes()]
    stale += [folder / name for name in (UPLOAD_NAME, ZIP_NAME) if name not in files]
    require_closed(stale)
    with uninterrupted():
        write_all_whole(contents)
        for path in stale:
            path.unlink(missing_ok=True)
