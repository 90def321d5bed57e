"""Ties, stepped sensors, and blocks of rows that lie apart from the rest."""

import numpy as np
import pytest

from course_lib import GaussianDetector

pytestmark = pytest.mark.filterwarnings("error")


def readings(m, seed):
    """Healthy rows, but for one that is 10 standard deviations out."""
    rng = np.random.default_rng(seed)
    X = rng.normal([20, 700], [0.5, 30], (m, 2))
    X[7, 0] = 25
    return X, rng


@pytest.mark.parametrize(("m", "cause"), [(400, "equal scores"), (16, "less than one row")])
def test_a_share_that_cannot_be_flagged_is_explained(m, cause):
    with pytest.warns(UserWarning, match=f"flags 0 of the {m} rows, because .*{cause}"):
        GaussianDetector(contamination=0.02).fit(np.arange(m)[:, None] % 8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("jitter", [1e-4, 0.004])
@pytest.mark.parametrize("shares", [(0.06, 0.88, 0.06), (0.85, 0.15), (0.8, 0.1, 0.05, 0.05)])
def test_jitter_round_set_levels_flags_what_the_levels_alone_do(shares, jitter, seed):
    X, rng = readings(190, seed)
    level = rng.choice(len(shares), len(X), p=shares)
    exact, noisy = (
        GaussianDetector().fit_predict(np.c_[X, level + rng.normal(0, sd, len(X))])
        for sd in (0, jitter)
    )
    assert noisy[7] == -1 and np.array_equal(exact, noisy)


@pytest.mark.parametrize("m", [100, 400, 3000])
@pytest.mark.parametrize("share", [0.05, 0.1, 0.13, 0.16])
@pytest.mark.parametrize("fault", [lambda x: -9999, lambda x: 0, lambda x: x + 8, lambda x: x + 40])
def test_a_far_block_is_flagged_and_hides_nothing(m, share, fault):
    X, _ = readings(m, m)
    block = round(share * m)
    X[-block:, 0] = fault(X[-block:, 0])
    flags = GaussianDetector().fit_predict(X) == -1
    assert flags[-block:].all() and flags[7]
    assert flags[:-block].mean() < 0.03


@pytest.mark.parametrize("share", [0.3, 0.4, 0.5])
@pytest.mark.parametrize("apart", [5, 20, 500])
def test_two_clusters_of_similar_size_are_both_normal(share, apart):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 3))
    X[: round(share * 600), :2] += apart
    assert np.mean(GaussianDetector().fit_predict(X) == -1) < 0.015


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("step", "jitter", "n"), [(0.2, 0, 1), (0.2, 0.012, 1), (0.4, 0.012, 3)])
def test_readings_that_come_in_steps_are_not_flagged_wholesale(step, jitter, n, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(1500, n))
    X[:, 0] = np.round(rng.gamma(3, 0.17, len(X)) / step) * step + rng.normal(0, jitter, len(X))
    X[7, 0] = 6
    flags = GaussianDetector().fit_predict(X) == -1
    assert flags[7] and flags.mean() < 0.02
