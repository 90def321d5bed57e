import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from course_lib.curriculum import load_course
from course_lib.errors import CourseError
from course_lib.grading.classroom import gradescope
from course_lib.grading.classroom.gradescope import run_autograder
from course_lib.grading.classroom.packing import pack

PRIVATE = """\
from pathlib import Path
import numpy as np
from course_lib.grading import Lesson
lesson = Lesson(20, "Sample", module="homework")
def total(x):
    return x.sum()
exercise = lesson.exercise(total, points=5)
@exercise.cases
def tables(rng):
"""


def run_script(mock, environment):
    shutil.copy(mock / "source/run_autograder", mock)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "run_autograder"], cwd=mock, env={"PATH": path, **environment})
    return json.loads((mock / "results/results.json").read_bytes())


def test_the_autograder_runs_on_a_mock_of_gradescopes_layout(
    course_command, samples, root, tmp_path, no_data
):
    private = root / "examples/robust_scores.py"
    built = course_command(
        "gradescope", "--lesson", samples.functions, "--exercises", private, cwd=tmp_path
    )
    assert built.returncode == 0, built.stderr
    mock = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert {"setup.sh", "run_autograder", "data/ex8/ex8data1.mat"} <= set(archive.namelist())
        archive.extractall(mock / "source")
    subprocess.run(["bash", "-n", mock / "source/setup.sh"], check=True)
    peek = f"def robust_scores(x):\n    raise ValueError(open({str(mock / 'source/settings.json')!r}).read())\n"
    samples.write(
        mock,
        {"submission/work.py": samples.half_right + peek, "submission_metadata.json": '{"id": 5}'},
    )
    results = run_script(mock, no_data)
    estimate, density, scores = results["tests"]
    assert [test["status"] for test in results["tests"]] == ["failed", "passed", "failed"]
    assert results["score"] == density["max_score"]
    assert "Hint:" in estimate["output"]
    assert "seed" not in scores["output"]


def test_hidden_results_say_nothing_outside_the_hidden_tests(course_command, samples, tmp_path):
    options = ["--hide-until", "deadline", "--minutes", "20", "--time-limit", "30", "--memory", "3"]
    course_command("gradescope", "--lesson", samples.functions, *options, cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "autograder.zip", tmp_path / "source")
    settings = json.loads((tmp_path / "source/settings.json").read_bytes())
    assert (settings["minutes"], settings["limits"]) == (20, {"seconds": 30, "memory_gb": 3})
    samples.write(tmp_path, {"submission/work.py": samples.estimate})
    run_autograder(tmp_path, load_course)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    tests = results.pop("tests")
    assert {test["visibility"] for test in tests} == {"after_due_date"}
    assert "gaussian_density" in tests[-1]["output"]
    assert "gaussian" not in json.dumps(results)


def test_the_zip_holds_what_a_private_exercise_reads_and_hides_it(
    course_command, samples, tmp_path, no_data
):
    cases = """\
    import helper, yaml
    yield (np.loadtxt(Path(__file__).with_name(f"part{rng.integers(2)}.csv")),)
    yield (np.loadtxt("tables/relative.csv") + helper.SHIFT,)
"""
    tables = ["set/part0.csv", "set/part1.csv", "tables/relative.csv", "set/unread.csv"]
    files = {"set/own.py": PRIVATE + cases, "set/helper.py": "SHIFT = 1"}
    home = samples.write(tmp_path / "home", files | dict.fromkeys(tables, "1\n2\n"))
    built = course_command("gradescope", "--exercises", "set/own.py", cwd=home)
    assert built.returncode == 0, built.stderr
    mock = tmp_path / "autograder"
    shutil.unpack_archive(home / "autograder.zip", mock / "source")
    shutil.rmtree(home)
    assert not (mock / "source/private/set/unread.csv").exists()
    assert "PyYAML==" in (mock / "source/requirements.txt").read_text()
    secret = mock / "source/private/tables/relative.csv"
    answer = f"def total(x):\n    try:\n        open({str(secret)!r})\n    except OSError:\n        return sum(x)\n"
    samples.write(mock, {"submission/work.py": answer})
    assert run_script(mock, no_data)["score"] == 5

    secret.unlink()
    assert "not your mark" in run_script(mock, no_data)["output"]


def test_a_file_read_by_its_absolute_path_is_refused(samples, tmp_path):
    cases = f"    yield (np.loadtxt({str(tmp_path / 'table.csv')!r}),)\n"
    samples.write(tmp_path, {"own.py": PRIVATE + cases, "table.csv": "1\n2\n"})
    with pytest.raises(CourseError, match=r"table\.csv, which Gradescope will not have"):
        pack(load_course, tmp_path / "own.py", [], [])


def test_a_file_that_is_needed_but_never_opened_must_be_included(samples, tmp_path):
    cases = "    yield (np.ones(Path(__file__).with_name('table.csv').stat().st_size),)\n"
    samples.write(tmp_path, {"own.py": PRIVATE + cases, "table.csv": "1\n2\n"})
    with pytest.raises(CourseError, match=r"table\.csv.*--include"):
        pack(load_course, tmp_path / "own.py", [], [])
    assert len(pack(load_course, tmp_path / "own.py", [tmp_path / "table.csv"], []).files) == 2


def test_a_mark_lost_to_a_full_container_is_not_final(
    course_command, samples, tmp_path, monkeypatch
):
    course_command("gradescope", "--lesson", samples.functions, cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "autograder.zip", tmp_path / "source")
    samples.write(tmp_path, {"submission/work.py": samples.estimate, "events": "oom_kill 3\n"})
    monkeypatch.setattr(gradescope, "_MEMORY_EVENTS", [tmp_path / "events"])
    run_autograder(tmp_path, load_course)
    assert "not your final mark" not in (tmp_path / "results/results.json").read_text()
    usual = gradescope.mark

    def mark_with_a_kill(*args):
        (tmp_path / "events").write_text("oom_kill 4\n")
        return usual(*args)

    monkeypatch.setattr(gradescope, "mark", mark_with_a_kill)
    run_autograder(tmp_path, load_course)
    assert "not your final mark" in (tmp_path / "results/results.json").read_text()
