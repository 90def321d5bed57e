"""One verdict as plain text or as HTML. Both say the same things in the same order."""

import re
import textwrap
from html import escape

from course_lib.grading.judging.verdict import Verdict
from course_lib.text import printable

STATUS_WORDS = {"pass": "correct", "fail": "not right yet", "todo": "to do", "not_run": "not run"}
_COLOURS = {"pass": "#009E73", "fail": "#D55E00", "todo": "#8C8C8C", "not_run": "#E69F00"}


def as_text(verdict: Verdict, width: int = 88) -> str:
    """The explanation under a verdict's heading."""

    def wrap(paragraph: str) -> str:
        return "\n".join(textwrap.fill(line, width) for line in paragraph.splitlines())

    blocks = [
        wrap(verdict.message),
        _table(verdict.evidence_as_text),
        wrap(f"Hint: {verdict.hint}" if verdict.hint else verdict.reading),
        *map(wrap, verdict.notes),
    ]
    return printable("\n\n".join(block for block in blocks if block))


def as_html(verdict: Verdict) -> str:
    """A box with inline styles that inherits its text colour, to suit light and dark pages."""
    status = STATUS_WORDS[verdict.status]
    if verdict.status == "fail" and verdict.points:
        status = f"{verdict.points:g} of {verdict.max_points:g} points"
    heading = f"<code>{_html(verdict.name)}</code>: {status}"
    rows = "".join(
        f'<div style="opacity:.85">{_html(label)}</div><pre tabindex="0" style="margin:0;padding:0;'
        f'border:0;background:none;overflow-x:auto;white-space:pre">{_html(text)}</pre>'
        for label, text in verdict.evidence_as_text
    )
    grid = "display:grid;grid-template-columns:auto minmax(0,1fr);gap:.3em 1em;align-items:baseline"
    blocks = [
        f"<strong>{heading}</strong>",
        _prose(verdict.message),
        rows and f'<div style="{grid}">{rows}</div>',
        f"<strong>Hint:</strong> {_prose(verdict.hint)}"
        if verdict.hint
        else _prose(verdict.reading),
        *map(_prose, verdict.notes),
    ]
    body = "".join(f'<div style="margin:.35em 0">{block}</div>' for block in blocks if block)
    colour = _COLOURS[verdict.status]
    box = f"border-left:4px solid {colour};background:{colour}14;padding:.3em .9em"
    return f'<div class="course-verdict tex2jax_ignore mathjax_ignore" style="{box}">{body}</div>'


def _html(text: str) -> str:
    return escape(printable(text))


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", _html(text)).replace("\n", "<br>")


def _table(evidence: list[tuple[str, str]]) -> str:
    width = max((len(label) for label, _ in evidence), default=0)
    indent = "\n" + " " * (width + 4)
    return "\n".join(
        f"  {label:>{width}}  " + text.replace("\n", indent) for label, text in evidence
    )
