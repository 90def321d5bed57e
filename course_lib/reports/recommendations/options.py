"""The options of `course recommend`. One that is not given is worked out from the file."""

from dataclasses import dataclass
from pathlib import Path

from course_lib.reports.purchases import ShopOptions


@dataclass(frozen=True)
class Options(ShopOptions):
    nouns = ("user", "item")
    takes_ratings = True
    only: str | None = None
    """The one user whose list is wanted: the option --for."""
    n: int = 10
    titles: Path | None = None
    titles_sheet: str | None = None
    user: str | None = None
    item: str | None = None
    title: str | None = None
    scale: str | None = None
