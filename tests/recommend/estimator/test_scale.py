import numpy as np
import pandas as pd
import pytest

from course_lib.recommend.estimator import Recommender, StrayRatingWarning
from course_lib.recommend.estimator.scale import is_liked, scale_without_strays

OPINIONS = {
    "stars": lambda rng, n: rng.choice([1, 2, 3, 4, 5], n, p=[0.1, 0.1, 0.25, 0.35, 0.2]),
    "mostly five": lambda rng, n: rng.choice([1, 4, 5], n, p=[0.02, 0.18, 0.8]),
    "half stars": lambda rng, n: rng.integers(1, 11, n) / 2,
    "up to seven": lambda rng, n: rng.binomial(6, 0.5, n) + 1,
    "up to ten": lambda rng, n: rng.binomial(10, 0.7, n),
    "around zero": lambda rng, n: rng.uniform(-10, 10, n),
    "minus two to two": lambda rng, n: rng.binomial(4, 0.8, n) - 2,
    "likes": lambda rng, n: rng.integers(2, size=n),
}
OTHERS = {
    "percentages": lambda rng, n: rng.binomial(100, rng.beta(5, 2, n)),
    "plays": lambda rng, n: np.ceil(rng.lognormal(1, 1.5, n)),
    "quantities": lambda rng, n: rng.choice([1, 2, 3, 12, 24], n, p=[0.65, 0.25, 0.07, 0.02, 0.01]),
    "money": lambda rng, n: rng.lognormal(3, 0.8, n).round(2),
    "counts": lambda rng, n: rng.geometric(0.5, n),
}


@pytest.mark.parametrize("n", [100, 1000, 20_000])
@pytest.mark.parametrize("kind", [*OPINIONS, *OTHERS])
def test_clean_values_have_no_strays(kind, n):
    for seed in range(20):
        assert (
            scale_without_strays((OPINIONS | OTHERS)[kind](np.random.default_rng(seed), n)) is None
        )


@pytest.mark.parametrize("strays", [[55], [44, 55], [99] * 300, [-99, 999]])
@pytest.mark.parametrize("kind", OPINIONS)
def test_strays_do_not_move_the_scale(kind, strays):
    values = OPINIONS[kind](np.random.default_rng(0), 500)
    assert scale_without_strays(np.append(values, strays)) == (values.min(), values.max())


@pytest.mark.parametrize("stray", [55, 99, -1])
def test_a_stray_is_named_and_changes_no_other_answer(ratings, stray):
    typed = ratings.copy()
    typed.loc[[0, 1], "rating"] = stray
    with pytest.warns(StrayRatingWarning, match=rf"2 ratings \({stray}\)") as caught:
        model = Recommender("als").fit(typed)
    assert caught[0].filename == __file__
    without = Recommender("als").fit(ratings.drop([0, 1]))
    pairs = ratings["user"], ratings["item"]
    np.testing.assert_allclose(model.predict(*pairs), without.predict(*pairs))
    lists, expected = (each.recommend_all(3, users=range(1, 120)) for each in (model, without))
    assert (lists["item"] == expected["item"]).mean() > 0.95
    assert not set(model.recommend(0, 40)["item"]) & set(typed["item"][:2])


def test_a_given_scale_says_what_is_unrated(ratings):
    zeros = ratings.assign(rating=ratings["rating"].where(ratings.index % 3 > 0, 0))
    model = Recommender("als", scale=(1, 5)).fit(zeros)
    assert model.predict(ratings["user"], ratings["item"]).min() >= 1
    assert model.recommend_all(40).merge(ratings, on=["user", "item"]).empty
    pd.testing.assert_frame_equal(
        model.predict_new({0: 5, 1: 0}, [2]), model.predict_new({0: 5}, [2])
    )
    assert 1 not in model.recommend_new({0: 5, 1: 0}, 40)["item"].tolist()


@pytest.mark.parametrize(("repeats", "expected"), [("mean", 3), ("last", 4)])
def test_an_unrated_row_does_not_count_among_repeats(repeats, expected):
    rows = pd.DataFrame({"user": 1, "item": list("aaabb"), "rating": [2, 4, 0, 0, 9]})
    model = Recommender("als", repeats=repeats, scale=(1, 5)).fit(rows)
    assert model.predict(1, ["a", "b"]).tolist() == [expected, expected]


@pytest.mark.parametrize("scale", [5, (5, 1), (1, np.inf), "15", (10, 20)])
def test_a_bad_scale_is_named(ratings, scale):
    with pytest.raises(ValueError, match="scale"):
        Recommender(scale=scale).fit(ratings)


def harsh(ratings, grades):
    """Three in four have the lowest grade."""
    rng = np.random.default_rng(0)
    is_lowest = rng.random(len(ratings)) < 0.75
    return ratings.assign(rating=np.where(is_lowest, grades[0], rng.choice(grades, len(ratings))))


@pytest.mark.filterwarnings("ignore::course_lib.recommend.estimator.StrayRatingWarning")
@pytest.mark.parametrize("n_strays", [0, 5])
@pytest.mark.parametrize("grades", [np.arange(1, 6), np.arange(11), np.arange(1, 11) / 2])
def test_harsh_ratings_are_still_ratings(ratings, grades, n_strays):
    rows = harsh(ratings, grades)
    rows.loc[rows.index[:n_strays], "rating"] = 99
    disliked = rows[rows["rating"] < grades.mean()]
    lists = Recommender("ranking").fit(rows).recommend_all(explain=True, allow_owned=True)
    assert lists.merge(disliked, on=["user", "item"]).empty
    reasons = lists.explode("because").dropna().astype({"because": int})
    assert len(reasons)
    assert reasons.merge(disliked, left_on=["user", "because"], right_on=["user", "item"]).empty


def test_an_older_pickle_of_harsh_ratings_keeps_its_lists(ratings):
    rows = harsh(ratings, np.arange(1, 6))
    model = Recommender("als").fit(rows)
    del vars(model._table)["is_short"]
    as_purchases = Recommender().fit(rows[["user", "item"]])
    pd.testing.assert_frame_equal(model.recommend_all(), as_purchases.recommend_all())


@pytest.mark.parametrize(
    ("values", "scale", "liked"),
    [
        ([1] * 20 + [2, 3, 4, 5], None, {4, 5}),
        ([0] * 20 + [1], None, {1}),
        ([3, 3], None, {3}),
        ([0.2, 0.4, 0.6, 0.8, 1], None, {0.8, 1}),
        ([0, 1, 1, 2, 2, 3, 3, 400], None, {1, 2, 3, 400}),
        ([0, 4, 6, 99], (1, 10), {6}),
    ],
)
def test_a_like_is_above_the_middle_of_the_scale(values, scale, liked):
    values = np.array(values, dtype=float)
    assert set(values[is_liked(values, scale)]) == liked
