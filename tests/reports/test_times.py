"""Dates and times of day, as people save them."""

from contextlib import nullcontext

import pandas as pd
import pytest

from course_lib.reports import anomalies
from course_lib.reports.questions import QuestionError
from course_lib.reports.tables import Reading, read_table
from course_lib.reports.tables.times import read_timeline

HOURS = pd.date_range("2025-03-01", periods=200, freq="h")


@pytest.fixture
def timeline(tmp_path):
    def read(columns, **options):
        pd.DataFrame(columns).assign(load=0.5).to_csv(tmp_path / "t.csv", index=False)
        table = read_table(tmp_path / "t.csv", Reading(**options))
        return read_timeline(table, table.columns[:-1])

    return read


def seconds(dates):
    return [date.timestamp() for date in pd.DatetimeIndex(dates)]


@pytest.mark.parametrize(
    "forms",
    [
        {"when": "%d/%m/%Y %H:%M"},
        {"when": "%m/%d/%Y %I:%M %p"},
        {"when": "%d-%m-%Y %H:%M"},
        {"when": "%d.%m.%Y %H.%M.%S"},
        {"when": "%Y-%m-%dT%H:%M:%S+02:00"},
        {"Date": "%d.%m.%y", "Time": "%H:%M"},
        {"Date": "%d-%m-%Y", "Time": "%H.%M.%S"},
        {"Date": "%d/%m/%Y", "Time": "%H.%M"},
        {"Date": "%m/%d/%Y", "Slot": "%I %p"},
        {"Date": "%d %b %Y", "Slot": "%H:00 - %H:59"},
        {"Date": "%Y-%m-%d", "Hour": "%H"},
        {"Date": "%Y-%m-%d", "Time": "%H"},
        {"date": "%Y%m%d", "time": "%H:%M:%S"},
        {"year": "%Y", "month": "%m", "day": "%d", "hour": "%H", "minute": "%M"},
    ],
    ids=str,
)
def test_times_are_read_by_the_local_clock(timeline, forms):
    times = timeline({name: HOURS.strftime(form) for name, form in forms.items()})
    assert times.values.tolist() == seconds(HOURS)
    assert (times.columns, times.month_first) == (list(forms), None)


@pytest.mark.parametrize("name", ["day", "month", "weekday"])
def test_other_parts_of_a_date_are_not_hours(timeline, name):
    columns = {"date": HOURS.strftime("%Y-%m-%d"), name: [n * 7 % 11 for n in range(200)]}
    assert timeline(columns).columns == ["date"]


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%b-%y", "%Y-%m", "%B %Y"])
def test_even_steps_show_which_part_is_the_month(timeline, form):
    months = pd.date_range("2020-01-01", periods=40, freq="MS")
    assert timeline({"date": months.strftime(form)}).values.tolist() == seconds(months)


@pytest.mark.parametrize("never", ["0001-01-01", "9999-12-31"])
def test_a_placeholder_is_no_date(timeline, never):
    values = timeline({"date": [never, *HOURS.strftime("%Y-%m-%d")]}).values
    assert pd.isna(values).nonzero()[0].tolist() == [0]


@pytest.mark.parametrize(
    ("name", "cells", "is_asked"),
    [
        ("Time", HOURS.strftime("%H:%M"), False),
        ("Time", [f"{n * 7 % 24}:05" for n in range(200)], False),
        ("lap", [f"{n * 7 % 11}:05" for n in range(200)], False),
        ("Time", [f"0:{n * 7 % 11 + 20}:05" for n in range(200)], True),
        ("worked", [f"{n * 7 % 11 + 5}:30" for n in range(200)], True),
    ],
)
def test_what_may_be_a_duration_is_asked_about(tmp_path, name, cells, is_asked):
    frame = pd.DataFrame({"date": HOURS.date, name: cells, "load": HOURS.hour**0.5})
    frame.to_csv(tmp_path / "t.csv", index=False)
    table = read_table(tmp_path / "t.csv")
    with pytest.raises(QuestionError) if is_asked else nullcontext():
        assert (name in anomalies.read(table, anomalies.Options()).names) == (name == "lap")
    assert anomalies.read(table, anomalies.Options(use=[name])).names == [name]


def test_the_order_is_asked_only_if_it_matters(timeline):
    timeline({"date": ["02/01/2024", "03/02/2024"]}).require_settled()
    columns = {"date": ["01/02/2024", "02/01/2024"]}
    with pytest.raises(QuestionError) as asked:
        timeline(columns).require_settled()
    firsts = [timeline(columns, dates=order).values[0] for _, order in asked.value.answers.values()]
    assert firsts == seconds(["2024-02-01", "2024-01-02"])
