import pytest

from course_lib import anomaly, check, datasets


@pytest.mark.parametrize(
    ("body", "cause"),
    [("mu, X.var(0)", "reads mu from outside"), ("datasets.load_servers()", "loads data")],
)
def test_using_the_notebooks_data_is_named(body, cause):
    namespace = {"anomaly": anomaly, "datasets": datasets, "mu": [14.0, 15.0], "var": 1}
    exec(f"def estimate_gaussian(X): return {body}", namespace)
    assert cause in repr(check(namespace["estimate_gaussian"]))
