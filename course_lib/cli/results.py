"""What `course check` prints: progress by lesson, then what to do next."""

import json
import re
import sys
import textwrap
from itertools import cycle, groupby

from rich.console import Console
from rich.text import Text

from course_lib.grading import Exercise
from course_lib.grading.feedback import STATUS_WORDS, as_text, in_brief
from course_lib.grading.practice import Progress
from course_lib.text import printable

_STYLES = {"pass": "green", "fail": "red", "todo": "dim", "not_run": "yellow"}
_MAX_WIDTH = 88
_MOST_IN_BRIEF = 4


def print_progress(progress: Progress) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    width = min(console.width, _MAX_WIDTH)
    console.print(_lessons(progress))
    wrong = [e for e, v in progress.verdicts.items() if v.status in ("fail", "not_run")]
    todo = [e for e, v in progress.verdicts.items() if v.status == "todo"]
    for exercise, verdict in progress.verdicts.items():
        if verdict.passes_with_a_note:
            note = textwrap.fill(f"Note on {exercise.name}: {verdict.message}", width)
            console.print(f"\n{printable(note)}")
    # The first thing to do is printed last, where the eye lands.
    for exercise in reversed(wrong[1 : 1 + _MOST_IN_BRIEF]):
        brief = in_brief(progress.verdicts[exercise], width - 2)
        console.print(_explanation("Later", progress, exercise, brief))
    if wrong[1:]:
        console.print(f"\nFor all the feedback on one: course check --function {wrong[1].name}")
    for exercise in (wrong + todo)[:1]:
        feedback = as_text(progress.verdicts[exercise], width - 2)
        console.print(_explanation("Next", progress, exercise, feedback))
    for problem in progress.problems:
        console.print(f"\n{printable(problem)}", style="red")
    for why in progress.missing_data[:1]:
        notice = f"Some checks were not run, which costs you nothing. {why}"
        console.print(f"\n{textwrap.fill(notice, width)}", style="yellow")
    if progress.is_complete:
        console.print("\nAll correct. Well done.", style="bold green")


def _lessons(progress: Progress) -> Text:
    text = Text()
    title_width = max(len(exercise.lesson.title) for exercise in progress.verdicts)
    for lesson, exercises in groupby(progress.verdicts, key=lambda exercise: exercise.lesson):
        verdicts = [progress.verdicts[exercise] for exercise in exercises]
        statuses = [verdict.status for verdict in verdicts]
        state = (
            "done" if set(statuses) == {"pass"} else "to do" if set(statuses) == {"todo"} else ""
        )
        text.append(f"{lesson.number:>2}  {lesson.title:<{title_width}}  ")
        text.append(f"{statuses.count('pass')}/{len(statuses)}", "green" if state == "done" else "")
        text.append(f"  {state}".rstrip() + "\n", _STYLES[statuses[0]])
        for verdict in (v for v in verdicts if not state or v.score is not None):
            text.append(f"      {STATUS_WORDS[verdict.status]:<15}", _STYLES[verdict.status])
            score = "" if verdict.score is None else f", score {verdict.score:.4f}"
            text.append(f"{verdict.name}{score}\n")
    points = sum(verdict.points for verdict in progress.verdicts.values())
    possible = sum(verdict.max_points for verdict in progress.verdicts.values())
    return text.append(f"\n{points:g} of {possible:g} points", "bold")


def _explanation(when: str, progress: Progress, exercise: Exercise, feedback: str) -> Text:
    where = f", in {progress.files[exercise]}" if exercise in progress.files else ""
    text = Text("\n")
    text.append(printable(f"{when}: {exercise.name}{where}\n"), "bold")
    text.append(textwrap.indent(feedback, "  "))
    text.highlight_words(["Hint:"], "bold cyan")
    return text


def print_hints(exercise: Exercise, hints: list[str]) -> None:
    for number, hint in enumerate(hints, start=1):
        # Lines of code keep their layout.
        parts = re.split(r"```\w*", hint)
        for is_code, part in zip(cycle([False, True]), parts):
            if is_code:
                print(textwrap.indent(part.strip("\n"), "    "), end="\n\n")
            elif part.strip():
                heading = f"Hint {number} of {len(exercise.hints)}. " * (part is parts[0])
                print(textwrap.fill(heading + part.strip(), _MAX_WIDTH), end="\n\n")
    if len(hints) < len(exercise.hints):
        print("Run this again for the next hint.")
    else:
        print(f"There is no further hint. `course solution {exercise.name}` shows a solution.")


def print_json(progress: Progress) -> None:
    functions = {
        v.name: {
            "status": v.status,
            "points": v.points,
            "max_points": v.max_points,
            "hint": v.hint,
            "line": v.line,
        }
        for v in progress.verdicts.values()
    }
    print(json.dumps({"functions": functions}), flush=True)
    for problem in progress.problems:
        print(problem, file=sys.stderr)
    for why in progress.missing_data[:1]:
        print(f"Some checks were not run. {why}", file=sys.stderr)
