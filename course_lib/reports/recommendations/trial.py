"""Hide something that each user liked, and see whether the lists or popularity find it again."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.recommend.estimator.scale import Scale
from course_lib.reports.recommendations.analyse import PAIR, PersonalLists, Rules, popular_lists
from course_lib.reports.sampling import random_sample
from course_lib.reports.verdict import Outcome, compare

MIN_USERS = 20
_MAX_USERS = 5000


@dataclass(frozen=True)
class Trial:
    """For each user tested, whether a list of `length` items held the hidden one."""

    length: int
    personal: np.ndarray
    popular: np.ndarray

    @property
    def outcome(self) -> Outcome:
        return compare(self.personal, self.popular).outcome

    @property
    def popularity_won(self) -> bool:
        return bool(self.popular.sum() > self.personal.sum())


def run_trial(pairs: pd.DataFrame, scale: Scale | None, n: int) -> Trial | None:
    """Test lists of `n`. None if too few users have a liked item to hide and one other item."""
    can_hide = pairs["liked"] & pairs.duplicated("user", keep=False)
    hidden = pairs[can_hide].sample(frac=1, random_state=0).drop_duplicates("user")
    if len(hidden) < MIN_USERS:
        return None
    # The first users in that order are those with most rows, so a fair sample needs a new draw.
    hidden = hidden.loc[random_sample(hidden.index.to_numpy(), _MAX_USERS), PAIR]
    kept, users = pairs.drop(hidden.index), hidden["user"].to_numpy()
    # A list that covers much of the catalogue finds the hidden item however it is made.
    length = int(np.clip(pairs["item"].nunique() // 3, 1, n))
    any_new_item = Rules(np.empty(0, dtype=int), hidden.head(0), allow_owned=False)

    def hits(lists: pd.DataFrame) -> np.ndarray:
        return np.isin(users, lists.merge(hidden, on=PAIR)["user"])

    personal = PersonalLists(kept, scale, any_new_item).lists(users, length)
    return Trial(length, hits(personal), hits(popular_lists(kept, any_new_item, users, length)))
