import doctest
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import check_estimator

from course_lib import Autoencoder, segment
from course_lib.progress import progress
from course_lib.segment.estimator import autoencoder as estimator
from course_lib.segment.estimator.autoencoder import CountScaler

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TASTES = np.array([[0.6, 0.3, 0.05, 0.05], [0.05, 0.05, 0.2, 0.7]])


@pytest.fixture
def X():
    rng = np.random.default_rng(0)
    return rng.normal(size=(90, 2)) @ rng.normal(size=(2, 5)) + rng.normal(0, 0.2, (90, 5))


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    return rng.multinomial(rng.integers(40, 200, 200), np.tile(TASTES, (100, 1)))


@pytest.mark.parametrize(
    "options", [{}, {"loss": "multinomial"}, {"early_stopping": True, "noise": 0.1}]
)
def test_passes_scikit_learns_checks(options):
    results = check_estimator(Autoencoder(epochs=3, **options), on_fail=None, on_skip=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_documented_examples_run():
    page = Path(__file__).parents[3] / "book/manual/autoencoder.md"
    text = page.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    for result in (doctest.DocTestRunner().run(examples), doctest.testmod(estimator)):
        assert result.attempted and not result.failed


@pytest.mark.parametrize("kind", segment.UNIT_KINDS)
@pytest.mark.parametrize(("dtype", "tolerance"), [("float64", 1e-10), ("float32", 1e-3)])
@pytest.mark.parametrize(("hidden", "batch_size"), [((), None), ((7, 4), 32)])
def test_trains_as_the_lesson_does(X, kind, dtype, tolerance, hidden, batch_size):
    shared = {"epochs": 10, "batch_size": batch_size, "rate": 0.01}
    sizes = [5, *hidden, 2, *hidden[::-1], 5]
    taught = segment.train_autoencoder(X, sizes, hidden=kind, seed=3, **shared)
    options = {"activation": kind, "dtype": dtype, "random_state": 3, **shared}
    model = Autoencoder(hidden, 2, standardise=False, **options).fit(X)
    assert {part.dtype.name for pair in model.layers_ for part in pair} == {dtype}
    np.testing.assert_allclose(model.losses_, taught.losses, rtol=tolerance)
    np.testing.assert_allclose(model.transform(X), taught.encode(X), atol=tolerance)
    np.testing.assert_allclose(model.reconstruct(X), taught.reconstruct(X), atol=tolerance)


def test_by_default_it_trains_as_the_lesson_does_on_standardised_columns(X):
    raw, standard = X * [1, 10, 1e3, 1e-3, 5] + [0, 50, 1e5, 1, -9], segment.standardise(X)
    shared = {"epochs": 10, "batch_size": 32, "rate": 0.01}
    taught = segment.train_autoencoder(standard, [5, 4, 2, 4, 5], hidden="tanh", seed=3, **shared)
    model = Autoencoder((4,), 2, dtype="float64", random_state=3, **shared).fit(raw)
    rebuilt = taught.reconstruct(standard) * raw.std(axis=0) + raw.mean(axis=0)
    np.testing.assert_allclose(model.losses_, taught.losses)
    np.testing.assert_allclose(model.transform(raw), taught.encode(standard), atol=1e-9)
    np.testing.assert_allclose(model.reconstruct(raw), rebuilt)
    np.testing.assert_allclose(segment.forward_pass(raw, model.layers_, model.kinds_)[-1], rebuilt)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("m", "n"), [(20, 3), (150, 6), (400, 30)])
def test_every_unscaled_column_is_rebuilt_better_than_by_its_mean(m, n, dtype):
    raw = np.random.default_rng(0).lognormal(5, 1, (m, n)) * np.logspace(-4, 4, n)
    raw = np.column_stack([raw, np.full(m, 0.1)]).astype(dtype)
    errors = np.mean((Autoencoder().fit(raw).reconstruct(raw) - raw) ** 2, axis=0)
    assert (errors[:-1] < raw.var(axis=0)[:-1]).all() and errors[-1] < 1e-20


def test_linear_units_find_the_loss_of_pca(X):
    X = segment.standardise(X)
    pca = PCA(2).fit(X)
    best = np.sum((pca.inverse_transform(pca.transform(X)) - X) ** 2) / (2 * len(X))
    model = Autoencoder((), 2, activation="linear", rate=0.02, epochs=1000).fit(X)
    assert -model.score(X) == pytest.approx(best, rel=1e-3)


def test_the_code_need_not_be_the_narrowest_layer(X):
    assert Autoencoder((2,), 7, epochs=1).fit_transform(X).shape == (90, 7)


def test_long_tables_are_encoded_like_short_ones(X):
    model = Autoencoder(epochs=1).fit(X)
    np.testing.assert_allclose(model.transform(np.tile(X, (25, 1)))[-90:], model.transform(X))


def test_multinomial_loss_recovers_the_shares_behind_counts(counts):
    model = Autoencoder((8,), 1, loss="multinomial", epochs=150, rate=0.01).fit(counts)
    shares = model.reconstruct(counts)
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    assert np.abs(shares - np.tile(TASTES, (100, 1))).mean() < 0.02
    assert model.score(counts) == pytest.approx(np.average(np.log(shares), weights=counts))
    assert model.losses_[-1] == pytest.approx(-model.score(counts), rel=1e-3)


def test_empty_rows_empty_columns_and_a_huge_buyer_get_proper_shares(counts):
    counts[0], counts[1], counts[:, 2] = 0, 10**7, 0
    model = Autoencoder(loss="multinomial", epochs=20).fit(counts)
    assert (model.reconstruct(counts) > 0).all()
    assert np.isfinite(model.score([[0, 0, 5, 0]]))


@pytest.mark.parametrize("loss", ["squared_error", "multinomial"])
@pytest.mark.parametrize("container", [sparse.csc_array, pd.DataFrame, np.float32])
def test_any_container_gives_the_same_codes_and_is_left_alone(counts, loss, container):
    model, table = Autoencoder(loss=loss, epochs=3, noise=0.1), container(counts)
    np.testing.assert_allclose(model.fit_transform(table), model.fit_transform(counts), atol=1e-4)
    np.testing.assert_array_equal(table.toarray() if sparse.issparse(table) else table, counts)


def test_denoising_shrinks_a_linear_network_as_theory_says():
    # With signal and noise of equal variance, the best guess at the signal is half the input.
    X = segment.standardise(np.random.default_rng(0).normal(size=(2000, 1)))
    model = Autoencoder((), 1, activation="linear", noise=1.0, rate=0.01, epochs=60).fit(X)
    np.testing.assert_allclose(model.reconstruct([[-1.0], [1.0]]), [[-0.5], [0.5]], atol=0.06)


def test_early_stopping_keeps_the_best_epoch():
    X = np.random.default_rng(0).normal(size=(40, 20))
    model = Autoencoder(early_stopping=True, patience=4, epochs=500, rate=0.01).fit(X)
    best = int(model.validation_losses_.argmin()) + 1
    assert len(model.losses_) == len(model.validation_losses_) == best + 4 < 500
    codes = model.transform(X)
    np.testing.assert_array_equal(model.set_params(epochs=best).fit_transform(X), codes)


def test_held_out_rows_are_not_trained_on(X):
    X = segment.standardise(X)
    model = Autoencoder(early_stopping=True, validation_fraction=0.2, epochs=1, rate=1e-12).fit(X)
    both = 0.8 * model.losses_[0] + 0.2 * model.validation_losses_[0]
    assert both == pytest.approx(-model.score(X), rel=1e-5)


def test_the_seed_decides_the_result(X):
    first, again, other = (
        Autoencoder(epochs=2, noise=0.1, random_state=seed).fit_transform(X) for seed in (1, 1, 2)
    )
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("show", [True, False])
def test_progress_reaches_the_end(X, show, monkeypatch, capsys):
    monkeypatch.setattr(estimator, "progress", partial(progress, after=0))
    monkeypatch.setenv("FORCE_COLOR", "1")  # The output then counts as a terminal.
    Autoencoder(epochs=3, progress=show).fit(X)
    assert ("100%" in capsys.readouterr().err) == show


@pytest.mark.parametrize("loss", ["squared_error", "multinomial"])
@pytest.mark.parametrize("kind", segment.UNIT_KINDS)
@pytest.mark.parametrize(("rate", "epochs"), [(100, 1), (1e30, 5)])
def test_divergence_says_what_to_try_and_leaves_no_model(counts, loss, kind, rate, epochs):
    model = Autoencoder(activation=kind, loss=loss, epochs=epochs).fit(counts)
    with pytest.raises(segment.DivergenceError, match="try a smaller rate"):
        model.set_params(rate=rate).fit(counts)
    with pytest.raises(NotFittedError):
        model.transform(counts)


def test_overflow_is_an_error_and_never_a_code(X):
    with pytest.raises(ValueError, match="too large for float32"):
        Autoencoder(standardise=False).fit(X * 1e40)
    with pytest.raises(ValueError, match="squares overflow"):
        Autoencoder().fit(X * 1e200)
    model = Autoencoder(activation="linear", epochs=1).fit(X)
    model.layers_[0][0][:] = 1
    with pytest.raises(ValueError, match="overflows"):
        model.transform(np.full((1, 5), 3e38, dtype=np.float32))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("hidden", 64),
        ("hidden", (8, 0)),
        ("code", 2.5),
        ("activation", "softplus"),
        ("loss", "poisson"),
        ("epochs", 0),
        ("batch_size", -1),
        ("rate", np.nan),
        ("noise", -0.1),
        ("validation_fraction", 1),
        ("patience", None),
        ("dtype", "float16"),
    ],
)
def test_a_bad_option_is_named(X, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        Autoencoder(**{name: value}).fit(X)


@pytest.mark.parametrize(
    ("table", "message"),
    [([[1, -1]], "needs counts"), ([[0, 0]], "only zeros"), ([[1, np.nan]], "NaN")],
)
def test_bad_counts_are_named(table, message):
    with pytest.raises(ValueError, match=message):
        Autoencoder(loss="multinomial").fit(table)


def test_codes_of_the_wrong_length_are_refused(X):
    with pytest.raises(ValueError, match="5 columns, but a code has 8"):
        Autoencoder(epochs=1).fit(X).inverse_transform(X)


def test_inputs_are_the_centred_roots_of_the_lessons_smoothed_shares():
    counts = np.random.default_rng(0).poisson([1, 4, 9], (500, 3)).astype(float)
    roots = np.sqrt(segment.smoothed_shares(counts, strength=50))
    roots -= roots.mean(axis=0)
    np.testing.assert_allclose(CountScaler(counts).inputs(counts), roots / roots.std(), atol=0.01)


def test_identical_rows_do_not_have_their_rounding_magnified():
    counts = np.tile(np.float32([3, 1, 7]), (30, 1))
    np.testing.assert_allclose(CountScaler(counts).inputs(counts), 0, atol=1e-6)
