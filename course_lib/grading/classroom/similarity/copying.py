"""Weigh the code that submissions share by how unlikely it is to arise independently.

Evidence is counted in bits. A shared answer gives bits for its size, less its longest line, since
one line is often the lesson's formula. It gives no more than its rarity in the class allows. Each
answer that differs takes a bit away, so that coincidences do not add up over a long assignment.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from course_lib.grading.classroom.similarity.fingerprints import Fingerprint

_ENOUGH_BITS = 10
_BITS_PER_TOKEN = 1 / 6
_BITS_PER_NAME = 0.8
_BITS_PER_COMMENT_WORD = 2
_WRONG_ANSWER_FACTOR = 2
_RELATED_SHARE = 2 / 3
_SAMPLE_SIZE = 256
"""Rarity is estimated from at most this many students."""
_CANDIDATES = 5
_RAREST_HASHES = 4
_STUDENTS_PER_HASH = 20


@dataclass(frozen=True)
class Answers:
    """One student's fingerprints by exercise, and the exercises that did not get their points."""

    answers: Mapping[str, Fingerprint]
    wrong: Collection[str] = ()


@dataclass(frozen=True)
class Overlap:
    """What two answers to one exercise share. Lines count only if most of an answer is shared."""

    bits: float
    lines: set[str]
    comments: set[str]
    both_wrong: bool


Match = dict[str, Overlap]


class Comparison:
    """A class's work, with an inverted index from each hash to the students who have it.

    `lessons` holds the names of each lesson's exercises.
    """

    def __init__(
        self, works: list[Answers], solution: Answers, lessons: Sequence[list[str]]
    ) -> None:
        self._works = works
        self._solution = solution
        self._lessons = lessons
        self._index: dict[tuple[str, str], list[int]] = defaultdict(list)
        for student, work in enumerate(works):
            for exercise, answer in work.answers.items():
                for key in [*answer["lines"], *answer["comments"]]:
                    self._index[exercise, key].append(student)
        self._sample = np.arange(0, len(works), len(works) // _SAMPLE_SIZE + 1)
        self._rows: dict[tuple[str, str], np.ndarray] = {}
        self.with_solution = {
            student: match
            for student in range(len(works))
            if (match := self._match([student], solution, {}, _ENOUGH_BITS))
        }

    def with_classmates(self) -> dict[int, dict[int, Match]]:
        """For each student, matches with some classmates: in a large group, not with all."""
        # Twice as many classmates give twice as many chances of a coincidence.
        enough = _ENOUGH_BITS + math.log2(max(len(self._works) - 1, 1))
        matches: dict[int, dict[int, Match]] = defaultdict(dict)
        for student in range(len(self._works)):
            for other in self._candidates(student):
                if other in matches.get(student, ()):
                    continue
                known = self._explained(student) or self._explained(other)
                if match := self._match([student, other], self._works[other], known, enough):
                    matches[student][other] = matches[other][student] = match
        return matches

    def _explained(self, student: int) -> Mapping[str, Fingerprint]:
        """Two copies of the public solution are not also copies of each other."""
        return self._solution.answers if student in self.with_solution else {}

    def _candidates(self, student: int) -> list[int]:
        """The classmates who share most of this student's rarest lines and comments."""
        votes: dict[int, float] = defaultdict(float)
        explained = self._explained(student)
        for exercise, answer in self._works[student].answers.items():
            known = explained[exercise]["lines"] if exercise in explained else {}
            sizes = answer["lines"] | answer["comments"]
            holders = {key: self._index[exercise, key] for key in sizes if key not in known}
            weights = {key: sizes[key] / len(s) for key, s in holders.items() if len(s) > 1}
            for key in sorted(weights, key=weights.__getitem__, reverse=True)[:_RAREST_HASHES]:
                for other in holders[key][:_STUDENTS_PER_HASH]:
                    votes[other] += weights[key]
        votes.pop(student, None)
        return sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]

    def _match(
        self,
        students: list[int],
        other: Answers,
        explained: Mapping[str, Fingerprint],
        enough: float,
    ) -> Match:
        """What the first of `students` shares with `other`, if the whole or a lesson is enough."""
        work = self._works[students[0]]
        overlaps = _overlaps(work, other, explained)
        answered = work.answers.keys() & other.answers.keys()
        if self._is_enough(overlaps, len(answered), students, enough):
            return overlaps
        match: Match = {}
        for lesson in self._lessons if len(self._lessons) > 1 else []:
            part = {name: overlaps[name] for name in lesson if name in overlaps}
            needed = enough + math.log2(len(self._lessons))
            if self._is_enough(part, len(answered.intersection(lesson)), students, needed):
                match |= part
        return match

    def _is_enough(self, shared: Match, answered: int, students: list[int], enough: float) -> bool:
        enough += answered - len(shared)
        bits = [overlap.bits for overlap in shared.values()]
        if sum(bits) < enough or answered == 1:
            return sum(bits) >= enough
        return bool(np.minimum(bits, self._rarity(shared, students)).sum() >= enough)

    def _rarity(self, shared: Match, students: list[int]) -> np.ndarray:
        """For each overlap, -log2 of the share of unrelated students who have it too.

        A student who has most of the other overlaps is related. So a large group of copies does
        not make its own code look natural.
        """
        keys = [[(name, key) for key in o.lines | o.comments] for name, o in shared.items()]
        sizes = np.array([len(each) for each in keys])
        rows = np.array([self._row(key) for each in keys for key in each])
        starts = sizes.cumsum() - sizes
        # A line that nearly everyone has says little about who is related.
        weights = np.log((len(self._sample) + 2) / (rows.sum(axis=1, keepdims=True) + 1))
        held, whole = np.add.reduceat(rows * weights, starts), np.add.reduceat(weights, starts)
        unrelated = held.sum(axis=0) - held <= _RELATED_SHARE * (whole.sum() - whole)
        unrelated &= (self._sample != students[0]) & (self._sample != students[-1])
        holders = (np.logical_and.reduceat(rows, starts) & unrelated).sum(axis=1)
        # One holder is passed over: it may be a third copy, and says little in a small class.
        with np.errstate(divide="ignore"):
            return np.asarray(np.log2((unrelated.sum(axis=1) + 1) / np.maximum(holders - 1, 0)))

    def _row(self, key: tuple[str, str]) -> np.ndarray:
        if key not in self._rows:
            self._rows[key] = np.isin(self._sample, self._index[key])
        return self._rows[key]


def _overlaps(one: Answers, other: Answers, explained: Mapping[str, Fingerprint]) -> Match:
    overlaps = {}
    for exercise, ours in one.answers.items():
        if (theirs := other.answers.get(exercise)) is None:
            continue
        lines = ours["lines"].keys() & theirs["lines"].keys()
        comments = ours["comments"].keys() & theirs["comments"].keys()
        names = ours["names"].keys() & theirs["names"].keys()
        if known := explained.get(exercise):
            lines -= known["lines"].keys()
            comments -= known["comments"].keys()
            names -= known["names"].keys()
        sizes = [ours["lines"][key] for key in lines]
        bits, both_wrong = 0.0, False
        smaller = min(sum(ours["lines"].values()), sum(theirs["lines"].values()))
        if sizes and 2 * sum(sizes) >= smaller:
            both_wrong = exercise in one.wrong and exercise in other.wrong
            bits = _BITS_PER_TOKEN * (sum(sizes) - max(sizes)) + _BITS_PER_NAME * len(names)
            bits *= _WRONG_ANSWER_FACTOR if both_wrong else 1
        else:
            lines = set()
        bits += _BITS_PER_COMMENT_WORD * sum(ours["comments"][key] for key in comments)
        if lines or comments:
            overlaps[exercise] = Overlap(bits, lines, comments, both_wrong)
    return overlaps
