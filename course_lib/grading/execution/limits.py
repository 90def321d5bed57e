"""How much time and memory a learner's code may use."""

from dataclasses import dataclass

CALL_SECONDS = 10
"""Processor time for a call on a small input, or for one statement outside the functions."""
FULL_SIZE_SECONDS = 60
"""Processor time for a call in a written check, which may pass a whole data set."""
FUNCTION_SECONDS = 120
"""Processor time for one pass through all of a function's checks."""
VARIANT_SECONDS = 2
"""Processor time for one batch of edited copies, in the search for a faulty line."""


@dataclass(frozen=True)
class Limits:
    """`seconds` replaces `CALL_SECONDS`, and the other times grow in proportion."""

    seconds: float = CALL_SECONDS
    memory_gb: float = 2

    def scaled(self, usual_seconds: float) -> float:
        return usual_seconds * self.seconds / CALL_SECONDS

    @property
    def memory_bytes(self) -> int:
        return int(self.memory_gb * 2**30)


USUAL_LIMITS = Limits()
