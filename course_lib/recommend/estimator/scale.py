"""What a column of ratings holds: opinions on a scale, amounts, or strays such as 55 for 5."""

import numpy as np

from course_lib.recommend.fast.ease import scale_of
from course_lib.text import listed

Scale = tuple[float, float]

_USUAL_TOPS = (5, 10, 20, 100)
_SHORT_TOP = 10
_MAX_GRADES = 101
_MAX_STRAYS = 0.05
_CODES_FOR_NO_ANSWER = (99, 999, 9999)


class StrayRatingWarning(UserWarning):
    """Some ratings lie far off the scale of the others, so they were not used as opinions."""


def look_like_amounts(values: np.ndarray) -> bool:
    """Whether three quarters of the values lie in the lowest third of their range.

    Play counts and sums of money do, and opinions seldom do. The range leaves out 0.1% of the
    values at each end.
    """
    lowest, upper_quartile, highest = _quantiles(values)
    return bool(upper_quartile - lowest < (highest - lowest) / 3)


def is_short_scale(ratings: np.ndarray) -> bool:
    """Whether they are stars or marks up to 10. Those are opinions, however harsh they are."""
    lowest, _, highest = _quantiles(ratings)
    return bool(max(-lowest, highest) <= _SHORT_TOP and len(np.unique(ratings)) <= _MAX_GRADES)


def is_liked(ratings: np.ndarray, scale: Scale | None) -> np.ndarray:
    """Whether each is above the middle of the scale. Amounts above 0 are likes, as are equal ones.

    >>> is_liked(np.array([1, 1, 1, 1, 1, 1, 1, 3, 5]), None).nonzero()[0].tolist()
    [8]
    """
    amounts = None if scale or is_short_scale(ratings) else scale_for_amounts(ratings)
    lowest, highest = scale or amounts or scale_of(ratings) or (-np.inf, 0)
    # Rounding could put the middle rating of a scale such as 0.2 to 1 just above the middle.
    is_high = np.round(ratings - (lowest + highest) / 2, 9) > 0
    return np.asarray(is_high & is_on_scale(ratings, scale))


def scale_for_amounts(ratings: np.ndarray) -> Scale | None:
    """For amounts, a scale on which every value above 0 is a like. For opinions, None.

    On their own scale, nearly all amounts would be below the middle, and so count as dislikes.
    """
    if not look_like_amounts(ratings):
        return None
    lowest, upper_quartile, highest = _quantiles(ratings)
    two_valued = not np.any((lowest < ratings) & (ratings < highest))
    return None if two_valued or upper_quartile <= 0 else (0.0, float(ratings[ratings > 0].min()))


def scale_without_strays(ratings: np.ndarray) -> Scale | None:
    """The lowest and highest real rating, if there are strays outside them. Otherwise None.

    Opinions stop at a usual top, such as 5 or 10, and an empty gap parts them from any strays.
    Amounts crowd at the low end and thin out gradually, so they have no strays.

    >>> scale_without_strays(np.array([1, 2, 4, 5] * 20 + [55, -1]))
    (1.0, 5.0)
    """
    size, kept = np.abs(ratings), ratings
    is_code = np.isin(size, _CODES_FOR_NO_ANSWER)
    for top in _USUAL_TOPS:
        is_beyond = size > top
        are_few = (is_beyond & ~is_code).sum() <= _MAX_STRAYS * (~is_code).sum()
        if are_few and not (is_beyond & (size < 1.5 * top)).any():
            kept = ratings[~is_beyond]
            break
    # A scale that runs below 0 has more than one grade there, unless it is as short as -1 to 1.
    grades = np.unique(kept)
    if (grades < 0).sum() == 1 and grades[0] % 1 == 0 and (grades > 0).sum() > 2:
        kept = kept[kept >= 0] if grades[-1] > 3 else kept
    if len(kept) == len(ratings):
        return None
    # Harsh ratings crowd at the low end too, but they stop at their top, far short of any stray.
    top = kept.max(initial=0)
    stop_dead = top in (5, _SHORT_TOP) and (size > 4 * top).sum() == len(ratings) - len(kept)
    if not (_are_plainly_opinions(kept) or (stop_dead and kept.min() < top)):
        return None
    return float(kept.min()), float(kept.max())


def is_on_scale(ratings: np.ndarray, scale: Scale | None) -> np.ndarray:
    lowest, highest = scale or (-np.inf, np.inf)
    return (lowest <= ratings) & (ratings <= highest)


def named_values(values: np.ndarray) -> str:
    """The distinct values, for a sentence."""
    return listed([f"{value:g}" for value in np.unique(values)], 6)


def _are_plainly_opinions(values: np.ndarray) -> bool:
    grades = np.unique(values)
    if len(grades) < 2:
        return False
    if len(grades) == 2 and grades[0] <= 0 and grades[1] == 1:
        return True
    middle = grades[0] / 2 + grades[-1] / 2
    reach_the_top_half = np.quantile(values, 0.75, method="nearest") >= middle
    # Most quantities are 1. Most ratings may be the lowest too, but then the rest lie far from it.
    is_crowded = np.median(values) == grades[0] and grades[-1] - grades[0] < 4
    return bool(reach_the_top_half and not is_crowded)


def _quantiles(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, [0.001, 0.75, 0.999], method="nearest")
