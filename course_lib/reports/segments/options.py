"""The options of `course segment`. One that is not given is worked out from the file."""

from dataclasses import dataclass

from course_lib.reports.purchases import ShopOptions


@dataclass(frozen=True)
class Options(ShopOptions):
    nouns = ("member", "category")
    k: int | None = None
    """The number of segments."""
    measure: str | None = None
    """Either "purchases" or "amount"."""
    member: str | None = None
    category: str | None = None
