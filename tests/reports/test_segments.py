"""`course segment`, on files whose right answer is planted."""

from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score
from typer.testing import CliRunner

from course_lib.cli.commands import app
from course_lib.datasets import make_purchase_log
from course_lib.errors import CourseError
from course_lib.reports import segments
from course_lib.reports.questions import QuestionError
from course_lib.reports.segments import plots
from course_lib.reports.tables import read_table
from course_lib.segment import log_to_matrix

pytestmark = pytest.mark.filterwarnings("error")
HEADER = "member,category,amount\n"


def clubs(loyalty=0.7, n_members=120):
    """Member m makes this share of 20 purchases among the six categories of club m % 3."""
    rng = np.random.default_rng(0)
    member = np.repeat(np.arange(1, n_members + 1), 20)
    n = len(member)
    club = np.where(rng.random(n) < loyalty, member % 3, rng.integers(3, size=n))
    category = [f"{'abc'[c]}{rng.integers(6)}" for c in club]
    amount = rng.uniform(1, 9, n).round(2)
    return pd.DataFrame({"member": member, "category": category, "amount": amount})


def summed(log):
    return log.groupby(["member", "category"], as_index=False)["amount"].sum().round(2)


def wide(log):
    return summed(log).pivot_table("amount", "member", "category", fill_value=0).reset_index()


@pytest.fixture
def save(tmp_path):
    def save(content):
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return tmp_path / "data.csv"

    return save


@pytest.fixture
def read(save):
    return lambda content, **options: segments.read(
        read_table(save(content)), segments.Options(**options)
    )


@pytest.fixture
def run(save, tmp_path):
    def run(content, *options):
        out = tmp_path / "out"
        arguments = ["segment", save(content), "--out", out, *options]
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        made = pd.read_csv(out / "segments.csv", dtype=str, keep_default_na=False)
        return made, result.output, (out / "report.html").read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        (lambda log: log, "Purchases are counted"),
        (lambda log: log.to_csv(sep="\t", header=False, index=False), "Purchases are counted"),
        (summed, "Amounts are summed"),
        (wide, "Amounts are summed"),
    ],
)
def test_planted_segments_are_found_in_every_layout(run, shape, said):
    made, output, page = run(shape(clubs()))
    assert list(made) == ["member", "segment", "name"]
    assert made["member"].tolist() == [str(m) for m in range(1, 121)]
    assert adjusted_rand_score(made["member"].astype(int) % 3, made["segment"]) > 0.9
    assert all(name[0] == "abc"[int(m) % 3] for m, _, name in made.head(3).to_numpy())
    for words in (said, "are stable", "did better than"):
        assert words in output and words in page


@pytest.mark.parametrize("options", [[], ["-k", 4]])
def test_a_shop_without_clusters_is_said_to_have_none(run, options):
    _, output, page = run(clubs(loyalty=0), *options)
    said = "no real clusters" if options else "no segments"
    assert said in output and said in page
    assert "did better" not in output


def test_the_same_file_gives_the_same_result(run):
    assert run(clubs(), "-k", 3)[2] == run(clubs(), "-k", 3)[2]


@pytest.mark.parametrize("measure", ["purchases", "amount"])
def test_the_totals_are_those_of_log_to_matrix(read, measure):
    log = make_purchase_log(3000, 20, 100).log
    shop, dense = read(log, measure=measure), log_to_matrix(log, measure)
    assert (shop.members, shop.categories) == (list(dense.members), list(dense.categories))
    np.testing.assert_allclose(shop.totals.toarray(), dense.counts, atol=1e-9)
    notes = " ".join(shop.notes)
    assert all(f"{n} row{'s' * (n > 1)} with {why}" in notes for why, n in dense.left_out.items())


def test_every_member_gets_a_row_and_text_stays_text(run):
    rows = "007,茶,2\n007,茶,2\n7,<b>=1+1,3\n8,,1\n9,茶,-2\n,茶,1\n=1+1,茶,\n"
    made, _, page = run(HEADER + rows, "-k", 2)
    assert made["member"].tolist() == ["007", "7", "8", "9", "'=1+1"]
    assert "Took off 1 return" in page and "Put 3 members" in page
    assert "茶" in page and "&lt;b&gt;=1+1" in page and "<b>" not in page


def test_a_file_of_totals_is_summed_despite_returns_and_a_stray_repeat(read):
    totals = summed(clubs())
    extras = [totals.head(1), totals.tail(200).assign(amount=-0.5)]
    assert read(pd.concat([totals, *extras])).is_summed


@pytest.mark.parametrize(
    "change",
    [
        lambda matrix: matrix,
        lambda matrix: matrix.replace(0, np.nan),
        lambda matrix: matrix.drop(columns="member"),
        lambda matrix: matrix.rename(columns={"member": ""}),
        lambda matrix: matrix.rename(columns={"member": "Kunde"}),
        lambda matrix: matrix.assign(Total=matrix.iloc[:, 1:].sum(axis=1), town="York"),
        lambda matrix: matrix.to_csv(),
        lambda matrix: matrix.iloc[:, ::-1],
        lambda matrix: matrix.to_csv(index=False) + "All," + ",".join(map(str, matrix.sum()[1:])),
    ],
)
def test_a_matrix_gives_the_totals_of_its_log(read, change):
    log = clubs(n_members=30)
    shop, expected = read(change(wide(log))), read(log, measure="amount")
    assert (shop.members, shop.categories) == (expected.members, expected.categories)
    np.testing.assert_allclose(shop.totals.toarray(), expected.totals.toarray())


TOTALS = ["Total", "All", "合计", "Gesamt", "SUMME", "Subtotal", "Grand Total", "Sum:"]


@pytest.mark.parametrize("word", TOTALS)
def test_a_total_is_skipped_as_a_column_and_as_a_row(read, word):
    matrix = wide(clubs(n_members=12)).set_index("member")
    expected = read(matrix.to_csv())
    sums = matrix.sum().round(2).to_frame(word).T
    for changed in (
        matrix.assign(**{word: matrix.sum(axis=1).round(2)}),
        pd.concat([matrix, sums]),
        pd.concat([matrix[:6], sums, matrix[6:]]),
    ):
        shop = read(changed.to_csv(index_label="member"))
        assert (shop.members, shop.categories) == (expected.members, expected.categories)


def test_a_category_may_have_the_name_of_a_role(read):
    matrix = wide(clubs(n_members=30)).rename(columns={"member": "ref", "a0": "household"})
    assert len(read(matrix.rename(columns={"b0": "product"})).categories) == 18


@pytest.mark.parametrize("header", [True, False])
def test_a_log_of_codes_is_not_taken_for_a_matrix(read, header):
    log = clubs(n_members=30).assign(category=lambda log: log["category"].factorize()[0])
    assert read(log.to_csv(index=False, header=header)).totals.shape == (30, 18)


def test_options_settle_a_doubtful_layout(read):
    text = "p,q,r\n1,2,3\n1,4,5\n2,2,6\n"
    assert read(text, layout="log", amount="r").categories == ["2", "4"]
    assert read(text, layout="matrix", member="none", ignore=["q"]).categories == ["p", "r"]


@pytest.mark.parametrize(
    "rows",
    [
        "a,tea,1\n",
        "a,tea,1\na,jam,2\n",
        "a,tea,0\nb,jam,\n",
        "".join(f"m{i},tea,2\n" for i in range(40)),
    ],
    ids=["one row", "one member", "free", "all the same"],
)
def test_a_degenerate_file_gives_one_segment(run, rows):
    made, output, _ = run(HEADER + rows)
    assert set(made["segment"]) == {"0"} and "no segments" in output


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (HEADER + "a,tea,1\nb,tea,2\n", ["-k", 2], "Too few members shop differently"),
        (HEADER + "a,tea,1\n", ["-k", 0], "from 1 to 50"),
        (HEADER + "a,tea,-1\n", [], "no purchases"),
        (HEADER + "a,,1\nb,,2\n", [], "looks like the category"),
        (HEADER + ",tea,1\n,jam,2\n", [], "looks like the member"),
        (HEADER + ",tea,1\na,,2\n", [], "no usable rows"),
        (HEADER + "a,tea,1e308\nb,tea,1\n", [], "too large"),
        (HEADER + "a,tea,1\n", ["--include", "amount"], "for a matrix"),
        (HEADER + "a,tea,1\n", ["--exclude", "tee"], "no category 'tee'.*tea"),
        (HEADER + "a,tea,1\n", ["--keep", "category"], "COLUMN=VALUE"),
        (HEADER + "a,tea,1\n", ["--keep", "category=jam"], "is never 'jam'"),
        ("member\na\nb\n", [], "one column"),
        ("member,category\na,tea\n", ["--measure", "amount"], "no amounts"),
        ("member,tea,jam\na,0,0\nb,0,0\n", [], "no purchases"),
    ],
)
def test_what_cannot_be_done_is_refused_in_a_sentence(run, tmp_path, text, options, message):
    with pytest.raises(CourseError, match=message):
        run(text, *options)
    assert not (tmp_path / "out").exists()


def test_too_many_categories_are_refused(read, monkeypatch):
    monkeypatch.setattr(import_module("course_lib.reports.segments.read"), "MAX_CATEGORIES", 10)
    with pytest.raises(CourseError, match="18 categories, and the limit is 10"):
        read(clubs())
    monkeypatch.setattr("course_lib.reports.purchases.matrix.MAX_COLUMNS", 10)
    with pytest.raises(CourseError, match="19 columns, and the limit for a matrix is 10"):
        read(wide(clubs()))


def counts(n_members=60):
    log = clubs(n_members=n_members)
    return pd.crosstab(log["member"], log["category"]).reset_index()


def test_columns_that_describe_the_member_are_left_out_and_named(read):
    age = np.random.default_rng(0).integers(18, 80, 60)
    extra = {"Age": age, "Income (k$)": age * 7 % 90}
    shop = read(counts().assign(**extra, town="York").rename(columns={"a0": "anti-age cream"}))
    assert len(shop.categories) == 18 and "anti-age cream" in shop.categories
    assert all(name in " ".join(shop.notes) for name in [*extra, "town"])


@pytest.mark.parametrize(
    "table",
    [
        counts().assign(Gehalt=np.arange(60) * 7919 % 5000 + 20_000, Alter=np.arange(60) % 50 + 18),
        wide(clubs(n_members=60).eval("amount = amount * 10")).eval("complained = member % 2"),
        clubs(n_members=30).assign(step=["view", "order", "order", "add to cart"] * 150),
        clubs(n_members=30).assign(kind=["ok", "ok", "refund"] * 200),
        clubs(n_members=30).assign(event_type=[1, 2, 3] * 200),
        clubs(n_members=30).assign(returned=["no", "no", "yes"] * 200),
        clubs(n_members=30).set_axis(["Kunde", "Ware", "Preis"], axis=1).assign(Ort=[*"xy"] * 300),
    ],
)
def test_a_doubtful_column_gets_a_question_and_every_answer_works(read, run, table):
    with pytest.raises(QuestionError) as question:
        read(table)
    assert len(question.value.answers) > 1
    for options in question.value.answers.values():
        assert len(run(table, "-k", 1, *options)[0])


def test_keep_uses_only_those_rows(read):
    log = clubs(n_members=30).assign(event=["view", "buy"] * 300)
    expected = read(log[log["event"] == "buy"])
    assert (read(log, keep=["event=buy"]).totals != expected.totals).nnz == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda log: log.assign(payment=["cash", "card"] * 300, age=log["member"] + 20),
        lambda log: log.assign(store=["Park View", "Mill Road"] * 300),
        lambda log: log.assign(channel=["web", "click and collect"] * 300),
        lambda log: log.assign(tier=np.where(log["member"] % 2, "gold", "silver")),
        lambda log: log.drop(columns="amount").assign(Alter=log["member"] % 7 + 20),
        lambda log: log.set_axis(["Kunde", "Ware", "Preis"], axis=1),
        lambda log: log.set_axis(["Email", "Lineitem name", "Lineitem price"], axis=1).assign(
            Name=[f"#{n // 2}" for n in range(600)]
        ),
        lambda log: log.assign(month=np.random.default_rng(0).integers(1, 4, 600)),
    ],
)
def test_a_clear_log_needs_no_option_and_names_every_column(read, change):
    log = clubs(n_members=30)
    shop = read(change(log))
    assert (shop.totals != read(log).totals).nnz == 0
    assert all(name in " ".join([shop.reading, *shop.notes]) for name in change(log))


@pytest.mark.parametrize(
    ("name", "periods"), [("month", ["Jan", "Feb"]), ("p", ["2024-01", "2024-02"])]
)
def test_monthly_totals_are_summed(run, name, periods):
    rng = np.random.default_rng(0)
    rows = [
        (m, f"c{c}", 1 + rng.poisson(8 if c // 2 == m % 3 else 1), period)
        for period in periods
        for m in range(90)
        for c in range(6)
    ]
    made, output, _ = run(pd.DataFrame(rows, columns=["member", "category", "quantity", name]))
    assert adjusted_rand_score(made["member"].astype(int) % 3, made["segment"]) == 1
    assert "Amounts are summed" in output


@pytest.mark.parametrize("marks", [(0, 1), (False, True), ("", "x"), ("no", "yes"), None])
def test_baskets_are_read_as_columns_or_as_lines(read, marks):
    bought = counts().set_index("member") > 1
    if marks:
        shop = read(bought.map(lambda cell: marks[int(cell)]))
    else:
        shop = read("".join(",".join(row.index[row]) + "\n" for _, row in bought.iterrows()))
    assert shop.categories == list(bought) and shop.totals.shape == bought.shape
    assert shop.totals.sum(axis=0).tolist() == bought.sum().tolist()


@pytest.mark.parametrize("options", [[], ["-k", 4]])
@pytest.mark.parametrize("each", [1, 6])
def test_noise_in_amounts_is_neither_stable_nor_better(run, each, options):
    rng = np.random.default_rng(0)
    rows = [
        (f"m{m}", f"c{c}", round(rng.lognormal(3), 2))
        for m in range(200)
        for c in rng.permutation(6)[:each]
    ]
    made, output, _ = run(pd.DataFrame(rows, columns=["member", "category", "amount"]), *options)
    assert options or set(made["segment"]) == {"0"}
    assert ("no real clusters" if options else "no segments") in output
    assert "stable" not in output and "did better" not in output


@pytest.mark.parametrize("repeats", [["--allow-owned"], []])
def test_profiles_and_offers_are_written(run, tmp_path, repeats):
    log = clubs(n_members=60)
    made = run(log, "-k", 3, "--exclude", "a0,b0", *repeats)[0]
    profiles, offers = (pd.read_csv(tmp_path / f"out/{n}.csv") for n in ("profiles", "offers"))
    np.testing.assert_allclose(profiles.groupby("segment")["share"].sum(), 1, atol=1e-3)
    assert offers["member"].unique().tolist() == made["member"].astype(int).tolist()
    assert not offers["category"].isin(["a0", "b0"]).any()
    assert offers.merge(log).empty == (not repeats)


def test_fifty_badges_in_one_place_are_moved_apart():
    assert pdist(plots.spread_out(np.full((50, 2), 0.5))).min() >= 1 / 12


def test_a_file_may_name_the_categories_to_exclude(read, tmp_path):
    (tmp_path / "gone.txt").write_text("category\na0\nb3\n")
    shop = read(clubs(n_members=30), exclude_file=tmp_path / "gone.txt")
    assert [shop.categories[c] for c in shop.excluded] == ["a0", "b3"]
