"""Find the segments, make each member's offers, and describe each segment."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from course_lib.errors import CourseError
from course_lib.reports.segments.read import Shop
from course_lib.segment import name_segments
from course_lib.segment.estimator import Segmenter, TooFewDistinctMembersError

N_OFFERS = 3
_N_TOP_CATEGORIES = 3
_BLOCK_MEMBERS = 2000

Source = Literal["shop", "segment", "personal"]
"""Where offers come from: the best sellers of the shop or of a segment, or a member's forecast."""


@dataclass(frozen=True)
class TopCategory:
    category: str
    share: float
    lift: float


@dataclass(frozen=True)
class Profile:
    """`offers` are those that the segment's members get most often."""

    number: int
    name: str
    size: int
    typical_total: float
    top_categories: list[TopCategory]
    offers: list[str]


def fit_segments(totals: csr_array, k: int | None) -> Segmenter:
    """Make up to `k` segments. Empty ones are dropped with no warning: the report says so."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        try:
            return Segmenter(k).fit(totals)
        except TooFewDistinctMembersError as error:
            raise CourseError(
                f"Too few members shop differently to make {k} segments: "
                "give a smaller -k, or leave it out."
            ) from error


def make_offers(
    source: Source, segmenter: Segmenter, totals: csr_array, excluded: Sequence[int], owned: bool
) -> pd.DataFrame:
    """The columns member, rank and category, as places in `totals`. `owned` allows repeats."""
    if source == "personal":
        return _personal_offers(segmenter, totals, excluded, owned)
    if source == "shop" and segmenter.n_segments_ > 1:
        segmenter = fit_segments(totals, 1)
    offers = segmenter.recommend(totals, N_OFFERS, exclude=excluded, allow_owned=owned)
    return offers[["member", "rank", "category"]].astype(int)


def _personal_offers(
    segmenter: Segmenter, totals: csr_array, excluded: Sequence[int], allow_owned: bool
) -> pd.DataFrame:
    blocks = []
    for top in range(0, totals.shape[0], _BLOCK_MEMBERS):
        block = totals[top : top + _BLOCK_MEMBERS]
        shares = segmenter.forecast(block)
        shares[:, list(excluded)] = 0
        if not allow_owned:
            shares[block.nonzero()] = 0
        best = np.argsort(-shares, axis=1, kind="stable")[:, :N_OFFERS]
        rows, places = np.take_along_axis(shares, best, axis=1).nonzero()
        columns = {"member": top + rows, "rank": places + 1, "category": best[rows, places]}
        blocks.append(pd.DataFrame(columns))
    return pd.concat(blocks, ignore_index=True)


def describe_segments(shop: Shop, segmenter: Segmenter, offers: pd.DataFrame) -> list[Profile]:
    shares, lift = segmenter.profiles_.to_numpy(), segmenter.lift_.to_numpy()
    distinctive = segmenter.top_categories(_N_TOP_CATEGORIES)
    profiles = []
    for number, name in enumerate(name_segments(shares, lift, shop.categories)):
        rows = np.flatnonzero(segmenter.labels_ == number)
        columns = distinctive["category"][distinctive["segment"] == number].to_numpy(int)
        if not len(columns):
            columns = np.argsort(-shares[number], kind="stable")[:_N_TOP_CATEGORIES]
        top = [TopCategory(shop.categories[c], shares[number, c], lift[number, c]) for c in columns]
        offered = offers["category"][offers["member"].isin(rows)].value_counts()
        commonest = [shop.categories[c] for c in offered.index[:N_OFFERS]]
        typical = float(np.median(shop.totals[rows].sum(axis=1)))
        profiles.append(Profile(number, name, len(rows), typical, top, commonest))
    return profiles
