"""Hide some purchases, and see which source of offers finds most of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from course_lib.errors import CourseError
from course_lib.reports.sampling import random_sample
from course_lib.reports.segments.analyse import Source, fit_segments, make_offers
from course_lib.reports.segments.read import Shop
from course_lib.reports.verdict import Outcome, compare
from course_lib.segment import split_purchases

MIN_MEMBERS = 30
_MAX_MEMBERS = 20_000
_HIDDEN = 0.2
# A smaller shop gives the forecast's network little to learn from, and a wider one makes it slow.
_FEWEST_BUYERS_TO_FORECAST = 500
_MOST_CATEGORIES_TO_FORECAST = 2000


@dataclass(frozen=True)
class Trial:
    """For each source and member tested, the share of hidden purchases that the offers found."""

    recalls: dict[Source, np.ndarray]
    has_repeats: bool
    """Whether the offers and the hidden purchases included categories that the member had."""

    def outcome(self, source: Source, rival: Source = "shop") -> Outcome:
        return compare(self.recalls[source], self.recalls[rival]).outcome

    @property
    def winner(self) -> Source:
        """The better of shop and segment, unless personal offers clearly beat that."""
        means = {source: recall.mean() for source, recall in self.recalls.items()}
        best: Source = "segment" if "segment" in means else "shop"
        if means["shop"] > means[best]:
            best = "shop"
        if "personal" in means and self.outcome("personal", best) == "better":
            return "personal"
        return best


def run_trial(shop: Shop, k: int, allow_owned: bool = False) -> Trial | None:
    """All sources learn from the same purchases. None if there is too little to compare."""
    totals = shop.totals[random_sample(shop.buyers, _MAX_MEMBERS)]
    n_buyers, n_categories = totals.shape
    sources: list[Source] = ["shop", "segment"] if k > 1 else ["shop"]
    if n_buyers >= _FEWEST_BUYERS_TO_FORECAST and n_categories <= _MOST_CATEGORIES_TO_FORECAST:
        sources.append("personal")
    seen, hidden = _hide(totals, shop.is_summed)
    has_repeats = allow_owned and hidden.multiply(seen).nnz > 0
    is_tested = np.ones(n_buyers, dtype=bool)
    if not has_repeats:
        hidden = hidden - hidden.multiply(seen > 0)
        # If a member buys every category, then any new one is a hidden one, whoever offers it.
        is_tested = np.diff(totals.indptr) < n_categories
    is_tested &= hidden.sum(axis=1) > 0
    if len(sources) == 1 or is_tested.sum() < MIN_MEMBERS:
        return None
    try:
        model = fit_segments(seen, k)
    except CourseError:
        # The visible purchases are too alike to make k segments.
        return None
    recalls = {}
    for source in sources:
        found = _amounts_found(hidden, make_offers(source, model, seen, [], has_repeats))
        recalls[source] = found[is_tested] / hidden.sum(axis=1)[is_tested]
    return Trial(recalls, has_repeats)


def _hide(totals: csr_array, is_summed: bool) -> tuple[csr_array, csr_array]:
    """A sum of money or a quantity is hidden whole: any part in view would give the rest away."""
    rng = np.random.default_rng(0)
    hidden = totals.copy()
    if is_summed:
        hidden.data = totals.data * (rng.random(totals.nnz) < _HIDDEN)
    else:
        hidden.data = split_purchases(totals.data[None], _HIDDEN, rng)[1][0].astype(float)
    return totals - hidden, hidden


def _amounts_found(hidden: csr_array, offers: pd.DataFrame) -> np.ndarray:
    cells = offers["member"].to_numpy(), offers["category"].to_numpy()
    offered = csr_array((np.ones(len(offers)), cells), shape=hidden.shape)
    return np.asarray(hidden.multiply(offered).sum(axis=1))
