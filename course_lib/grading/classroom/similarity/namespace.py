"""What the global names in a student's files stand for, found without running them."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from course_lib.grading.submission.source import SourceFile
from course_lib.grading.submission.statements import Statement

MAX_FILES = 100
MAX_STATEMENTS = 2_000
MAX_STATEMENT_CHARACTERS = 20_000


@dataclass(frozen=True, eq=False)
class Binding:
    """The top-level statement that gives a name its value."""

    file: SourceFile
    statement: Statement
    node: ast.stmt


class Namespace:
    """A student's files. Whatever lies past the limits above is not read."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.files = [replace(f, statements=f.statements[:MAX_STATEMENTS]) for f in files]
        del self.files[MAX_FILES:]
        self.modules = {file.module: file for file in reversed(self.files)}
        self._stars = {
            file: sorted({m for s in file.statements if "*" in s.binds for m in s.imports})
            for file in self.files
        }
        self._bindings: dict[tuple[SourceFile, str], Binding | None] = {}

    def binding(self, file: SourceFile, name: str) -> Binding | None:
        if (file, name) not in self._bindings:
            found = [s for s in file.definitions(name) if not s.is_stub and not s.error]
            # `f = partial(f, ...)` only wraps what the name stood for before.
            while len(found) > 1 and not found[-1].is_code and name in found[-1].uses:
                found.pop()
            node = _parse(found[-1].text) if found else None
            self._bindings[file, name] = Binding(file, found[-1], node) if node else None
        return self._bindings[file, name]

    def answers(self, name: str) -> list[Binding]:
        """The student's definitions of `name` or, if there are none, its imports and aliases."""
        found = [binding for file in self.files if (binding := self.binding(file, name))]
        return [binding for binding in found if binding.statement.is_definition] or found

    def star_imports(self, file: SourceFile) -> list[str]:
        return self._stars[file]

    def locate(self, dotted_name: str) -> Binding | None:
        """What `module.name` stands for, if the module is one of the student's files."""
        module, name, *_ = [*dotted_name.split("."), ""]
        return self.binding(self.modules[module], name) if module in self.modules else None


def imported_names(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import statement binds, with the dotted name that it stands for."""
    match node:
        case ast.Import(names=aliases):
            for alias in aliases:
                package = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (package, package)
        case ast.ImportFrom(module=module, names=aliases):
            for alias in aliases:
                yield alias.asname or alias.name, f"{module or ''}.{alias.name}".lstrip(".")


def _parse(text: str) -> ast.stmt | None:
    if len(text) > MAX_STATEMENT_CHARACTERS:
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return next(iter(ast.parse(text).body), None)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
