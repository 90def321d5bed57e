import doctest
import inspect
import runpy

import pytest

from course_lib.curriculum import load_course
from course_lib.curriculum.workspace import exercise_files
from course_lib.grading.handouts import solution_source
from course_lib.grading.submission.statements import global_names

COURSE = load_course()


@pytest.mark.parametrize(("folder", "solved"), [("exercises", False), ("solutions", True)])
def test_generated_files_are_fresh(root, folder, solved):
    on_disk = {file.name: file.read_text(encoding="utf-8") for file in (root / folder).glob("*.py")}
    assert on_disk == exercise_files(solved=solved), "run `make exercises`"


@pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=COURSE.exercises)
def test_a_solution_file_runs_its_own_docstring_example(root, exercise):
    namespace = runpy.run_path(str(root / "solutions" / f"{exercise.lesson.module}.py"))
    docstring = inspect.getdoc(exercise.reference)
    example = doctest.DocTestParser().get_doctest(docstring, namespace, exercise.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed


@pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=COURSE.exercises)
def test_an_exercise_calls_only_those_before_it(exercise):
    called = global_names(solution_source(exercise.reference)) & COURSE.exercises.keys()
    assert called <= COURSE.before(exercise).keys()
