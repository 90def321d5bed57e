"""An editor's text as the file that is checked in the page, and later downloaded.

Each exercise has a file of its own, so that no editor can spoil the answer in another. Above the
editor's text, the page adds the imports of the earlier functions that it uses.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from course_lib.errors import CourseError
from course_lib.grading import Exercise
from course_lib.grading.submission.source import SourceFile, read_source

HERE = "your code"
ADDED = "  # Added by the page."
NOT_STARTED = "# Not started."
_ADDED_LINES = re.compile(rf"(?:(?:.*{re.escape(ADDED)}|{re.escape(NOT_STARTED)})\n)*")


def file_name(exercise: Exercise) -> str:
    return f"lesson{exercise.lesson.number:02}_{exercise.name}.py"


def without_added_lines(text: str) -> str:
    return _ADDED_LINES.sub("", text, count=1)


@dataclass(frozen=True)
class AnswerFile:
    exercise: Exercise
    text: str

    @cached_property
    def source(self) -> SourceFile:
        file = read_source(file_name(self.exercise), self.text.encode(errors="replace"))
        if file.problem:
            raise CourseError(file.problem.replace(file.name, HERE.capitalize()))
        return file

    def editor_line(self, number: int) -> int:
        return number - (self.text.count("\n") - without_added_lines(self.text).count("\n"))

    def for_the_editor(self, feedback: str) -> str:
        """`feedback`, with the editor's name and line numbers in place of the file's."""

        def renamed(mention: re.Match[str]) -> str:
            rest = re.sub(r"(?<=line )\d+", lambda n: str(self.editor_line(int(n[0]))), mention[1])
            return HERE + rest

        return re.sub(rf"{re.escape(self.source.name)}(.*)", renamed, feedback)


def lines_named_in(feedback: str) -> list[int]:
    return [int(number) for number in re.findall(rf"{HERE}, line (\d+)", feedback)]
