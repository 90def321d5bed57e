"""The options that both commands give the reader, and what they get from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import pandas as pd


@dataclass(frozen=True, kw_only=True)
class ShopOptions:
    nouns: ClassVar[tuple[str, str]]
    """The command's words for a user and an item. Each is also the name of an option."""
    takes_ratings: ClassVar[bool] = False
    rating: str | None = None
    amount: str | None = None
    layout: str | None = None
    ignore: Sequence[str] = ()
    include: Sequence[str] = ()
    keep: Sequence[str] = ()
    exclude: Sequence[str] = ()
    exclude_file: Path | None = None
    allow_owned: bool = False

    @property
    def parties(self) -> list[str | None]:
        """The columns that were chosen for the user and the item."""
        return [getattr(self, noun) for noun in self.nouns]


@dataclass(frozen=True)
class Purchases:
    """`rows` has the columns user and item, and perhaps rating or amount."""

    rows: pd.DataFrame
    users: pd.Index
    items: pd.Index
    """Each user and item once, in the file's order, even one with no row left."""
    item_column: str | None
    """None for a matrix."""
    reading: str
    notes: list[str]
