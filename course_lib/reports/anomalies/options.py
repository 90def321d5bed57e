"""The options of `course anomalies`. One that is not given is worked out from the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    label: str | None = None
    anomaly_value: str | None = None
    normal: Path | None = None
    """A second file, of rows that are known to be normal."""
    share: float | None = None
    """The share of the rows to flag, whatever the labels say: above 0 and at most 0.5."""
    use: Sequence[str] = ()
    ignore: Sequence[str] = ()
    by: Sequence[str] = ()
    """The columns that name each row's group, or "none"."""
    time: str | None = None
    """The column of dates or times, a date and an hour with a comma between, or "none"."""
