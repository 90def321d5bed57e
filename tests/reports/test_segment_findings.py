"""Which offers `course segment` writes, and what its report says of the segments."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest

from course_lib import Segmenter
from course_lib.reports import segments
from course_lib.reports.segments.trial import Trial, run_trial
from course_lib.reports.tables import read_table
from course_lib.segment.estimator.stability import Stability

pytestmark = pytest.mark.filterwarnings("error")


def clubs(loyalty=0.7, n_members=150, each=12):
    """Member m makes this share of their purchases among the eight categories of club m % 3."""
    rng = np.random.default_rng(0)
    member = np.repeat(np.arange(1, n_members + 1), each)
    n = len(member)
    club = np.where(rng.random(n) < loyalty, member % 3, rng.integers(3, size=n))
    category = [f"{'abc'[c]}{min(rng.geometric(0.3), 8)}" for c in club]
    return pd.DataFrame({"member": member, "category": category})


def pairs(n_members):
    """Each member buys from three of 20 pairs of categories, which two segments cannot describe."""
    rng = np.random.default_rng(0)
    member = np.repeat(np.arange(n_members), 8)
    pair = rng.integers(20, size=(n_members, 3))[member, rng.integers(3, size=len(member))]
    category = [f"p{p}{'ab'[rng.integers(2)]}" for p in pair]
    return pd.DataFrame({"member": member + 1, "category": category})


@pytest.fixture
def read(tmp_path):
    def read(log, **options):
        log.to_csv(tmp_path / "data.csv", index=False)
        return segments.read(read_table(tmp_path / "data.csv"), segments.Options(**options))

    return read


@pytest.fixture
def run(read):
    return lambda log, **options: segments.report(read(log, **options), segments.Options(**options))


def written(result, name):
    return pd.read_csv(BytesIO(result.files[f"{name}.csv"]))


def test_the_first_sentence_names_the_segments(run, read_report):
    result = run(clubs())
    names = set(written(result, "segments")["name"])
    finding = read_report(result.files["report.html"]).finding
    assert len(names) == 3 and all(name in finding for name in names)


@pytest.mark.parametrize(("log", "k"), [(clubs(), None), (clubs(0), None), (pairs(300), 20)])
def test_the_report_is_short(run, read_report, log, k):
    result = run(log, k=k)
    report = read_report(result.files["report.html"])
    assert len(result.summary) <= 3 and report.open_words < 200 and report.all_words < 400


def test_long_names_stay_distinct(run):
    log = clubs()
    log["category"] = "Groceries > " * 6 + log["category"] + " > own brand" * 6
    names = run(log, k=3).summary[0].split('"')[1::2]
    assert len(set(names)) == 3 and max(map(len, names)) < 70


def test_where_segments_predict_worse_the_offers_are_the_whole_shops(read, run):
    log = clubs(loyalty=0, n_members=400, each=4)
    assert run_trial(read(log), 8).outcome("segment") == "worse"
    result = run(log, k=8)
    offers, whole_shop = written(result, "offers"), written(run(log, k=1), "offers")
    pd.testing.assert_frame_equal(*(each.drop(columns="segment") for each in (offers, whole_shop)))
    assert len(offers.merge(written(result, "segments"))) == len(offers)


@pytest.mark.parametrize(
    ("found", "winner"),
    [
        ({"shop": 50, "segment": 49}, "shop"),
        ({"shop": 50, "segment": 51}, "segment"),
        ({"shop": 50, "segment": 20, "personal": 40}, "shop"),
        ({"shop": 50, "personal": 52}, "shop"),
        ({"shop": 50, "segment": 60, "personal": 80}, "personal"),
    ],
)
def test_the_winner_is_never_behind_the_whole_shop(found, winner):
    recalls = {source: 1.0 * (np.arange(100) < n) for source, n in found.items()}
    assert Trial(recalls, has_repeats=False).winner == winner


def test_hidden_money_does_not_leak_into_the_trial(read):
    log = clubs(loyalty=0, n_members=450).drop_duplicates()
    log["amount"] = np.random.default_rng(0).uniform(1, 9, len(log)).round(2)
    assert run_trial(read(log, measure="amount"), 8).outcome("segment") != "better"


def test_members_who_buy_every_category_cannot_be_tested(read):
    money = np.random.default_rng(0).lognormal(4, 1, (200, 5)).round(2)
    table = pd.DataFrame(money, columns=list("abcde")).rename_axis("member").reset_index()
    assert run_trial(read(table, layout="matrix"), 3) is None


def test_offers_are_personal_where_the_forecast_wins(run):
    log = pairs(600)
    offers = written(run(log, k=2, exclude=("p0a",)), "offers")
    assert len(offers) == 3 * 600 and "p0a" not in set(offers["category"])
    assert offers.merge(log).empty

    def pairs_completed(offers):
        firsts = offers[offers["rank"] == 1]
        partners = firsts["category"].str.translate(str.maketrans("ab", "ba"))
        return len(firsts.assign(category=partners).merge(log.drop_duplicates()))

    counts = pd.crosstab(log["member"], log["category"])
    by_segment = Segmenter(2).fit(counts).recommend(counts, exclude=["p0a"])
    assert pairs_completed(offers) > 3 * pairs_completed(by_segment)


def test_a_small_shop_tries_no_forecast(read):
    assert set(run_trial(read(pairs(200)), 2).recalls) == {"shop", "segment"}


def test_segments_that_were_only_asked_for_are_not_the_finding(run):
    assert run(clubs(loyalty=0), k=4).summary[0] == Stability("none").summary
