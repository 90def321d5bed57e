"""How often the checker shows the faulty line of a wrong answer that has no known hint.

python benchmarks/faulty_lines.py [development|held_back] [--each]
"""

import argparse
import ast
import inspect
import re
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from course_lib.curriculum import load_course
from course_lib.grading.handouts import lendable
from course_lib.grading.judging.judge import Judge
from course_lib.grading.practice import check_work

SETS = ("development", "held_back")
RIGHT, FEEDING, FALSE, NONE = "right line", "false, feeds a marked line", "false, other", "no line"
AMONG, NOT_AMONG = "several shown, one is marked", "several shown, none is marked"


def answers_in(name):
    text = Path(__file__).with_name("wrong_answers").joinpath(f"{name}.txt").read_text("utf-8")
    return text.strip().split("\n\n")[1:]


def names_on(tree, lines, context):
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in names if node.lineno in lines and isinstance(node.ctx, context)}


def marked_in(source):
    return {n for n, text in enumerate(source.split("\n"), 1) if text.endswith("# fault")}


def grade_shown(source, shown):
    """For an answer with no `line`, which may still be shown a few lines to choose from."""
    lines = set(map(int, re.findall(r"^\S+, line (\d+)$", shown, re.MULTILINE)))
    return NONE if not lines else AMONG if lines & marked_in(source) else NOT_AMONG


def grade(source, line):
    """A line feeds a marked one if it assigns a name that the marked line reads."""
    marked = marked_in(source)
    if line is None or line in marked:
        return RIGHT if line else NONE
    tree = ast.parse(source)
    feeds = names_on(tree, {line}, ast.Store) & names_on(tree, marked, ast.Load)
    return FEEDING if feeds else FALSE


def check(course, name, source):
    """The verdict, and the seconds that the search for the line took."""
    locate, seconds = Judge.locate, []

    def timed(judge, exercise):
        start = time.perf_counter()
        locate(judge, exercise)
        seconds.append(time.perf_counter() - start)

    with tempfile.TemporaryDirectory() as folder, patch.object(Judge, "locate", timed):
        path = Path(folder, "answer.py")
        path.write_text(source, encoding="utf-8")
        [verdict] = check_work(course, path, [name]).verdicts.values()
    return verdict, sum(seconds)


def as_a_file(course, answer):
    """The exercise's name, and a file with the provided functions and the stubs that it calls."""
    name = re.findall(r"^def (\w+)", answer, re.MULTILINE)[-1]
    given = lendable(course, course.exercises[name])
    texts = {name: answer}
    while missing := set(re.findall(r"(\w+)\(", "".join(texts.values()))) & given.keys() - {*texts}:
        for each in sorted(missing):
            stub = f"def {each}(*args):\n    raise NotImplementedError"
            texts[each] = stub if each in course.exercises else inspect.getsource(given[each])
    return name, "\n".join(["import numpy as np", *reversed(texts.values()), ""])


def measure(answers, shows_each):
    course, counts, times = load_course(), Counter(), []
    for answer in answers:
        name, source = as_a_file(course, answer)
        verdict, seconds = check(course, name, source)
        if verdict.status != "fail" or verdict.mistake:
            result = "known hint" if verdict.mistake else f"status {verdict.status}"
        else:
            result = grade(source, verdict.line)
            times.append(seconds)
            if result == NONE:
                result = grade_shown(source, dict(verdict.evidence_as_text).get("Look here", ""))
        counts[result] += 1
        if shows_each:
            print(f"\n{name}: {result}, line {verdict.line}, {seconds:.2f} s\n{verdict.message}")
            print(dict(verdict.evidence_as_text).get("Look here", ""), verdict.reading, flush=True)
    print(f"\n{len(answers)} answers, of which {len(times)} fail with no known hint")
    for result, count in sorted(counts.items()):
        share = "" if result.startswith(("known", "status")) else f" ({count / len(times):.1%})"
        print(f"{result}: {count}{share}")
    print(f"Seconds added: median {statistics.median(times):.2f}, most {max(times):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", choices=SETS, nargs="?", default="held_back")
    parser.add_argument("--each", action="store_true", help="print the feedback on each answer")
    options = parser.parse_args()
    measure(answers_in(options.answers), options.each)
