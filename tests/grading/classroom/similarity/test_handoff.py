import pytest

from course_lib.curriculum import load_course
from course_lib.grading.classroom.similarity import findings, signature
from course_lib.grading.submission.source import read_source

HELPERS = b"import sklearn.metrics as m\ndef score(a, b):\n    return m.f1_score(a, b)"
F1 = "sklearn.metrics.f1_score"
NORMAL = "scipy.stats.multivariate_normal"
HANDED_OFF = [
    (F1, "from sklearn.metrics import f1_score"),
    (F1, "from sklearn import metrics\nf1_score = metrics.f1_score"),
    (F1, "import sklearn.metrics\nf1_score = lambda a, b: sklearn.metrics.f1_score(a, b)"),
    (F1, "from functools import partial\nfrom sklearn.metrics import f1_score as f\nf1_score = partial(f, zero_division=0)"),
    (F1, "from functools import partial\nfrom sklearn.metrics import f1_score\nf1_score = partial(f1_score, zero_division=0)"),
    (F1, "def f1_score(a, b):\n    from sklearn.metrics import f1_score\n    return float(f1_score(a == 1, b.astype(int)))"),
    (F1, "import sklearn.metrics as m\ndef f1_score(a, b):\n    if a.sum() + b.sum() == 0:\n        return 0.0\n    r = m.f1_score(a, b)\n    return r"),
    (F1, "from sklearn import metrics\ndef call(f, *a):\n    return f(*a)\ndef f1_score(a, b):\n    return call(metrics.f1_score, a, b)"),
    (F1, "import importlib\ndef f1_score(a, b):\n    return importlib.import_module('sklearn.metrics').f1_score(a, b)"),
    (F1, "try:\n    from sklearn.metrics import f1_score as f\nexcept ImportError:\n    pass\ndef f1_score(a, b):\n    return f(a, b)"),
    (F1, "import helpers\ndef f1_score(a, b):\n    return helpers.score(a, b)"),
    (F1, "from helpers import score as f1_score"),
    (F1, "from sklearn.metrics import *"),
    ("sklearn.metrics.precision_score and sklearn.metrics.recall_score", "from sklearn.metrics import *\ndef precision_recall(a, b):\n    return precision_score(a, b), recall_score(a, b)"),
    ("sklearn.cluster.KMeans", "from sklearn.cluster import KMeans\ndef lloyd(X, c, max_rounds=300):\n    k, n = c.shape\n    model = KMeans(k, init=c, n_init=1, max_iter=max_rounds)\n    model.fit(X)\n    return model.labels_, model.cluster_centers_"),
    (NORMAL, "import scipy\ndef log_full_density(X, mu, S):\n    X = np.asarray(X, dtype=float)\n    return np.atleast_1d(scipy.stats.multivariate_normal(mu, S).logpdf(X))"),
    (NORMAL, "from scipy import stats\ndef gaussian_density(X, mu, s):\n    bell = stats.multivariate_normal(mu, np.diag(s))\n    p = []\n    for x in X:\n        p.append(bell.pdf(x))\n    return np.array(p)"),
    ("scipy.optimize.approx_fprime", "from scipy.optimize import approx_fprime\ndef numerical_gradient(f, x, h=1e-4):\n    return approx_fprime(x, f, h)"),
    ("scipy.optimize.approx_fprime", "from scipy.optimize import approx_fprime\ndef numerical_gradient(f, x, h=1e-4):\n    return approx_fprime(x, f, h * np.ones(len(x)))"),
]  # fmt: skip
OWN_WORK = [
    "from scipy import stats\ndef log_gaussian_density(X, mu, s):\n    return stats.norm.logpdf(X, mu, s ** 0.5) @ np.ones(len(mu))",
    "from scipy.spatial.distance import cdist\ndef assign_clusters(X, c):\n    return cdist(X, c).argmin(axis=1)",
    "from scipy.spatial.distance import cdist\ndef assign_clusters(X, c):\n    return np.argmin(cdist(X, c), axis=1)",
    "from scipy.linalg import solve\ndef fold_in_user(X, y, lam):\n    return solve(X.T @ X + lam * np.eye(2), X.T @ y)",
    "from scipy import special, stats\ndef e_step(X, w, m, S):\n    a = stats.norm.logpdf(X, m, S)\n    return special.softmax(a), special.logsumexp(a)",
    "from sklearn.metrics import f1_score\ndef select_threshold(y, p):\n    best = 0, 0\n    for e in p:\n        if (f := f1_score(y, p < e)) > best[1]:\n            best = e, f\n    return best",
    "import sklearn.metrics as m\ndef f1_score(a, b):\n    f = 2 * (a @ b) / (a.sum() + b.sum())\n    assert f == m.f1_score(a, b)\n    return f",
    "def f1_score(a, b):\n    return 2 * (a @ b) / (a.sum() + b.sum())\nfrom sklearn.metrics import f1_score",
    "from sklearn.metrics import f1_score\ndef f1_score(a, b):\n    return 2 * (a @ b) / (a.sum() + b.sum())",
    "from scipy import stats\ndef gaussian_density(X, mu, s):\n    return stats.norm.pdf(X, mu, s ** 0.5).prod(axis=1)",
    "from scipy.stats import multivariate_normal as n\ndef log_gaussian_density(X, mu, s):\n    return own(X)\ndef own(n):\n    return n",
]  # fmt: skip


def sentences(code):
    course = load_course()
    names = [name for name in course.exercises if f"def {name}(" in code] or ["f1_score"]
    exercises = course.select(names)
    files = [
        read_source("work.py", f"import numpy as np\n{code}".encode()),
        read_source("helpers.py", HELPERS),
    ]
    found = findings({"s": signature(files, course, exercises, names)}, course, exercises)
    return [finding.sentence for finding in found["s"]] if found else None


@pytest.mark.parametrize(("library", "code"), HANDED_OFF)
def test_a_whole_answer_from_a_library_is_listed(library, code):
    (sentence,) = sentences(code)
    assert sentence.endswith(f" gets its whole result from {library}.")


@pytest.mark.parametrize("code", OWN_WORK)
def test_a_library_may_do_one_step(code):
    assert sentences(code) is None
