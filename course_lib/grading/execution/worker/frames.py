"""Lines of a learner's code, kept as data until they are shown."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Frame(NamedTuple):
    """One line in a file or cell. It may name the `function` that ran it, or a syntax `error`."""

    place: str
    line: int
    text: str
    function: str = ""
    error: str = ""

    def __str__(self) -> str:
        heading = f"{self.place}, line {self.line}"
        heading += f", in {self.function}" if self.function else ""
        heading += f": {self.error}" if self.error else ""
        return f"{heading}\n    {self.text}".rstrip()


def shown(frames: Iterable[Sequence[Any]]) -> str:
    """A frame that was stored or sent is a plain list."""
    return "\n".join(str(Frame(*frame)) for frame in frames)
