"""One student's signature, and the sentences that a class's signatures give the instructor."""

import ast
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from course_lib.grading import handouts
from course_lib.grading.classroom.similarity.copying import Answers, Comparison, Match
from course_lib.grading.classroom.similarity.fingerprints import fingerprint, with_helpers, words_of
from course_lib.grading.classroom.similarity.handoff import library_calls, star_imported
from course_lib.grading.classroom.similarity.namespace import Binding, Namespace
from course_lib.grading.exercise import Course, Exercise, Lesson
from course_lib.grading.submission.source import SourceFile, read_source

VERSION = 2
"""Raise it whenever the same files would give other hashes."""
_MAX_RIVALS = 5
_MAX_NAMED = 3
_MAX_EXERCISES_NAMED = 8
_MAX_SHOWN_CHARACTERS = 6_000


@dataclass(frozen=True)
class Finding:
    """`code` has, by exercise, this student's answer and that of the `source` it resembles."""

    sentence: str
    source: str = ""
    code: dict[str, tuple[str, str]] = field(default_factory=dict)


def signature(
    files: Sequence[SourceFile],
    course: Course,
    exercises: Sequence[Exercise],
    passed: Collection[str],
) -> dict[str, Any]:
    """What `findings` needs to know of one student's files, as JSON data."""
    namespace = Namespace(files)
    answers, handed_off, texts = {}, {}, {}
    counted: set[Binding] = set()
    # All the repairs of one faulty function are nearly the same.
    for exercise in (each for each in exercises if each.starter is None):
        given = _given(course, exercise)
        code = []
        for answer in namespace.answers(exercise.name)[:_MAX_RIVALS]:
            calls = library_calls(namespace, answer, exercise.name, given)
            if calls and exercise.challenge is None:
                handed_off[exercise.name] = [call[:100] for call in calls]
            code += [part for part in with_helpers(namespace, answer, given) if part not in counted]
            counted.update(code)
        if code:
            answers[exercise.name] = fingerprint(code, _stub_words(exercise))
            texts[exercise.name] = "\n\n".join(map(_without_docstring, code))[
                :_MAX_SHOWN_CHARACTERS
            ]
        elif exercise.name in passed and not namespace.answers(exercise.name):
            handed_off[exercise.name] = star_imported(namespace, exercise.name)
    wrong = [name for name in answers if name not in passed]
    return {
        "version": VERSION,
        "answers": answers,
        "wrong": wrong,
        "handed_off": handed_off,
        "code": texts,
    }


def findings(
    signatures: Mapping[str, dict[str, Any]], course: Course, exercises: Sequence[Exercise]
) -> dict[str, list[Finding]]:
    """What to tell the instructor, for each student about whom there is something to say."""
    known = {s: data for s, data in sorted(signatures.items()) if data.get("version") == VERSION}
    students = list(known)
    solutions = {exercise: _solution(course, exercise) for exercise in exercises}
    public = {
        name: answer
        for exercise, solution in solutions.items()
        if not exercise.lesson.private
        for name, answer in solution["answers"].items()
    }
    works = [
        Answers(
            {e.name: d["answers"][e.name] for e in exercises if e.name in d["answers"]}, d["wrong"]
        )
        for d in known.values()
    ]
    lessons = dict.fromkeys(exercise.lesson for exercise in exercises)
    names = [[exercise.name for exercise in lesson.exercises] for lesson in lessons]
    comparison = Comparison(works, Answers(public), names)
    pairs = comparison.with_classmates()
    group_sizes = _group_sizes(pairs)
    result = {}
    for number, student in enumerate(students):
        own = known[student]
        found = [
            Finding(f"{exercise.name} gets its whole result from {_listed(calls)}.")
            for exercise in exercises
            if (calls := own["handed_off"].get(exercise.name))
            and not solutions[exercise]["handed_off"]
        ]
        if match := comparison.with_solution.get(number):
            code = {n: text for each in solutions.values() for n, text in each["code"].items()}
            found.append(_resemblance(match, "the public solution", own, {"code": code}))
        matches = pairs.get(number, {})
        closest = sorted(matches, key=lambda other: (-_lines_in(matches[other]), other))
        others = group_sizes.get(number, 1) - 1
        for other in closest[: 1 if others > _MAX_NAMED else _MAX_NAMED]:
            name = students[other]
            found.append(_resemblance(matches[other], f"the work of {name}", own, known[name]))
        if others > _MAX_NAMED:
            linked = f"{found[-1].sentence[:-1]}; {others + 1} submissions are linked in this way."
            found[-1] = replace(found[-1], sentence=linked)
        if found:
            result[student] = found
    return result


def _resemblance(
    match: Match, source: str, own: Mapping[str, Any], other: Mapping[str, Any]
) -> Finding:
    # Signatures from earlier releases hold no code.
    ours, theirs = own.get("code", {}), other.get("code", {})
    code = {name: (ours[name], theirs[name]) for name in match if name in ours and name in theirs}
    return Finding(_sentence(match, source), source, code)


def _without_docstring(binding: Binding) -> str:
    """The stub's docstring is the same for everyone."""
    lines, node = binding.statement.text.split("\n"), binding.node
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) and node.body[1:]:
        docstring, after = node.body[:2]
        if node.lineno < docstring.lineno and (docstring.end_lineno or 0) < after.lineno:
            del lines[docstring.lineno - 1 : docstring.end_lineno]
    return "\n".join(lines).rstrip()


@cache
def _given(course: Course, exercise: Exercise) -> frozenset[str]:
    """The names of the other exercises, and of the code that the stub provides."""
    return frozenset({*course.exercises, *handouts.lendable(course, exercise)} - {exercise.name})


@cache
def _stub_words(exercise: Exercise) -> frozenset[str]:
    return frozenset(words_of(handouts.stub_source(exercise.reference)))


@cache
def _solution(course: Course, exercise: Exercise) -> dict[str, Any]:
    file = _solution_file(course, exercise.lesson)
    return signature([file], course, [exercise], [exercise.name])


@cache
def _solution_file(course: Course, lesson: Lesson) -> SourceFile:
    return read_source("solution.py", handouts.lesson_file(course, lesson, solved=True).encode())


def _group_sizes(pairs: Mapping[int, Collection[int]]) -> dict[int, int]:
    """For each student, the size of their connected component."""
    sizes: dict[int, int] = {}
    for first in pairs:
        if first not in sizes:
            group, pending = {first}, [first]
            for member in pending:
                pending += set(pairs[member]) - group
                group.update(pairs[member])
            sizes |= dict.fromkeys(group, len(group))
    return sizes


def _lines_in(match: Match) -> int:
    return sum(len(overlap.lines) for overlap in match.values())


def _sentence(match: Match, source: str) -> str:
    comments = sum(len(overlap.comments) for overlap in match.values())
    counts = {"line": _lines_in(match), "comment": comments}
    shared = [f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count]
    sentence = (
        f"Apart from names and layout, this work shares {_listed(shared)} with {source}, "
        f"in {_listed(list(match))}"
    )
    wrong = [exercise for exercise, overlap in match.items() if overlap.both_wrong]
    return sentence + (f"; neither got the points for {_listed(wrong)}." if wrong else ".")


def _listed(items: Sequence[str]) -> str:
    if len(items) > _MAX_EXERCISES_NAMED:
        kept = _MAX_EXERCISES_NAMED - 1
        items = [*items[:kept], f"{len(items) - kept} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
