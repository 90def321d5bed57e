"""A learner's work as files: which of them answers each exercise, and how to run it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from typing import Any

from course_lib.grading.execution.connection import Connect
from course_lib.grading.execution.lending import Lender
from course_lib.grading.execution.limits import USUAL_LIMITS
from course_lib.grading.execution.runner import MAIN, Allowance, NeededStatements, WholeFile
from course_lib.grading.execution.worker.calling import Outcome
from course_lib.grading.execution.worker.frames import Frame
from course_lib.grading.exercise import Arguments, Course, Exercise, WrongAnswerError
from course_lib.grading.judging.learner import Caller
from course_lib.grading.judging.verdict import WHERE, NotAttemptedError, outside_data_notes
from course_lib.grading.locating.program import Definition
from course_lib.grading.locating.trials import Editable
from course_lib.grading.submission.source import SourceFile, program_for
from course_lib.grading.submission.starters import with_starters_as_stubs
from course_lib.grading.submission.statements import BUILTINS, Statement
from course_lib.grading.submission.whole_file import files_that_set_up, rest_may_matter

_MOST_SCRIPTS = 2
_MOST_LIVE_RUNS = 2


class FileWork:
    """Where several files answer one exercise, the first counts, unless another is `preferred`.

    `read_folder` gives the files, by path, that lie beside the work when it is run from the top.
    """

    def __init__(
        self,
        course: Course,
        files: Sequence[SourceFile],
        connect: Connect,
        read_folder: Callable[[], Mapping[str, bytes]],
        importable: Sequence[SourceFile] = (),
        allowance: Allowance | None = None,
    ) -> None:
        self.files = files = [with_starters_as_stubs(file, course) for file in files]
        scripts = [file for file in [*files, *importable] if file.name.endswith(".py")]
        self._siblings = {file.module: file for file in reversed(scripts)}
        self.preferred: SourceFile | None = None
        self._attempts: dict[Exercise, list[SourceFile]] = {}
        self._lacking: set[tuple[Exercise, SourceFile | None]] = set()
        self._course = course
        self._connect = connect
        self._read_folder = read_folder
        self._allowance = allowance or Allowance(USUAL_LIMITS)
        self._needed = NeededStatements(connect, self._allowance)
        self._runs: dict[SourceFile, WholeFile] = {}

    def close(self) -> None:
        for runner in [self._needed, *self._runs.values()]:
            runner.close()

    def attempts(self, exercise: Exercise) -> list[SourceFile]:
        """The files that hold an answer to `exercise`, less exact repeats."""
        if exercise not in self._attempts:
            self._attempts[exercise] = self._find_attempts(exercise)
        return self._attempts[exercise]

    def _find_attempts(self, exercise: Exercise) -> list[SourceFile]:
        answering = [file for file in self.files if file.answers(exercise.name)]
        # A file that only imports the name, or uses it for a variable, holds no rival answer.
        defining = [f for f in answering if _defines(f, exercise.name)]
        if not defining:
            return [f for f in answering if self._binds_function(f, exercise)][:1]
        distinct: dict[tuple[str, ...], SourceFile] = {}
        for file in defining:
            matters = rest_may_matter(file, exercise.name, self._siblings)
            statements = file.statements if matters else file.needed_by([exercise.name])
            distinct.setdefault(tuple(s.text for s in statements), file)
        return list(distinct.values())

    def mentions(self, exercise: Exercise) -> bool:
        """Whether any file has a stub for `exercise`, or an answer, even a broken one."""
        definitions = (s for file in self.files for s in file.definitions(exercise.name))
        has_stub = any(s.is_stub for s in definitions)
        return has_stub or bool(self.attempts(exercise) or self._broken_definitions(exercise))

    def helpers(self, exercise: Exercise) -> list[Exercise]:
        statements = self._statements(exercise)
        own = {name for s in statements if s.is_definition for name in s.binds}
        missing = _unbound(statements)
        return [
            helper
            for name, helper in self._course.before(exercise).items()
            if name in own or (name in missing and helper.lesson is exercise.lesson)
        ]

    def suspicions(self, exercise: Exercise) -> list[str]:
        file = self._file(exercise)
        needed = file.needed_by([exercise.name]) if file else []
        used = {name for s in needed if s.is_definition for name in s.uses}
        values = {name for s in needed if not s.is_code for name in s.binds}
        code = {name for s in needed if s.is_code for name in s.binds}
        errors = [s.error for s in self._errors_nearby(exercise)][:1]
        return [
            *outside_data_notes((used & values) - code),
            *(f"A syntax error kept some code out of this check: {error}" for error in errors),
        ]

    def syntax_error(self, exercise: Exercise) -> Frame | None:
        """The first syntax error that may be why `exercise` fails."""
        found = self._statements(exercise) + self._errors_nearby(exercise)
        if not self.attempts(exercise):
            found = self._broken_definitions(exercise)
        earlier = self._course.before(exercise).keys()
        return next((s.error for s in found if s.error and not s.binds & earlier), None)

    def open(self, exercise: Exercise, stand_ins: Collection[str]) -> Caller:
        file = self._file(exercise)
        if file is None:
            raise self._why_no_answer(exercise)
        for statement in self._statements(exercise):
            if statement.error and not statement.binds <= set(stand_ins):
                raise _syntax_error(statement)
        lender = Lender(self._course, exercise)
        call = self._needed.caller(lender, self._program(file, exercise), stand_ins)

        def caller(args: Arguments, kwargs: dict[str, Any], seconds: float) -> Outcome:
            outcome = call(args, kwargs, seconds)
            # What it lacks may be in its folder. A loop inside the function would only loop again.
            if outcome.cause and (outcome.kind != "stopped" or not self._needed.is_loaded):
                self._lacking.add((exercise, file))
            return outcome

        return caller

    def editable(self, exercise: Exercise, stand_ins: Collection[str]) -> Editable | None:
        file = self._file(exercise)
        if file is None:
            return None
        program = self._program(file, exercise)
        lender = Lender(self._course, exercise)
        others = {*self._course.exercises, *lender.given} - {exercise.name}
        functions = {
            name: Definition(s.place, s.line, s.text)
            for s in program[MAIN]
            if s.text.startswith("def ") and not s.error
            for name in s.binds - others
        }
        if exercise.name not in functions:
            return None
        run = self._needed.variant_runner(lender, program, stand_ins)
        return Editable(list(functions.values()), run)

    def runs_from_the_top(
        self, exercise: Exercise, stand_ins: Collection[str]
    ) -> list[Callable[[], Caller]]:
        if (file := self._file(exercise)) is None:
            return []
        name, lender = exercise.name, Lender(self._course, exercise)
        matters = (exercise, file) in self._lacking or rest_may_matter(file, name, self._siblings)
        scripts = [file] * matters + files_that_set_up(file, name, self.files)[:_MOST_SCRIPTS]

        def open_after(script: SourceFile) -> Caller:
            return self._run_of(script).caller(lender, stand_ins, file)

        return [partial(open_after, script) for script in scripts]

    def _run_of(self, file: SourceFile) -> WholeFile:
        """Each run remembers what hangs, but only the latest ones keep their workers."""
        if file not in self._runs:
            self._runs[file] = WholeFile(self._connect, self._allowance, file, self._folder)
        run = self._runs[file] = self._runs.pop(file)
        for older in list(self._runs.values())[:-_MOST_LIVE_RUNS]:
            older.close()
        return run

    @cached_property
    def _folder(self) -> dict[str, bytes]:
        found = self._read_folder()
        # An LMS renames a repeated `helpers.py` to `helpers-1.py`, which no import would find.
        renamed = {
            str(PurePosixPath(file.name).with_stem(module)): found[file.name]
            for module, file in self._siblings.items()
            if file.name in found and module
        }
        return {**renamed, **found}

    def _file(self, exercise: Exercise) -> SourceFile | None:
        attempts = self.attempts(exercise)
        return self.preferred if self.preferred in attempts else next(iter(attempts), None)

    def _program(self, file: SourceFile, exercise: Exercise) -> dict[str, list[Statement]]:
        return program_for(exercise.name, file, self._siblings, MAIN)

    def _statements(self, exercise: Exercise) -> list[Statement]:
        file = self._file(exercise)
        modules = self._program(file, exercise).values() if file else ()
        return [statement for module in modules for statement in module]

    def _why_no_answer(self, exercise: Exercise) -> Exception:
        for statement in self._broken_definitions(exercise):
            return _syntax_error(statement)
        if self.mentions(exercise):
            return NotAttemptedError()
        for damaged in self.files:
            if damaged.problem and self._is_for(damaged, exercise):
                return WrongAnswerError(damaged.problem)
        return NotAttemptedError(f"No file defines {exercise.name}.")

    def _broken_definitions(self, exercise: Exercise) -> list[Statement]:
        """Broken statements that name the function on their first line, as `df name(X):` does."""
        heading = re.compile(rf"[\w \t]*\b{exercise.name}\b(.*:\s*(#.*)?$|\($)", re.MULTILINE)
        broken = (s for file in self.files for s in file.statements if s.error)
        return [statement for statement in broken if heading.match(statement.text)]

    def _errors_nearby(self, exercise: Exercise) -> list[Statement]:
        """Broken statements that were passed over, though the function may have needed them."""
        file = self._file(exercise)
        if file is None:
            return []
        last = file.definitions(exercise.name)[-1]
        if last.error:
            return []
        later = file.statements[file.statements.index(last) + 1 :]
        # An unindented line ends the function early, and a broken copy is passed over.
        tail = takewhile(lambda s: s.place == last.place and not (s.is_code and s.binds), later)
        copies = [s for s in later if exercise.name in s.binds]
        statements = self._statements(exercise)
        missing = _unbound(statements) - self._course.exercises.keys()
        imported = {name.rpartition(".")[2] for s in statements for name in s.imports}
        files = [file, *(self._siblings[name] for name in imported & self._siblings.keys())]
        # A name that nothing binds was meant to be bound where it first appears.
        binders = [
            s
            for each in files
            for s in each.statements
            if s.error and missing & set(re.findall(r"\w+", s.text.partition("\n")[0]))
        ]
        return [statement for statement in [*binders, *tail, *copies] if statement.error]

    def _binds_function(self, file: SourceFile, exercise: Exercise) -> bool:
        """Whether `file` answers with no `def`: by an import, or by an assignment."""
        origins = {name for s in file.definitions(exercise.name) for name in s.imports}
        later = [*dropwhile(exercise.name.__ne__, self._course.exercises)][1:]
        # A file that sets a later exercise imports from the library what that one needs.
        if any(map(self._course.library.holds, origins)) and any(
            s.is_definition for name in later for s in file.definitions(name)
        ):
            return False
        if exercise.lesson.module in file.module:
            return True
        if not self._is_for(file, exercise):
            return False
        if any(s.imports for s in file.definitions(exercise.name)):
            # It may be imported only to help with a later exercise.
            return not any(s.is_definition and exercise.name in s.uses for s in file.statements)
        # Only running it can tell a function from a result that has the same name.
        lender = Lender(self._course, exercise)
        return self._needed.finds_function(lender, self._program(file, exercise)) or (
            rest_may_matter(file, exercise.name, self._siblings)
            and self._run_of(file).finds_function(lender)
        )

    def _is_for(self, file: SourceFile, exercise: Exercise) -> bool:
        """Whether `file` is where an answer to `exercise` belongs: it is no other lesson's."""
        owners = [lesson for lesson in self._course.lessons if lesson.owns(file.module)]
        return not owners or exercise.lesson in owners


def _defines(file: SourceFile, name: str) -> bool:
    pattern = re.compile(rf"\bdef\s+{name}\b|^{name}\s*=\s*lambda\b")
    return any(pattern.search(s.text) and not s.is_stub for s in file.definitions(name))


def _unbound(statements: Sequence[Statement]) -> set[str]:
    bound = {name for s in statements for name in s.binds} | BUILTINS
    return {name for s in statements for name in s.uses} - bound


def _syntax_error(statement: Statement) -> WrongAnswerError:
    return WrongAnswerError("It has a syntax error.", [(WHERE, [*filter(None, [statement.error])])])
