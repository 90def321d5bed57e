"""Start the worker as `python FOLDER`, under a package name that is not `course_lib`."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    package = ModuleType("course_worker")
    package.__path__ = [str(Path(__file__).parent)]
    sys.modules[package.__name__] = package
    del sys.path[0]
    importlib.import_module("course_worker.serve").serve()
