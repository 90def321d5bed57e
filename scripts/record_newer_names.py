"""List what the page's Python and NumPy have, and the oldest supported ones do not.

Build the site, and run this with Python 3.11 and NumPy 2.0.0. It runs itself in Pyodide too.
"""

import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys
import warnings
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import numpy as np

# Importing these opens a browser, prints a poem, or needs a screen or a compiler.
NOT_OPENED = re.compile(
    r"antigravity|this|idlelib|tkinter|turtle|distutils|lib2to3|f2py|\btest|\b_"
)
UNKNOWN = "?"
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(new Uint8Array(readFileSync("numpy.zip")), "zip", { extractDir });
pyodide.runPython("__name__ = 'imported'");
pyodide.runPython(readFileSync(process.argv[1], "utf8"));
console.log(pyodide.runPython("json.dumps([versions(), public_names(use_docstrings=False)])"));
"""


def versions() -> str:
    return f"Python {sys.version_info.major}.{sys.version_info.minor}, NumPy {np.__version__}"


def keywords(function: object, use_docstrings: bool) -> set[str]:
    """Where an old function's signature does not list them all, its docstring does."""
    found: set[str] = set()
    # The keywords that all ufuncs share are described once, elsewhere.
    if isinstance(function, np.ufunc):
        return found
    with suppress(Exception):
        parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
        found = {p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
        if all(p.kind != p.VAR_KEYWORD for p in parameters):
            return found
    text = (use_docstrings and inspect.getdoc(function)) or ""
    # In a call such as f(a[, b]), the square brackets hold what can only be given by position.
    call = re.findall(r"^[\w.]+\(([^[)]*)", text)
    if use_docstrings and not (found or call or "Parameters" in text):
        return {UNKNOWN}
    listed = re.findall(r"(?m)^(\w+(?:, \w+)*) ?:", text)
    used = re.findall(r"(\w+)=", text.partition(">>>")[0])
    # An array's method leaves most of its description to the function of the same name.
    if twin := re.search(r"Refer to `numpy\.(\w+)`", text):
        found |= keywords(getattr(np, twin[1], None), use_docstrings=False)
    return found | set(re.findall(r"\w+", " ".join([*call, *listed, *used])))


def public_names(use_docstrings: bool) -> dict[str, dict[str, list[str]]]:
    """By module or class, each name with its keywords. The modules are under the empty name."""
    warnings.simplefilter("ignore")
    modules = sorted(name for name in [*sys.stdlib_module_names, "numpy"] if name[0] != "_")
    owners: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    owners[""].update({name: [] for name in modules})

    def record(key: str, owner: object, names: list[str]) -> None:
        for name in (name for name in names if not name.startswith("_")):
            value = None if NOT_OPENED.search(name) else getattr(owner, name, None)
            owners[key][name] += keywords(value, use_docstrings)
            if isinstance(value, type) and isinstance(owner, ModuleType):
                record(value.__qualname__, value, dir(value))

    for name in (name for name in modules if not NOT_OPENED.search(name)):
        try:
            module = importlib.import_module(name)
        except ImportError:
            continue
        parts = [each.name for each in pkgutil.iter_modules(getattr(module, "__path__", []))]
        record(module.__name__, module, [*dir(module), *parts])
        modules += [f"{name}.{part}" for part in parts]
    return owners


def main() -> None:
    if versions() != "Python 3.11, NumPy 2.0.0":
        sys.exit("Run this with Python 3.11 and NumPy 2.0.0.")
    script = Path(__file__).resolve()
    command = ["node", "--input-type=module", "--eval", IN_PYODIDE, str(script)]
    printed = subprocess.check_output(command, cwd=script.parents[1] / "_build/editor")
    page_versions, page = json.loads(printed)
    oldest = public_names(use_docstrings=True)
    lines = [f"# Written by scripts/{script.name}: in {page_versions}, but not in {versions()}."]
    for owner in sorted(page.keys() & oldest.keys()):
        old, new = oldest[owner], page[owner]
        names = new.keys() - old.keys()
        known = {name for name in new.keys() & old.keys() if UNKNOWN not in old[name]}
        names |= {f"{n}({k}=)" for n in known for k in {*new[n]} - {*old[n]}}
        lines += [f"{owner}: {' '.join(sorted(names))}"] if names else []
    target = script.parents[1] / "course_lib/browser/newer_names.txt"
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
