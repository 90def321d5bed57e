import struct
import zipfile
import zlib

import pytest

from course_lib.curriculum import load_course
from course_lib.grading.classroom.lms.names import Origin
from course_lib.grading.classroom.roster import read_roster


def only_submission(folder, name, extra=b"", earlier=()):
    """Read a zip that holds the bytes `name`, with no flag to say how they are encoded."""
    path, info = folder / "class.zip", zipfile.ZipInfo("X" * len(name))
    info.extra = extra
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(info, "code")
    path.write_bytes(path.read_bytes().replace(b"X" * len(name), name))
    roster = read_roster(path, load_course(), folder / "out", dict.fromkeys(earlier, Origin()))
    (submission,) = roster.submissions
    assert submission.entries[0].read() == b"code"
    return submission


@pytest.mark.parametrize(
    ("student", "encoding", "is_listed"),
    [
        ("样例", "gbk", True),
        ("样誠例", "gbk", True),  # One of its bytes is a backslash.
        ("Müller Sample", "cp437", True),
        ("样例", "utf-8", False),
    ],
)
def test_a_name_is_decoded_and_a_guess_is_listed(tmp_path, student, encoding, is_listed):
    submission = only_submission(tmp_path, f"{student}/work.py".encode(encoding))
    assert (submission.student, bool(submission.doubt)) == (student, is_listed)


@pytest.mark.parametrize(("student", "encoding"), [("見本", "cp932"), ("Образец", "cp866")])
def test_a_name_in_another_encoding_is_listed(tmp_path, student, encoding):
    assert only_submission(tmp_path, f"{student}/work.py".encode(encoding)).doubt


def test_a_guess_at_a_files_name_lists_nobody(tmp_path):
    submission = only_submission(tmp_path, "sample/作业.py".encode("gbk"))
    assert (str(submission.entries[0].path), submission.doubt) == ("作业.py", "")


def test_info_zips_field_gives_the_name(tmp_path):
    name = "見本/work.py"
    field = struct.pack("<BL", 1, zlib.crc32(name.encode("cp932"))) + name.encode()
    extra = struct.pack("<HH", 0x7075, len(field)) + field
    submission = only_submission(tmp_path, name.encode("cp932"), extra)
    assert (submission.student, submission.doubt) == ("見本", "")


def test_a_student_keeps_the_garbled_name_of_an_earlier_release(tmp_path):
    garbled = "样例".encode("gbk").decode("cp437")
    submission = only_submission(tmp_path, "样例/work.py".encode("gbk"), earlier=[garbled])
    assert submission.student == garbled
