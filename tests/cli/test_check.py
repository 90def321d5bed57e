import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from course_lib.curriculum import load_course

EXERCISES = load_course().exercises
FIRST_FILE = "lesson01_gaussian.py"


def run_pytest(*arguments, cwd, **environment):
    return subprocess.run(
        [sys.executable, "-m", "pytest", *arguments],
        cwd=cwd,
        env={**os.environ, "PYTEST_ADDOPTS": "", **environment},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("folder", "status", "code"), [("exercises", "todo", 1), ("solutions", "pass", 0)]
)
def test_stubs_earn_nothing_and_solutions_everything(course_command, root, folder, status, code):
    result = course_command("check", root / folder, "--json")
    assert result.returncode == code
    assert json.loads(result.stdout) == {
        "functions": {
            name: {
                "status": status,
                "points": e.points * (not code),
                "max_points": e.points,
                "hint": None,
                "line": None,
            }
            for name, e in EXERCISES.items()
        }
    }


def test_pytest_reads_stubs_as_to_do(root):
    result = run_pytest("exercises", cwd=root)
    assert result.returncode == 1
    assert " to do" in result.stdout.splitlines()[-1]
    assert not any(word in result.stdout for word in ("failed", "Error", "Traceback"))


def test_missing_data_is_reported_once_and_costs_nothing(course_command, root, no_data):
    result = course_command("check", root / "solutions", **no_data)
    assert (result.returncode, result.stdout.count("not run")) == (0, 1)
    result = run_pytest(f"solutions/{FIRST_FILE}", cwd=root, **no_data)
    assert (result.returncode, result.stdout.count("course data")) == (0, 1)


def test_a_syntax_error_leaves_the_other_files_checked(course_command, root, tmp_path):
    work = shutil.copytree(root / "solutions", tmp_path / "work")
    text = (work / FIRST_FILE).read_text(encoding="utf-8")
    (work / FIRST_FILE).write_text(
        text.replace("def estimate_gaussian(", "def estimate_gaussian(("), encoding="utf-8"
    )
    result = course_command("check", work, "--json", "--lesson", "1", "--lesson", "2")
    statuses = {name: f["status"] for name, f in json.loads(result.stdout)["functions"].items()}
    assert [name for name, status in statuses.items() if status != "pass"] == ["estimate_gaussian"]
    assert "f1_score" in statuses
    assert "syntax error" in course_command("check", work / FIRST_FILE).stdout


def test_the_faulty_line_is_in_the_json_and_in_the_text(course_command, tmp_path):
    faulty = "sigma2 = ((X - mu) ^ 2).mean(axis=0)"
    text = (
        f"def estimate_gaussian(X):\n    mu = X.mean(axis=0)\n    {faulty}\n    return mu, sigma2\n"
    )
    (tmp_path / "work.py").write_text(text, encoding="utf-8")
    result = course_command("check", "estimate_gaussian", "--json", cwd=tmp_path)
    assert json.loads(result.stdout)["functions"]["estimate_gaussian"]["line"] == 3
    assert "Look here  work.py, line 3" in course_command("check", cwd=tmp_path).stdout


def test_one_function_can_be_selected(course_command, root):
    result = course_command("check", "f1_score", "--json", cwd=root / "solutions")
    assert list(json.loads(result.stdout)["functions"]) == ["f1_score"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["absent"], "does not exist"), (["."], "holds no"), ([".", "--only", "99"], "No lesson")],
)
def test_bad_input_gets_one_sentence(course_command, tmp_path, arguments, cause):
    result = course_command("check", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_watch_checks_again_on_save(root, tmp_path):
    shutil.copy(root / "exercises" / FIRST_FILE, tmp_path)
    command = [sys.executable, "-m", "course_lib", "check", "--watch", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            before = json.loads(watcher.stdout.readline())
            shutil.copy(root / "solutions" / FIRST_FILE, tmp_path)
            after = json.loads(watcher.stdout.readline())
        finally:
            watcher.kill()
    statuses = [run["functions"]["estimate_gaussian"]["status"] for run in (before, after)]
    assert statuses == ["todo", "pass"]


def test_checking_loads_no_heavy_library(root):
    script = (
        "import sys, pathlib, course_lib.cli; from course_lib.curriculum import load_course;"
        "from course_lib.grading.practice import check_work;"
        "assert check_work(load_course(), pathlib.Path('solutions')).is_complete;"
        "print(sorted({'sklearn', 'pandas', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "[]\n"


def test_a_helper_imported_from_the_library_is_lent_and_not_marked(course_command, root, tmp_path):
    text = (root / "solutions/lesson11_autoencoder.py").read_text(encoding="utf-8")
    text = (
        text.replace("def activate(", "def unused(") + "from course_lib.segment import activate\n"
    )
    text += (root / "solutions/lesson12_segments.py").read_text(encoding="utf-8")
    (tmp_path / "work.py").write_text(text, encoding="utf-8")
    assert course_command("check", tmp_path / "work.py").returncode == 0


def test_a_right_answer_of_another_type_gets_a_note(course_command, tmp_path):
    work = tmp_path / "answer.py"
    work.write_text("import numpy as np\ndef pack(X, Theta): return np.matrix(np.append(X, Theta))")
    result = course_command("check", work, "--function", "pack")
    assert result.returncode == 0
    assert (
        "Note on pack: The values are right, but the result uses the type matrix" in result.stdout
    )


def test_a_zip_is_checked_like_the_files_in_it(course_command, tmp_path):
    with zipfile.ZipFile(work := tmp_path / "my-work (1).ZIP", "w") as archive:
        archive.writestr("a/mine.py", "def estimate_gaussian(X):\n    return X.mean(0), X.var(0)")
    assert course_command("check", work, "--function", "estimate_gaussian").returncode == 0
    work.write_bytes(work.read_bytes()[:40])
    result = course_command("check", work)
    assert (result.returncode, "is not a readable zip" in result.stderr) == (2, True)


def test_many_failures_give_one_in_full_and_a_few_in_brief(course_command, tmp_path):
    names = [name for name, e in EXERCISES.items() if e.is_building_block][:8]
    (tmp_path / "work.py").write_text("".join(f"def {name}(*args):\n    pass\n" for name in names))
    output = course_command("check", tmp_path / "work.py").stdout
    assert [output.count(word) for word in ("Later: ", "Next: ", "Expected")] == [4, 1, 1]
    assert f"course check --function {names[1]}" in output
