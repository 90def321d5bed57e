from dataclasses import replace

import pytest

from course_lib import datasets
from course_lib.curriculum import load_course
from course_lib.grading import Lesson
from course_lib.grading.classroom.grade import GradingRun
from course_lib.grading.classroom.options import Options

FOLDERS = {"two_lessons": ["1,2"], "whole_course": []}


def double(x):
    return 2 * x


def halve(x):
    return x / 2


def grown_course():
    """The course, with one more exercise in lesson 1 and one more lesson."""
    course = load_course()
    first = replace(course.lessons[0], exercises=[])
    first.exercises += [replace(each, lesson=first) for each in course.lessons[0].exercises]
    last = Lesson(99, "A later lesson", module="lesson99_later")
    for lesson, function in [(first, double), (last, halve)]:
        lesson.exercise(function).cases(lambda rng: [(rng.normal(),)])
    return replace(course, lessons=(first, *course.lessons[1:], last))


@pytest.fixture
def run(stored):
    datasets.load_servers()
    top = stored("grading")
    # The samples are the course's own solutions, so they need no sandbox.
    return lambda name, wanted: GradingRun(
        grown_course, Options(top / "class", top / name, wanted, unconfined=True)
    )


@pytest.mark.parametrize("name", FOLDERS)
def test_it_regrades_to_the_same_marks_after_the_course_has_grown(run, tmp_path, name):
    before = (tmp_path / name / "grades.csv").read_bytes()
    (tmp_path / name / "grades.csv").unlink()
    run(name, FOLDERS[name]).grade()
    assert (tmp_path / name / "grades.csv").read_bytes() == before


def test_a_new_exercise_counts_once_it_is_named_or_in_a_new_folder(run):
    def names(exercises):
        return {exercise.name for exercise in exercises}

    assert "double" in names(run("two_lessons", ["1,2"]).assignment.left_out)
    assert "double" in names(run("two_lessons", ["1,2,double"]).assignment.exercises)
    assert "double" in names(run("new", ["1,2"]).assignment.exercises)
