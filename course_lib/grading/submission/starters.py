"""Tell whether the faulty code of a debugging exercise is still as it was given."""

import dis
from contextlib import suppress
from dataclasses import replace
from types import CodeType

from course_lib.grading.exercise import Course, Exercise
from course_lib.grading.submission.source import SourceFile
from course_lib.grading.submission.statements import Statement

# These steps depend on the code around a function, and not on what it says.
_INCIDENTAL = {"EXTENDED_ARG", "NOP", "PUSH_NULL"}


def is_untouched(exercise: Exercise, code: CodeType) -> bool:
    """Comments, layout, annotations and the docstring make no difference."""
    starters = filter(None, [exercise.starter, *exercise.earlier_starters])
    return any(_steps(code) == _steps(starter.__code__) for starter in starters)


def with_starters_as_stubs(file: SourceFile, course: Course) -> SourceFile:
    """`file`, in which the untouched faulty functions count as not yet written."""

    def marked(statement: Statement) -> Statement:
        for name in statement.binds & course.exercises.keys():
            if course.exercises[name].starter and _defines_starter(
                statement, course.exercises[name]
            ):
                return replace(statement, is_stub=True)
        return statement

    return replace(file, statements=tuple(map(marked, file.statements)))


def _defines_starter(statement: Statement, exercise: Exercise) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError):
        constants = compile(statement.text, "", "exec", dont_inherit=True).co_consts
        blocks = (c for c in constants if isinstance(c, CodeType) and c.co_name == exercise.name)
        return statement.text.startswith("def") and any(is_untouched(exercise, c) for c in blocks)
    return False


def _steps(code: CodeType) -> list[object]:
    return [
        _steps(step.argval)
        if isinstance(step.argval, CodeType)
        else (
            step.opname.replace("METHOD", "ATTR"),
            None if step.opcode in dis.hasjrel else repr(step.argval),
        )
        for step in dis.get_instructions(code)
        if step.opname not in _INCIDENTAL
    ]
