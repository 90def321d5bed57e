"""What the three reports have in common."""

import numpy as np
import pandas as pd
import pytest

from course_lib.reports import anomalies, segments
from course_lib.reports.tables import read_table


@pytest.mark.parametrize(
    ("ignore", "kept"),
    [
        (["tea,jam"], ["milk", "oil, olive"]),
        (["TEA, 3,"], ["milk", "oil, olive"]),
        (["OIL, Olive", "2"], ["jam", "milk"]),
    ],
)
def test_ignore_is_split_the_same_way(tmp_path, ignore, kept):
    values = np.random.default_rng(0).random((12, 4)).round(2)
    frame = pd.DataFrame(values, list("abcdefghijkl"), ["tea", "jam", "milk", "oil, olive"])
    frame.to_csv(tmp_path / "t.csv", index_label="member")
    table = read_table(tmp_path / "t.csv")
    assert anomalies.read(table, anomalies.Options(ignore=ignore)).names == kept
    assert segments.read(table, segments.Options(ignore=ignore)).categories == kept
