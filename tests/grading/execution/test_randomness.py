"""The same work gets the same mark, even if it draws with no seed."""

from contextlib import closing

import pytest

from course_lib.grading.execution.process import WorkerProcess
from course_lib.grading.execution.sandbox import launcher_for

DRAWS = [
    "np.random.rand()",
    "np.random.normal() + np.random.default_rng().random()",
    "np.random.RandomState().rand()",
    "np.random.Generator(np.random.Philox()).random()",
    "made_at_the_top.random()",
    "random.random()",
]


def two_draws(worker, draw):
    texts = ["import random", "import numpy as np", f"def draw(): return {draw}"]
    texts += ["made_at_the_top = np.random.default_rng()"] * ("top" in draw)
    module = [("work.py", line, text) for line, text in enumerate(texts, start=1)]
    worker.request(("load", {"work": module}, "work", "draw", ("lib", [], []), []), None, 20)
    return [worker.request(("call", (), {}), None, 20).value for _ in range(2)]


@pytest.fixture(scope="module")
def used_worker():
    with closing(WorkerProcess(launcher_for("unconfined", []))) as worker:
        two_draws(worker, " + ".join(DRAWS))
        yield worker


@pytest.mark.parametrize("draw", DRAWS)
def test_draws_differ_between_calls_but_not_between_workers(used_worker, draw):
    with closing(WorkerProcess(launcher_for("unconfined", []))) as new_worker:
        first, second = two_draws(new_worker, draw)
    assert first != second
    assert two_draws(used_worker, draw) == [first, second]
