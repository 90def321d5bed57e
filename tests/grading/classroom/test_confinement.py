import os
import tempfile
from pathlib import Path

import pytest

from course_lib.errors import CourseError
from course_lib.grading.classroom import confinement


@pytest.fixture
def top(monkeypatch):
    """A computer with no sandbox. A user who is not root stands in for `nobody`."""
    if os.geteuid() != 0:
        monkeypatch.setattr(confinement, "_BECOME_NOBODY", "")
        monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(confinement, "choose_sandbox", lambda names, private: names[-1])
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        top.chmod(0o755)
        (top / "closed").mkdir(mode=0)
        (top / "open.zip").touch()
        monkeypatch.setattr(confinement, "_LIBRARY", top / "closed/course_lib/__init__.py")
        yield top
        (top / "closed").chmod(0o700)


def test_root_falls_back_to_an_account_that_reaches_nothing_private(top):
    private = [top / "closed/class.zip", top / "closed/out"]
    assert confinement.choose_confinement(None, private) == "account"


@pytest.mark.parametrize("name", ["open.zip", "not yet made"])
def test_a_private_path_within_its_reach_is_refused(top, name):
    with pytest.raises(CourseError, match=f"can reach .*{name}: "):
        confinement.choose_confinement(None, [top / "closed/out", top / name])
