"""One grading run, from the download to the finished output folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.files import write_whole
from course_lib.grading.classroom import outputs, regrade, review, store
from course_lib.grading.classroom.assignment import Assignment, make_assignment
from course_lib.grading.classroom.lms import upload
from course_lib.grading.classroom.lms.gradebook import read_gradebook
from course_lib.grading.classroom.lms.groups import read_groups
from course_lib.grading.classroom.lms.matching import Person, match_people
from course_lib.grading.classroom.lms.names import Origin
from course_lib.grading.classroom.outputs import GRADES_NAME, UPLOAD_NAME, ZIP_NAME
from course_lib.grading.classroom.overrides import (
    OVERRIDES_NAME,
    Names,
    Override,
    blank_overrides,
    read_overrides,
)
from course_lib.grading.classroom.regrade import Change, changed_marks
from course_lib.grading.classroom.roster import Submission, read_roster
from course_lib.grading.classroom.rows import Row
from course_lib.grading.classroom.run import Plan, grade_all
from course_lib.grading.execution.limits import Limits
from course_lib.grading.execution.sandbox import SANDBOXES, choose_sandbox
from course_lib.grading.exercise import Course
from course_lib.grading.submission.archives import DAMAGE
from course_lib.grading.submission.unpacking import unpack
from course_lib.progress import progress
from course_lib.text import counted, listed

_RESUBMISSION_KEPT = (
    "This download has their work from before a resubmission, and the resubmission still counts. "
    "To go back to the earlier work, use --student."
)
_RESUBMISSION_DROPPED = (
    "This download has their work from before a resubmission, and that now counts again."
)


@dataclass(frozen=True)
class Options:
    """Where an option is None, the folder's earlier setting holds."""

    download: Path
    folder: Path
    wanted: Sequence[str] = ()
    private_exercises: Path | None = None
    sheet: Path | None = None
    column: str | None = None
    groups: Path | None = None
    seed: int | None = None
    sandbox: str | None = None
    unconfined: bool = False
    jobs: int | None = None
    students: Sequence[str] = ()
    afresh: bool = False
    same_assignment: bool = False
    replace_marks: bool = False
    late_penalty: float | None = None
    seconds: float | None = None
    memory_gb: float | None = None


@dataclass(frozen=True)
class Summary:
    rows: list[Row]
    notices: list[str]
    n_faults: int
    changes: list[Change]


class GradingRun:
    """Making one checks all that it can before any student's code runs, writing nothing."""

    def __init__(self, load_course: Callable[[], Course], options: Options) -> None:
        self._options, folder = options, options.folder
        if options.unconfined and options.sandbox:
            raise CourseError("Give --sandbox or --unconfined, not both.")
        if folder.resolve() == options.download.resolve():
            raise CourseError("--out must not be the folder of submissions itself.")
        if options.column and not options.sheet:
            raise CourseError("--column needs the sheet too: give --gradebook.")
        self._earlier, self._history, self._results = store.load_folder(folder, options.seed)
        self.assignment, private_file = self._choose_exercises(load_course())
        names = [exercise.name for exercise in self.assignment.exercises]
        self._settings = self._choose_settings(names, private_file)

        self._gradebook = earlier = self._history.gradebook
        if options.sheet:
            title = earlier.title if earlier else None
            self._gradebook = read_gradebook(options.sheet, options.column, title)
        self._groups = read_groups(options.groups) if options.groups else self._history.groups
        if self._groups and self._gradebook and self._gradebook.lms == "Moodle":
            raise CourseError("--groups is for Canvas: Moodle's worksheet has the groups already.")
        origins = {key: result.origin for key, result in self._results.items()}
        self.roster = read_roster(
            options.download, self.assignment.course, folder, origins, self._gradebook, self._groups
        )
        self._refuse_another_assignment(names)
        self._find_people(origins)
        known = Names(self._people)
        self._overrides = read_overrides(folder / OVERRIDES_NAME, known, self.assignment.exercises)

        private = [options.download, folder, *filter(None, [private_file, options.sheet])]
        candidates = [options.sandbox] if options.sandbox else SANDBOXES
        sandbox = "unconfined" if options.unconfined else choose_sandbox(candidates, private)
        seed, limits = self._settings.seed, self._settings.limits
        self.assignment.rehearse(seed)
        self.plan = Plan(load_course, names, private_file, private, sandbox, seed, limits, folder)

    def _choose_exercises(self, course: Course) -> tuple[Assignment, Path | None]:
        earlier, wanted, private = (
            self._earlier,
            self._options.wanted,
            self._options.private_exercises,
        )
        if not wanted:
            if private is None and earlier.private_exercises:
                private = Path(earlier.private_exercises)
                if not private.is_file():
                    raise CourseError(f"{private} has moved: give its new place with --exercises.")
            if earlier.private_exercises:
                wanted = [name for name in earlier.exercises if name in course.exercises]
        return make_assignment(course, wanted, private, earlier.exercises), private

    def _choose_settings(self, names: list[str], private: Path | None) -> store.Settings:
        earlier, options = self._earlier, self._options
        return store.Settings(
            earlier.seed,
            names,
            str(private.resolve()) if private else None,
            earlier.late_penalty if options.late_penalty is None else options.late_penalty,
            Limits(
                options.seconds or earlier.limits.seconds,
                options.memory_gb or earlier.limits.memory_gb,
            ),
        )

    def _refuse_another_assignment(self, names: Sequence[str]) -> None:
        options = self._options
        if not options.same_assignment and (
            difference := regrade.other_exercises(self._earlier.exercises, names, options.wanted)
            or regrade.other_gradebook(self._history.gradebook, self._gradebook)
            or regrade.other_work(self._results, self.roster.submissions)
        ):
            raise CourseError(
                f"{options.folder} seems to hold another assignment, as {difference}: choose "
                "another --out, or add --same-assignment to change this one."
            )

    def _find_people(self, saved: dict[str, Origin]) -> None:
        """Settle which submissions this run grades, and who has a row afterwards."""
        self.submissions: list[Submission] = self.roster.submissions
        if self._options.students:
            everyone = match_people(
                saved | _origins(self.submissions), self._gradebook, self._groups
            )
            known, work_of = Names(everyone), {p.label: p.submission for p in everyone}
            chosen = {work_of.get(n) or n for n in map(known.find, self._options.students)}
            self.submissions = [each for each in self.submissions if each.student in chosen]
            if absent := sorted(chosen - _origins(self.submissions).keys()):
                raise CourseError(f"{self._options.download} holds no work by {listed(absent)}.")
        older = {each.student for each in self.submissions if self._was_replaced(each)}
        is_kept = not (self._options.students or self._options.afresh)
        self.submissions = [s for s in self.submissions if not (is_kept and s.student in older)]
        self._people = match_people(
            saved | _origins(self.submissions), self._gradebook, self._groups
        )
        doubts = {each.student: each.doubt for each in self.roster.submissions if each.doubt}
        for person in self._people:
            person.concerns += [doubts[person.label]] if person.label in doubts else []
            if person.submission in older:
                person.concerns.append(_RESUBMISSION_KEPT if is_kept else _RESUBMISSION_DROPPED)
        if self._gradebook is None:
            # Such a row ends in the student's id, as their work will when it comes.
            ids = {person.label.rpartition("_")[2] for person in self._people}
            absent = [n for n in self._history.without_work if n.rpartition("_")[2] not in ids]
            self._people += [Person(label, None) for label in absent]

    def _was_replaced(self, submission: Submission) -> bool:
        """Whether this is work from before a resubmission, as in a download that is used again."""
        replaced = self._history.replaced.get(submission.student)
        if replaced and submission.student in self._results:
            with suppress(*DAMAGE):
                return unpack(submission.entries).digest() in replaced
        return False

    @property
    def confinement(self) -> str:
        if self.plan.sandbox == "unconfined":
            return "Students' code runs UNCONFINED, with your own rights."
        return f"Students' code is confined by {self.plan.sandbox}."

    def grade(self) -> Summary:
        """Mark the submissions, and only then replace the folder's output files."""
        options, results, done = self._options, dict(self._results), 0
        reusable = {} if options.afresh or options.students else self._results
        try:
            # Until the run ends, the record keeps describing the marks that the folder shows.
            write_whole(options.folder / store.SETTINGS_NAME, self._earlier.encode())
            with progress("Grading", after=0) as on_step:
                for result in grade_all(
                    self.plan, self.assignment, self.submissions, reusable, options.jobs
                ):
                    results[result.student] = result
                    on_step(done := done + 1, len(self.submissions))
            return self._finish(results)
        except OSError as error:
            raise CourseError(
                f"The marks could not be written to {options.folder} ({error.strerror or error}): "
                "put that right, and run the same command to go on."
            ) from None

    def _finish(self, results: dict[str, store.Result]) -> Summary:
        exercises, folder, history = self.assignment.exercises, self.plan.folder, self._history
        for key, result in results.items():
            if result.work and (before := self._results.get(key)):
                earlier = {*history.replaced.get(key, []), before.work}
                history.replaced[key] = sorted(earlier - {result.work, ""})
        rows = self._rows(self._people, results)
        review.flag_outdated_overrides(rows, results, history)
        review.flag_copies(rows, results, self.assignment)
        notices = self._notices(rows)
        changes = changed_marks(store.shown_marks(folder) or self._saved_marks(), rows)
        files = {GRADES_NAME: outputs.grades_table(exercises, rows)}
        if gradebook := self._gradebook:
            if history.gradebook and not gradebook.is_for_same_assignment(history.gradebook):
                history.sent = {}
            replace_marks = self._options.replace_marks
            files[UPLOAD_NAME] = upload.fill_sheet(gradebook, rows, history.sent, replace_marks)
        files |= {row.page: outputs.feedback_page(row) for row in rows}
        archive, undelivered = upload.zip_feedback(self._pages_to_return(rows, results, files))
        files |= {ZIP_NAME: archive} if archive else {}
        copies = outputs.copies_to_keep(folder, files, history.upload)
        notices += undelivered
        notices += [f"The earlier {n.rsplit('.', 2)[0]} is kept as {n}." for n in copies]
        history.gradebook, history.groups = gradebook, self._groups
        history.upload = outputs.digest(files[UPLOAD_NAME]) if gradebook else ""
        how = f"{self.confinement} The seed, {self.plan.seed}, is private: do not share this page."
        files |= {
            "review.csv": outputs.review_table(rows, self.roster.stray_files),
            "class.html": outputs.class_page(exercises, rows, notices, changes, how),
            store.SETTINGS_NAME: self._settings.encode(),
            store.HISTORY_NAME: history.encode(),
        }
        if not (folder / OVERRIDES_NAME).exists():
            files[OVERRIDES_NAME] = blank_overrides([row.student for row in rows])
        outputs.publish(folder, copies | files)
        n_faults = sum(row.score is None for row in rows if row.person.submission)
        return Summary(rows, notices, n_faults, changes)

    def _saved_marks(self) -> dict[str, float | None]:
        """The marks before this run, for a folder that has lost its grades.csv."""
        people = [person for person in self._people if person.submission in self._results]
        return {row.student: row.score for row in self._rows(people, self._results)}

    def _rows(self, people: Sequence[Person], results: dict[str, store.Result]) -> list[Row]:
        penalty = self._settings.late_penalty
        return review.make_rows(people, results, self._overrides, self.assignment, penalty)

    def _pages_to_return(
        self, rows: Sequence[Row], results: dict[str, store.Result], files: dict[str, bytes]
    ) -> dict[str, tuple[Origin, bytes]]:
        """One page for each submission. A group's must say nothing about any one member."""
        pages = {}
        for row in rows:
            person, student = row.person, row.person.student
            if (key := person.submission) is None:
                continue
            origin, page = results[key].origin, files[row.page]
            if person.is_member:
                late = all(each.late for each in self._people if each.submission == key)
                page = outputs.feedback_page(self._rows([Person(key, key, late=late)], results)[0])
                if self._overrides.get(person.label, Override()) != Override():
                    row.concerns.append(
                        f"{ZIP_NAME} has one page for the whole group, without what you wrote "
                        "about this member: hand out their own page from feedback/."
                    )
            elif student and student.details and not (origin.lms or person.group):
                origin = replace(origin, lms="Moodle", name=student.name, id=student.id)
            pages[key] = origin, page
        return pages

    def _notices(self, rows: Sequence[Row]) -> list[str]:
        options, exercises, notices = self._options, self.assignment.exercises, []
        graded = _origins(self.submissions).keys()
        if self.roster.strays:
            notices.append(f"Passed over, as no student's work: {listed(self.roster.strays)}.")
        if self._earlier.exercises and (new := sorted(graded - self._results.keys())):
            notices.append(f"New in this folder: {listed(new)}.")
        if kept := self._results.keys() - graded:
            notices.append(
                f"Kept from earlier runs: the marks of {counted(len(kept), 'submission')}."
            )
        if keeping := [row for row in rows if row.kept_points()]:
            notices.append(
                f"Today's checks would lower {counted(len(keeping), 'mark')}, but work keeps the "
                "points that it has earned. To apply today's checks, add --afresh, or --student "
                "NAME for one student."
            )
            saved = [self._results.get(str(row.person.submission)) for row in keeping]
            if any(result and not result.work for result in saved):
                notices.append(
                    "The release that wrote this folder did not record which files it graded. "
                    "If a student who keeps points has handed in new work, use --student."
                )
        if left_out := [exercise.name for exercise in self.assignment.left_out]:
            notices.append(
                f"Left out, because this folder was first graded without them: {listed(left_out)}. "
                "To add them, name them with --lesson."
            )
        idle = outputs.unattempted_lessons(exercises, rows)
        if idle and not options.wanted and not self.plan.private_exercises:
            notices.append(
                f"These lessons count, though nobody attempted them: {', '.join(map(str, idle))}. "
                "Choose the lessons to grade with --lesson, and add --same-assignment."
            )
        if self._settings.late_penalty and not any(row.person.late for row in rows):
            notices.append(
                "No work is known to be late, so no penalty was taken. "
                "Only a Canvas download or a Moodle worksheet in English shows lateness."
            )
        if self._gradebook:
            notices.append(f"{UPLOAD_NAME} has the marks for {self._gradebook.title!r}.")
            notices += upload.scale_notices(self._gradebook, sum(e.points for e in exercises))
            if not options.sheet:
                notices.append(
                    f"{UPLOAD_NAME} is made from the sheet of an earlier run. If the gradebook has "
                    "changed since, download it again and give --gradebook before you upload."
                )
        elif not self._groups and any(each.origin.lms == "Canvas" for each in self.submissions):
            notices.append("If this is group work, add --groups to give every member the mark.")
        return notices


def _origins(submissions: Sequence[Submission]) -> dict[str, Origin]:
    return {submission.student: submission.origin for submission in submissions}
