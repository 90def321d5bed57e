"""Sample submissions and disguised copies, for the tests and for benchmarks/copying.py.

A submission is a dict from the name of an exercise to the text of its function.
"""

import ast
import json
import re
import textwrap
from collections import defaultdict
from pathlib import Path

from course_lib.curriculum import load_course
from course_lib.grading import handouts
from course_lib.grading.classroom.similarity import signature
from course_lib.grading.submission.source import read_source

COURSE = load_course()
CURRICULUM = Path(__file__).parents[3] / "curriculum"
SOLUTION = {name: handouts.solution_source(e.reference) for name, e in COURSE.exercises.items()}


def in_stub(name, body):
    head = handouts.stub_source(COURSE.exercises[name].reference).rpartition("\n")[0]
    return f"{head}\n{textwrap.indent(body, '    ')}"


def written_students():
    text = Path(__file__).with_name("sample_students.txt").read_text()
    students = {}
    for student in re.split(r"(?m)^== ", text)[1:]:
        title, *parts = re.split(r"(?m)^-- ", student)
        bodies = dict(part.split("\n", 1) for part in parts)
        students[title.strip()] = {name: in_stub(name, body) for name, body in bodies.items()}
    return students


def students_from(folder):
    """Student i has the i-th answer to each exercise in a folder of tests/curriculum."""
    answers = defaultdict(list)
    for path in sorted((CURRICULUM / folder).glob("*.py")):
        text = path.read_text()
        for node in ast.parse(text).body:
            name = getattr(node, "name", "").partition("__")[0]
            if name in COURSE.exercises:
                answers[name].append(ast.get_source_segment(text, node).replace(node.name, name))
    return {
        f"{folder} {i}": {name: found[i] for name, found in answers.items() if i < len(found)}
        for i in range(3 if folder == "variants" else 1)
    }


def renamed(work, rng):
    """With new local names, no comments, another layout and the functions in another order."""
    copy = {}
    for name in rng.sample(list(work), len(work)):
        tree = ast.parse(work[name])
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        local -= {parameter.arg for parameter in tree.body[0].args.args}
        new = {old: f"value_{rng.randrange(10**9)}" for old in sorted(local)}
        for node in names:
            node.id = new.get(node.id, node.id)
        copy[name] = ast.unparse(tree)
    return copy


def edited(work, rng):
    """Renamed, with one line in five rewritten and a line added to every function."""
    copy = {}
    for name, text in renamed(work, rng).items():
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign | ast.Return) and rng.random() < 0.2:
                node.value = ast.Call(ast.Name("same"), [node.value], [])
        tree.body[0].body.insert(-1, ast.parse(f"unused = {rng.randrange(10**9)}").body[0])
        copy[name] = ast.unparse(tree)
    return copy


def signed(work, exercises, *, passes=True, notebook=False):
    cells = ["import numpy as np", *work.values()]
    if notebook:
        content = json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]})
        file = read_source("work.ipynb", content.encode())
    else:
        file = read_source("work.py", "\n\n".join(cells).encode())
    return signature([file], COURSE, exercises, list(work) if passes else [])
