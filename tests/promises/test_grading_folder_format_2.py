"""`format_2/grading.zip` is a Canvas class, graded with a sheet, a late penalty and an override.

Commit b755c2b wrote `format_2/b755c2b.zip`. It graded a Moodle class with `--seed 42`, and then a
resubmission, after overrides.csv had been edited and saved with semicolons.
"""

import shutil
from pathlib import Path

from course_lib import datasets
from course_lib.curriculum import load_course
from course_lib.grading.classroom.grade import GradingRun
from course_lib.grading.classroom.options import Options


def test_regrading_one_student_gives_the_whole_class_the_same_marks(tmp_path):
    datasets.load_servers()
    shutil.unpack_archive(Path(__file__).parent / "format_2/grading.zip", tmp_path)
    folder = tmp_path / "marks"
    before = {name: (folder / name).read_bytes() for name in ("grades.csv", "upload.csv")}
    for name in before:
        (folder / name).unlink()
    run = GradingRun(load_course, Options(tmp_path / "later", folder, unconfined=True))
    assert [row.score for row in run.grade().rows] == [None, 2, 1, 1.5]
    assert {name: (folder / name).read_bytes() for name in before} == before
    assert "A sample comment." in (folder / "feedback/samplethree_3.html").read_text("utf-8")


def test_the_seed_the_overrides_and_a_resubmission_all_hold(tmp_path):
    datasets.load_servers()
    shutil.unpack_archive(Path(__file__).parent / "format_2/b755c2b.zip", tmp_path)
    folder = tmp_path / "marks"
    before = {name: (folder / name).read_bytes() for name in ("grades.csv", "overrides.csv")}
    (folder / "grades.csv").unlink()
    options = Options(tmp_path / "first.zip", folder, seed=42, unconfined=True, jobs=1)
    run = GradingRun(load_course, options)
    one, _, two = run.grade().rows
    assert run.plan.seed == 42
    assert {name: (folder / name).read_bytes() for name in before} == before
    assert "resubmission still counts" in one.concerns[0]
    page = (folder / two.page).read_text("utf-8")
    assert ("Close; divide by m." in page, "A sample note" in page) == (True, False)
