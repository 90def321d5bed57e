"""Names that the readers do not know lead to a question whose answers all work."""

import numpy as np
import pandas as pd
import pytest

from course_lib.reports import anomalies, recommendations, segments
from course_lib.reports.questions import QuestionError
from course_lib.reports.tables import read_table

RNG = np.random.default_rng(0)
PEOPLE, THINGS = np.repeat(np.arange(40), 6), RNG.choice(list("abcdefghij"), 240)


@pytest.fixture
def table_of(tmp_path):
    def table(columns):
        pd.DataFrame(columns).to_csv(tmp_path / "file.csv", index=False)
        return read_table(tmp_path / "file.csv")

    return table


def answers(command, table):
    with pytest.raises(QuestionError) as question:
        command.read(table, command.Options())
    return list(map(list, question.value.answers.values()))


def test_a_short_scale_called_note_is_not_passed_over(table_of):
    stars = RNG.choice([1, 2, 3, 4, 5], 240, p=[0.1, 0.1, 0.2, 0.3, 0.3])
    table = table_of({"Utilisateur": PEOPLE, "Produit": THINGS, "Note": stars})
    assert ["--rating", "Note"] in answers(recommendations, table)


def test_numbers_that_come_once_on_every_date_may_be_groups(table_of):
    dates = pd.date_range("2025-01-01", periods=60).repeat(3)
    sales = np.tile([100, 400, 900], 60) + RNG.integers(20, size=180)
    table = table_of({"fecha": dates, "tienda": np.tile([101, 102, 103], 60), "ventas": sales})
    assert answers(anomalies, table) == [["--by", "tienda"], ["--by", "none", "--ignore", "tienda"]]


def test_a_matrix_may_have_its_products_down_the_side(table_of):
    counts = {f"c{number}": RNG.poisson(1, 10) + np.eye(10)[0] for number in range(30)}
    data = segments.read(table_of({"Product": list("abcdefghij"), **counts}), segments.Options())
    assert "Product is the category, with 30 members" in data.reading


def test_an_answer_may_choose_a_column_that_another_doubt_ignores(table_of):
    table = table_of({"Cliente": PEOPLE, "Tuote": THINGS})
    data = segments.read(table, segments.Options(category="Tuote", ignore=["Tuote"]))
    assert "Tuote the category" in data.reading
