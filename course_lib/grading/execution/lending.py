"""What an answer may call in the library. Files and notebooks follow this one rule."""

from dataclasses import dataclass

from course_lib.grading.execution.worker.calling import Outcome
from course_lib.grading.exercise import Course, Exercise, Function
from course_lib.grading.handouts import lendable


@dataclass(frozen=True)
class Lender:
    course: Course
    exercise: Exercise

    @property
    def given(self) -> dict[str, Function]:
        """The earlier exercises' references, and the code that the stub provides."""
        return lendable(self.course, self.exercise)

    def lend(self, dotted_name: str) -> Function | None:
        """What a call by that name may run. None if the call is refused."""
        if self.course.library.is_harmless(dotted_name):
            return lambda *args, **kwargs: None
        return self.given.get(dotted_name.rpartition(".")[2])

    def explained(self, outcome: Outcome) -> Outcome:
        """`outcome`, with a sentence in place of the name if a call was refused."""
        if outcome.kind != "library":
            return outcome
        library, name = self.course.library, outcome.detail
        if library.is_loader(name):
            return outcome._replace(
                detail=f"It loads data, with {name}. The checks bring their own, so compute "
                "everything from the arguments."
            )
        return outcome._replace(
            detail=f"It hands the work to {name}. Write this one yourself: from "
            f"{library.package} you may call only the functions of earlier exercises."
        )
