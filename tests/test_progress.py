import re
import time

import pytest

from course_lib.progress import progress


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


def run(steps=100, **options):
    with progress("Fitting [x]", **options) as on_step:
        for done in range(1, steps + 1):
            on_step(done, steps)


@pytest.mark.parametrize("options", [{}, {"show": False, "after": 0}, {"steps": 1, "after": 0}])
def test_a_quick_silenced_or_finished_job_prints_nothing(capsys, monkeypatch, options):
    monkeypatch.setenv("FORCE_COLOR", "1")
    run(**options)
    assert capsys.readouterr() == ("", "")


def test_a_pipe_gets_nothing(capsys):
    run(after=0)
    assert capsys.readouterr() == ("", "")


def test_it_appears_only_after_the_delay(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    seconds = iter(range(100))
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: next(seconds))
        run(steps=4, after=2.5)
    assert re.findall(r"\d+% \S+", capsys.readouterr().err) == ["75% 0:00:03", "100% 0:00:04"]


def test_a_terminal_gets_one_line_that_ends_even_on_an_error(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with pytest.raises(KeyError), progress("Fitting", after=0) as on_step:
        on_step(1, 2)
        on_step(2, 2)
        raise KeyError
    err = capsys.readouterr().err
    assert (err.count("\r"), err.count("\n"), err[-1]) == (2, 1, "\n")
    assert " 50%" in err and "100%" in err
