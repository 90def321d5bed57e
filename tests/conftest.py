import os
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import settings

from course_lib.errors import CourseError
from course_lib.grading.execution.sandbox import SANDBOXES, choose_sandbox

settings.register_profile("course", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("course")


@pytest.fixture(scope="session")
def root(pytestconfig):
    return pytestconfig.rootpath


@pytest.fixture(scope="session")
def course_command():
    """Run `course ...` as a user would, and make sure that no traceback reaches them."""

    def run(*arguments, cwd=None, **environment):
        result = subprocess.run(
            [sys.executable, "-m", "course_lib", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, "COLUMNS": "100", **environment},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in result.stdout + result.stderr
        return result

    return run


@cache
def why_not(sandboxes):
    try:
        choose_sandbox(sandboxes, [])
    except CourseError as error:
        return str(error)
    return None


@pytest.fixture
def require_sandbox():
    """Skip the test unless one of the sandboxes named, or else any, starts on this computer."""

    def require(*sandboxes):
        if reason := why_not(sandboxes or SANDBOXES):
            pytest.skip(reason)

    return require


@pytest.fixture
def no_data(tmp_path):
    """Environment variables under which no data file can be found or fetched."""
    nowhere = str(tmp_path / "nowhere")
    return {"COURSE_LIB_DATA": nowhere, "XDG_CACHE_HOME": nowhere, "COURSE_LIB_OFFLINE": "1"}
