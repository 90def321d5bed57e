"""What a report asks when a file could mean several things. `tables.Roles` puts it together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from course_lib.errors import CourseError


class Shown(NamedTuple):
    """A column of the proposed reading. `role` is None if it is not used."""

    column: str
    values: Sequence[str]
    role: str | None


class QuestionError(CourseError):
    """The one question about a user's file: is this reading right?

    `answers` maps each meaning, in a few words, to the options that choose it. The first one
    accepts the proposal. The command line adds those options to the user's own command.
    """

    def __init__(
        self, reason: str, answers: Mapping[str, Sequence[str]], columns: Sequence[Shown] = ()
    ) -> None:
        super().__init__(reason)
        self.answers = answers
        self.columns = columns
