import csv
import errno
import io
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from course_lib.errors import CourseError
from course_lib.files import csv_bytes, decode_text, write_all_whole, write_keeping_old


def test_formulas_become_text_and_numbers_stay_numbers():
    cells = ["=1+1", " @SUM(A1)", "+x", "-2+3", "\tx", "-2.5", -2.5, "007", 'a,"b"\nc', None]
    written = list(csv.reader(io.StringIO(csv_bytes(["h"], [cells]).decode(), newline="")))[1]
    assert written == [*(f"'{cell}" for cell in cells[:5]), "-2.5", "-2.5", "007", cells[8], ""]


@pytest.mark.parametrize("n_rows", [3, 300])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("word", ["café", "Größe", "°C", "£", "Muñoz", "чай", "会员"])
def test_unicode_is_recognised_from_one_word_among_many_digits(encoding, word, n_rows):
    text = f"id,{word}\n" + "".join(f"{n},{n / 7:.2f}\n" for n in range(n_rows))
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1252", "crème fraîche,café,pâté,bière,gâteau,légumes"),
        ("cp1252", "Gemüse,Käse,Brötchen,Süßwaren,Getränke,Öl"),
        ("cp1251", "сыр,яблоки,чай,молоко,хлеб,колбаса"),
        ("cp1250", "mięso,śledź,jabłka,masło,żółty ser,mąka"),
        ("euc_kr", "사과,커피,고기,우유,채소,생선"),
        ("gbk", "牛奶,面包,水果,蔬菜,饮料,大米"),
        ("cp932", "りんご,パン,お茶,牛乳,野菜,さかな"),
    ],
)
def test_a_log_in_an_older_encoding_is_decoded(encoding, items):
    rows = (f"{member},{item}\n" for member in range(20) for item in items.split(","))
    text = "member,item\n" + "".join(rows)
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "header",
    ["AÑO;CLASE", "Temp (°C),Dew point (°C)", "Datum;Größe", "Año,Categoría"],
)
def test_a_few_accents_above_many_digits_are_windows_1252(header):
    text = f"{header}\n" + "".join(f"{n},{n / 7:.2f}\n" for n in range(200))
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("opened_after", [0, 2, 3])
def test_a_file_that_is_open_elsewhere_is_named_and_nothing_changes(
    tmp_path, monkeypatch, opened_after
):
    before = {tmp_path / "report.html": b"old", tmp_path / "table.csv": b"old"}
    write_all_whole(before)
    renames = count()

    def replace(path, target, usual=Path.replace):
        if next(renames) >= opened_after and target.name == "table.csv":
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        return usual(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(CourseError, match=r"table\.csv is open .* close it"):
        write_all_whole(dict.fromkeys([tmp_path / "new.csv", *before], b"new"))
    with pytest.raises(CourseError, match=r"table\.csv is open"):
        write_keeping_old(tmp_path / "table.csv", b"new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_redirected_output_is_utf_8(course_command, tmp_path):
    result = course_command("grade", "样本σ", "--out", "x", cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert "样本σ does not exist" in result.stderr


def test_colabs_chardet_is_not_asked_about_utf8(monkeypatch):
    old = SimpleNamespace(__version__="5.2.0", detect=lambda *_: {"encoding": "cp1252"})
    monkeypatch.setitem(sys.modules, "chardet", old)
    assert decode_text("café".encode()) == decode_text("café".encode("cp1252")) == "café"
