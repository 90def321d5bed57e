"""Which package may import which. Imports inside functions and for typing count too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from course_lib import _HOMES

PACKAGE = Path(__file__).parents[1] / "course_lib"
TOPICS = {"anomaly", "recommend", "segment"}
MAY_IMPORT = {
    "browser": {"curriculum", "grading"},
    "cli": {"curriculum", "datasets", "grading", "reports"},
    "reports": TOPICS,
    "curriculum": {*TOPICS, "datasets", "grading"},
    "explore": TOPICS,
    "grading": set(),
    "anomaly": {"datasets"},
    "recommend": set(),
    # Lesson 11 checks its gradient with lesson 5's function, and the capstone uses lesson 3's.
    "segment": {"anomaly", "recommend"},
    "datasets": set(),
}
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def import_statements(module):
    tree = ast.parse(FILES[module].read_bytes())
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def imports_of(module):
    """The package's own modules that `module` imports."""
    found = set()
    for node in import_statements(module):
        for alias in node.names:
            if isinstance(node, ast.Import):
                found.add(alias.name)
                continue
            origin = f"{module.rpartition('.')[0]}.{node.module}" if node.level else node.module
            name = f"{origin}.{alias.name}"
            origin = _HOMES.get(alias.name, origin) if origin == "course_lib" else origin
            found.add(name if name in FILES else origin)
    return found & FILES.keys()


def package_of(module):
    top = [*module.split("."), ""][1]
    return top if top and (PACKAGE / top).is_dir() else None


@pytest.mark.parametrize("package", sorted({package_of(module) for module in FILES} - {None}))
def test_a_package_imports_only_those_below_it(package):
    allowed = {*MAY_IMPORT[package], package, None}
    assert not [
        (module, other)
        for module in FILES
        if package_of(module) == package
        for other in imports_of(module)
        if package_of(other) not in allowed
    ]


def test_the_small_shared_modules_import_no_package():
    shared = {m for m in FILES if not package_of(m)} - {"course_lib", "course_lib.__main__"}
    assert not [(m, other) for m in shared for other in imports_of(m) if package_of(other)]


def test_the_worker_imports_nothing_but_itself():
    worker = {
        module for module in FILES if module.startswith("course_lib.grading.execution.worker")
    }
    assert {other for module in worker for other in imports_of(module)} <= worker


def test_there_is_no_cycle():
    graph = {module: imports_of(module) for module in FILES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


def test_there_is_no_star_import():
    assert not [m for m in FILES for node in import_statements(m) if node.names[0].name == "*"]
