"""One person's final mark: the checks' result, the kept points, the overrides, the late penalty."""

from dataclasses import dataclass, field

from course_lib.grading.classroom.lms.matching import Person
from course_lib.grading.classroom.marking import Marks
from course_lib.grading.classroom.overrides import WHOLE, Override
from course_lib.grading.classroom.similarity import Finding
from course_lib.grading.classroom.store import file_stem


@dataclass
class Row:
    """`concerns` are for the instructor alone. The student sees only those in `marks`."""

    person: Person
    marks: Marks
    override: Override = field(default_factory=Override)
    late_penalty: float = 0
    concerns: list[str] = field(default_factory=list)
    kept: dict[str, float] = field(default_factory=dict)
    """By function, the points from an earlier run that count in place of today's."""
    settled: list[str] = field(default_factory=list)
    """Concerns that an override has answered."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.person.label

    @property
    def labels(self) -> list[str]:
        """Its label, then those it had before the work arrived or before the group was known."""
        student, submission = self.person.student, self.person.submission
        return [self.student, *filter(None, [student.label if student else "", submission])]

    @property
    def page(self) -> str:
        return f"feedback/{file_stem(self.student)}.html"

    @property
    def max_score(self) -> float:
        return self.marks.max_score

    @property
    def points(self) -> list[float | None]:
        """For each function. None where it was neither checked nor overridden."""
        settled = self.kept | self.override.points
        return [
            settled.get(v.name, None if v.status == "not_run" else v.points)
            for v in self.marks.verdicts
        ]

    @property
    def penalty(self) -> float:
        """The percentage taken off. An override of the whole mark is final."""
        is_exempt = self.override.has_extension or WHOLE in self.override.points
        return self.late_penalty if self.person.late and not is_exempt else 0

    @property
    def score(self) -> float | None:
        if WHOLE in self.override.points:
            return self.override.points[WHOLE]
        if None in (points := self.points):
            return None
        return round(sum(filter(None, points)) * (1 - self.penalty / 100), 6)

    @property
    def is_overridden(self) -> bool:
        return bool(self.override.points)

    def kept_points(self) -> list[str]:
        """What to tell the instructor, until an override settles it."""
        return [
            f"Keeps {self.kept[v.name]:g} of {v.max_points:g} for {v.name} from an earlier run. "
            f"Today's checks give {v.points:g}. {' '.join(v.message.split())}".strip()
            for v in self.marks.verdicts
            if v.name in self.kept and self.override.points.keys().isdisjoint([v.name, WHOLE])
        ]

    def lateness(self) -> list[str]:
        """What to tell the instructor."""
        if not self.person.late or self.override.has_extension:
            return []
        outcome = f"{self.penalty:g}% is taken off" if self.penalty else "No penalty is applied"
        return [f"Handed in late. {outcome}."]
