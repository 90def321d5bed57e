"""Lists from the item-to-item model, a block of users at a time."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from course_lib.recommend.estimator.ids import UNKNOWN
from course_lib.recommend.estimator.interactions import Interactions
from course_lib.recommend.estimator.reasons import ReasonFinder
from course_lib.recommend.estimator.scale import Scale, is_on_scale, scale_for_amounts
from course_lib.recommend.fast.ease import fit_ease

_SCORES_PER_BLOCK = 4_000_000
_POPULAR_ITEMS = 1000
# So small that adding it changes no score but 0. It orders the items that score 0.
_TIE_BREAK = 1e-25
# Just below the middle of the scale, a rating is a dislike too weak to move any score.
_NO_OPINION = 0.49999


class Picks(NamedTuple):
    """One entry per pick, ordered by row and then by rank, which counts from 1."""

    row: np.ndarray
    rank: np.ndarray
    item: np.ndarray
    score: np.ndarray
    because: np.ndarray | None = None


class Offer(NamedTuple):
    """What a list may hold. By default, that is any item that its user lacks.

    No list holds the `excluded` items. `excluded_for` has a row for each list, whose entries are
    left out of that list. With `allow_owned`, users are also offered their own liked items.
    """

    excluded: np.ndarray | None = None
    excluded_for: csr_array | None = None
    allow_owned: bool = False

    def of_rows(self, rows: slice) -> "Offer":
        if self.excluded_for is None:
            return self
        return self._replace(excluded_for=self.excluded_for[rows])


class Ranker:
    """The list model. Among items of equal score, the more popular comes first."""

    def __init__(self, table: Interactions, seed: int, on_step: Callable[[int, int], None]) -> None:
        self._rated = table.rated
        ratings = opinions(table.value, table.scale) if table.rated else None
        may_be_amounts = table.rated and not table.is_short
        scale = table.scale or (scale_for_amounts(table.value) if may_be_amounts else None)
        # Unknown users share an extra last row, which is empty.
        data = table.user, table.item, ratings, len(table.users) + 1, len(table.items)
        self._fit = fit_ease(*data, scale=scale, seed=seed, on_step=on_step)
        self._popular = np.argsort(-self._fit.popularity, kind="stable")

    def for_users(
        self,
        user: np.ndarray,
        n: int,
        explain: bool,
        offer: Offer,
        on_step: Callable[[int, int], None] | None = None,
    ) -> Picks:
        """The lists of fitted or UNKNOWN users. A pick's row is a position in `user`."""
        step, blocks = max(1, _SCORES_PER_BLOCK // len(self._popular)), []
        for start in range(0, max(len(user), 1), step):
            rows = slice(start, start + step)
            picks = self._picks(self._fit.history[user[rows]], n, explain, offer.of_rows(rows))
            blocks.append(picks._replace(row=picks.row + start))
            if on_step:
                on_step(min(start + step, len(user)), len(user))
        fields = zip(*blocks, strict=True)
        return Picks(*(np.concatenate(parts) for parts in fields if parts[0] is not None))

    def for_newcomer(
        self, item: np.ndarray, value: np.ndarray | None, n: int, explain: bool, offer: Offer
    ) -> Picks:
        history = self._fit.history_of(item, value if self._rated else None)
        return self._picks(history, n, explain, offer)

    def like_item(self, item: int, n: int, offer: Offer) -> Picks:
        excluded = np.empty(0, dtype=int) if offer.excluded is None else offer.excluded
        if item == UNKNOWN:
            similar, weights = np.empty(0, dtype=int), np.empty(0)
        else:
            similar, weights = self._fit.similar(item, n + len(excluded))
        kept = np.flatnonzero(~np.isin(similar, excluded))[:n]
        similar, weights = similar[kept], weights[kept]
        rank = np.arange(len(similar)) + 1
        return Picks(np.zeros_like(rank), rank, similar, weights.astype(float))

    @cached_property
    def _popularity_rank(self) -> np.ndarray:
        return np.argsort(self._popular)

    @cached_property
    def _tie_break(self) -> np.ndarray:
        return (_TIE_BREAK * (len(self._popular) - self._popularity_rank)).astype(np.float32)

    @cached_property
    def _reasons(self) -> ReasonFinder:
        return ReasonFinder(self._fit)

    def _picks(self, history: csr_array, n: int, explain: bool, offer: Offer) -> Picks:
        scores = self._fit.scores(history)
        scores += self._tie_break
        owner = np.repeat(np.arange(len(scores)), np.diff(history.indptr))
        barred = history.data < 0 if offer.allow_owned else slice(None)
        scores[owner[barred], history.indices[barred]] = -np.inf
        if offer.excluded is not None:
            scores[:, offer.excluded] = -np.inf
        if offer.excluded_for is not None:
            scores[offer.excluded_for.nonzero()] = -np.inf

        # Only scores that reach the nth best among the popular items need to be sorted.
        n = min(n, len(self._popular))
        popular_scores = scores[:, self._popular[: n + _POPULAR_ITEMS]]
        cutoff = np.partition(popular_scores, -n, axis=1)[:, [-n]].clip(np.finfo(scores.dtype).min)
        row, item = np.divmod(np.flatnonzero(scores >= cutoff), len(self._popular))
        order = np.lexsort((self._popularity_rank[item], -scores[row, item], row))
        rank = np.arange(len(row)) - np.searchsorted(row, row) + 1
        row, item, rank = row[rank <= n], item[order][rank <= n], rank[rank <= n]

        score = (scores[row, item] - self._tie_break[item]).astype(float)
        because = self._reasons.of(history, row, item) if explain else None
        return Picks(row, rank, item, score, because)


def excluded_for(row: np.ndarray, item: np.ndarray, n_rows: int, n_items: int) -> csr_array:
    """The field of that name in `Offer`, from pairs of a list's row and an item."""
    return csr_array((np.ones(len(row), dtype=bool), (row, item)), shape=(n_rows, n_items))


def opinions(ratings: np.ndarray, scale: Scale | None) -> np.ndarray:
    """The ratings as the list model takes them: one that is off the scale steers nothing."""
    if scale is None:
        return ratings
    neutral = scale[0] + _NO_OPINION * (scale[1] - scale[0])
    return np.where(is_on_scale(ratings, scale), ratings, neutral)
