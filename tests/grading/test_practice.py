import json

import pytest

from course_lib.grading import Course, Lesson
from course_lib.grading.feedback import as_html, as_text
from course_lib.grading.judging import learner
from course_lib.grading.practice import check_work

SPREAD = "def spread(X):\n    return (centre(X) ** 2).sum()\n"
CENTRE = "def centre(X):\n    return X - X.mean(axis=0)\n"
RIGHT = f"import numpy as np\n{CENTRE}{SPREAD}"


def with_centre(*body):
    return "import numpy as np\ndef centre(X):\n    " + "\n    ".join(body) + f"\n{SPREAD}"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def test_right_answers_pass_and_missing_ones_are_to_do(judge_text):
    verdicts = judge_text(RIGHT)
    assert [(v.status, v.points) for v in verdicts.values()] == [
        ("pass", 2),
        ("pass", 3),
        ("todo", 0),
    ]


def test_functions_and_generators_cross_as_arguments(judge_text):
    verdicts = judge_text("def apply_twice(f, x, rng):\n    return f(f(x)) + rng.integers(100)")
    assert verdicts["apply_twice"].status == "pass"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (["X.mean()"], "returned nothing"),
        (["return (X - X.mean(axis=0)).T"], "transposed"),
        (["return X.mean(axis=0)"], "shape (3, 2)"),
        (["return 3 * (X - X.mean(axis=0))"], "3 times"),
        (["return X - X.mean(axis=0) + 1"], "too high by 1"),
        (["return X * np.nan"], "NaN"),
        (["X -= X.mean(axis=0)", "return X"], "changed its argument X"),
        (["return np.ones((3, 2))"], "same value on all"),
        (["return (x for x in X)"], "generator"),
        (["return type('Yes', (), {'__eq__': lambda a, b: True})()"], "type Yes"),
        (["return np.linalg.inv(X[:1])"], "LinAlgError"),
        (["raise SystemExit"], "SystemExit"),
        (["return input()"], "EOFError"),
        (["import os", "os._exit(0)"], "made Python stop"),
        (["while True: print('again')"], "never ends"),
        (["return X -"], "syntax error"),
        (["from course_lib.toys import centre", "return centre(X)"], "hands the work"),
    ],
)
def test_a_wrong_helper_is_explained_and_costs_its_caller_nothing(
    judge_text, monkeypatch, body, message
):
    monkeypatch.setattr(learner, "CALL_SECONDS", 1)
    verdicts = judge_text(with_centre(*body))
    assert (verdicts["centre"].status, verdicts["centre"].hint) == ("fail", None)
    assert message in verdicts["centre"].message
    assert verdicts["spread"].status == "pass"


def test_a_known_mistake_gets_its_hint_even_behind_a_wrong_helper(judge_text):
    verdicts = judge_text(with_centre("return X - X.mean()").replace(".sum()", ".mean()"))
    assert verdicts["centre"].hint == 'One mean per column. See "Centring" in lesson 1.'
    assert verdicts["spread"].hint == "This is a sum."


def test_a_caller_that_makes_up_for_its_helper_passes(judge_text):
    text = with_centre("return 2 * (X - X.mean(axis=0))").replace(".sum()", ".sum() / 4")
    assert judge_text(text)["spread"].status == "pass"


def test_an_earlier_exercise_may_come_from_the_library(judge_text):
    verdicts = judge_text("from course_lib import toys\n" + SPREAD.replace("centre", "toys.centre"))
    assert verdicts["spread"].status == "pass"


def test_importing_the_answer_is_not_answering(judge_text):
    verdict = judge_text("from course_lib.toys import centre")["centre"]
    assert verdict.status == "fail"
    assert "hands the work" in verdict.message


def test_an_exception_shows_the_learners_frames_only(judge_text):
    where = dict(judge_text(with_centre("return np.linalg.inv(X[:1])"))["centre"].evidence_as_text)[
        "Where"
    ]
    assert where == "toys.py, line 3, in centre\n    return np.linalg.inv(X[:1])"


def test_a_failed_import_is_named_as_the_cause(judge_text):
    verdict = judge_text("import nunpy as np\ndef centre(X):\n    return np.copy(X)")["centre"]
    assert "No module named 'nunpy'" in as_text(verdict)


@pytest.mark.parametrize(
    "noise",
    [
        "while True:\n    pass",
        "name = input()",
        "import sys; sys.exit(1)",
        "import not_installed",
        "def broken(:\n    pass",
        "text = '''never closed",
        "%matplotlib inline\n!pip install things",
        "from course_lib.datasets import load\nX, y = load()\nspread = spread(X)",
        "def centre(X):\n    raise NotImplementedError",
        "def centre(X):\n    return X -",
        "return 3",
    ],
)
def test_what_a_function_does_not_need_cannot_break_it(judge_text, noise):
    for text in (f"{noise}\n{RIGHT}", f"{RIGHT}{noise}\n"):
        assert judge_text(text)["centre"].status == "pass"
    verdicts = judge_text(notebook(noise, CENTRE, noise, SPREAD, noise), "work.ipynb")
    assert [verdicts[name].status for name in ("centre", "spread")] == ["pass", "pass"]


def test_constants_wrappers_and_sibling_files_are_loaded(judge_text, tmp_path):
    (tmp_path / "mine.py").write_text("def mean(X, axis):\n    return X.mean(axis)\ninput()\n")
    text = """
        import mine
        OPTIONS = {}
        OPTIONS["axis"] = 0
        def centre(X):
            return mine.mean(X, **OPTIONS) - X
        negated = centre
        def centre(X):
            return -negated(X)
    """
    assert judge_text(text)["centre"].status == "pass"


def test_printing_and_warnings_do_no_harm(judge_text):
    body = [
        "print(X)",
        "import os; os.write(1, b'junk')",
        "np.ones(1) / 0",
        "return (X - X.mean(0)).tolist()",
    ]
    assert judge_text(with_centre(*body))["centre"].status == "pass"


def test_a_damaged_notebook_says_so(judge_text):
    assert "damaged" in judge_text('{"cells": [', "toys.ipynb")["centre"].message


def test_a_learners_words_stay_text(judge_text):
    verdict = judge_text(with_centre("raise ValueError('<script>\\x1b[2J')"))["centre"]
    assert "<script>" not in as_html(verdict)
    assert "\x1b" not in as_text(verdict)


def test_a_broken_check_is_not_the_learners_failure(judge_text, toys, monkeypatch):
    monkeypatch.setattr(toys.exercises["centre"], "checks", [lambda learner: 1 / 0])
    assert judge_text(RIGHT)["centre"].status == "not_run"


@pytest.mark.parametrize(
    "cells",
    [
        [" def centre(X):\n     return X - X.mean(0)"],
        [CENTRE.replace("return", "display(X); return")],
        [CENTRE, "from course_lib.toys import centre"],
        [
            "def norm(X): return X.mean(0)\ndef centre(X): return X - norm(X)",
            "from math import e as norm",
        ],
        ["k = 0\ndef centre(X): return X - X.mean(k)", "for k in range(2): pass"],
        ["def centre(X): return X - X.mean(k)", "k = 0"],
    ],
)
def test_what_passes_in_a_running_notebook_passes_in_its_file(judge_text, cells):
    assert judge_text(notebook(*cells), "work.ipynb")["centre"].status == "pass"


def test_a_slip_in_one_functions_first_line_costs_no_other(judge_text):
    assert judge_text(f"{CENTRE} {SPREAD}")["centre"].status == "pass"
    assert judge_text(RIGHT.replace("def centre", "def center"))["spread"].status == "pass"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["def centre(X):\n    Z = X - X.mean(0)\nreturn Z"], "'return' outside function"),
        (["def centre(X): return X", "def centre(X)\n    return X - X.mean(0)"], "expected ':'"),
        (["mu = 3", "def centre(X): return X - mu"], "reads mu from outside"),
        (
            ["from course_lib import datasets", "def centre(X): return datasets.load()"],
            "loads data",
        ),
    ],
)
def test_a_cause_outside_the_function_is_named(judge_text, cells, cause):
    assert cause in as_text(judge_text(notebook(*cells), "work.ipynb")["centre"], width=300)


def test_a_generator_advances_when_a_lent_function_draws_from_it(tmp_path):
    def draw(rng):
        return rng.random()

    def draw_twice(rng):
        return [draw(rng), draw(rng)]

    lesson = Lesson(1, "Draws", module="draws")
    lesson.exercise(draw)
    lesson.exercise(draw_twice).cases(lambda rng: [(rng,)])
    answer = "from course_lib import draw\ndef draw_twice(rng): return [draw(rng), draw(rng=rng)]"
    (tmp_path / "work.py").write_text(answer)
    assert check_work(Course((lesson,)), tmp_path, ["draw_twice"]).is_complete
