import pytest

from course_lib.curriculum import load_course
from course_lib.errors import CourseError
from course_lib.grading.classroom.lms.matching import Person
from course_lib.grading.classroom.overrides import Names, Override, blank_overrides, read_overrides

LABELS = ["sämple_11", "样本_12", "twin_13", "twin_14", "007", "=x"]
HEADER = "student,function,points,comment,extension\n"


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "overrides.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        names = Names([Person(label, label) for label in LABELS])
        return read_overrides(path, names, load_course().select(["estimate_gaussian", "f1_score"]))

    return run


def test_the_file_as_it_is_made_says_nothing(read):
    assert read(blank_overrides([*LABELS, "has left"])) == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("delimiter", "points"), [(",", "1.5"), (",", '"1,5"'), (";", "1,5"), ("\t", "1,5")]
)
def test_it_reads_as_excel_saves_it(read, encoding, delimiter, points):
    text = (
        f'Student|Function|Points|Comment|Extension\r\nsämple_11|estimate_gaussian|{points}|"Schön, aber; kürzer"|\r\n'
        "样本_12||||Yes\r\n7||0||\r\n'=x||3||\r\n||||\r\n"
    )
    assert read(text.replace("|", delimiter).encode(encoding, errors="replace")) == {
        "sämple_11": Override(
            {"estimate_gaussian": 1.5}, {"estimate_gaussian": "Schön, aber; kürzer"}
        ),
        "样本_12": Override(has_extension=True),
        "007": Override({"": 0}),
        "=x": Override({"": 3}),
    }


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("sample_11,,1", "row 2: No student.*did you mean sämple_11"),
        (",,1", "No student"),
        ("twin,,1", "fits twin_13 and twin_14"),
        ("007,f2_score,1", "not graded here"),
        ("007,f1_score,2", "from 0 to 1"),
        *((f"007,,{points}", "from 0 to 3") for points in ("-1", "nan", "50%", "1e999")),
        ("007,,1,5", "write 1.5"),
        ("007,,1\n007,,2", "row 3: An earlier row"),
        ("007,,,,3 May", "yes or empty"),
        ("007,,,a,,b", "outside the columns"),
        ("007,2", "'2' is not graded here"),
        ("007,,1,Good, yes,", "more cells than the header"),
        ("007,,,,no\n007,,,,yes", "row 3: An earlier row"),
    ],
)
def test_a_slip_is_explained(read, rows, cause):
    with pytest.raises(CourseError, match=cause):
        read(HEADER + rows)


FULL_HEADER = HEADER.replace("\n", ",private note\n")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        '007,,1,"Good,,\ntwin_13,,2,See me,,secret\n',
        '007,,1,"Good,,\ntwin_13,,2,"See me",,secret\n',
        '007,,1,"Good\ntwin_13,f1_score,1,See me,yes,secret"\n',
        '007,,1,"Good\nmisspelt,f1_score,1,secret"\n',
        '007,,1,Good,,"secret\ntwin_13,,2"\n',
        '007,,1,"Good,,secret"\n',
        '007,,1,"Good,yes,secret"\n',
    ],
)
def test_a_stray_quote_is_refused_at_its_row(read, rows, delimiter):
    with pytest.raises(CourseError, match="row 3: "):
        read(f"{FULL_HEADER}twin_14,,,,,\n{rows}".replace(",", delimiter))


@pytest.mark.parametrize(
    "text",
    [
        FULL_HEADER.replace("\n", ";;;\n") + "007,,,,,;;2;Gut\n",
        FULL_HEADER + "007,,,,,;2\n",
        FULL_HEADER + '"007,,2,""Gut, danke"",,"\n',
        FULL_HEADER + "007;;2;Gut\n",
        FULL_HEADER + "twin_13 2\n",
        FULL_HEADER.replace(",", "\t") + "twin,,2\n",
    ],
)
def test_a_row_in_one_cell_is_refused(read, text):
    with pytest.raises(CourseError, match=r"row 2: .*several cells in one"):
        read(text)


@pytest.mark.parametrize("row", ["007,,1\n", "007,,1,\n", "007\t\t1"])
def test_a_row_added_in_another_encoding_is_refused(read, row):
    with pytest.raises(CourseError, match="another encoding"):
        read(blank_overrides(LABELS) + row.encode())


def test_the_file_as_it_is_made_can_be_filled_in(read):
    blank = blank_overrides([*LABELS, "Sample, Gone_9"])
    assert blank.startswith("\ufeffstudent\tfunction\t".encode("utf-16-le"))
    text = blank.decode("utf-16").replace(
        "样本_12\t\t\t", '样本_12\t\t1,5\t"好, but\nshort; ""ok"""'
    )
    assert read(text.encode("utf-16")) == {
        "样本_12": Override({"": 1.5}, {"": '好, but\nshort; "ok"'})
    }


def test_rows_count_once_each_wherever_sorting_puts_the_header(read):
    row = "007,,1,Good,\n"
    assert read(f"sep=,\n{row}{HEADER}") == {"007": Override({"": 1}, {"": "Good"})}
    assert read(HEADER + row + row) == read(HEADER + row)
