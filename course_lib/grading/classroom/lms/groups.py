"""Read Canvas's export of a group set.

Canvas downloads a group's work once, under the group's name and the id of any one member.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from course_lib.errors import CourseError
from course_lib.grading.classroom.lms.gradebook import Gradebook, Student
from course_lib.grading.classroom.lms.names import Origin, as_canvas_file_name
from course_lib.grading.classroom.spreadsheets import number_in, read_cells

_ID, _GROUP, _GROUP_ID = "canvas_user_id", "group_name", "canvas_group_id"


class Member(TypedDict):
    """`group` is empty for a student in no group. Two groups may share a name, but not a `key`."""

    id: str
    name: str
    group: str
    key: str


def read_groups(path: Path) -> list[Member]:
    cells = read_cells(path, _find_header)
    if cells is None:
        raise CourseError(
            f"{path} is not Canvas's export of groups: it needs the columns {_ID} and {_GROUP}."
        )
    header = _column_names(cells.lines[0])
    members: dict[str, Member] = {}
    for number, line in enumerate(cells.lines[1:], start=cells.top + 1):
        row = dict(zip(header, map(str.strip, line), strict=True))
        user = number_in(row[_ID])
        if user is None or not user.is_integer():
            if row[_GROUP] or row[_ID]:
                raise CourseError(f"{path}, row {number}: {row[_ID]!r} is not a {_ID}.")
            continue
        # Canvas translates the header of the first column, which has the names.
        name, group = row.get("name", line[0].strip()), row[_GROUP]
        key = group and f"{group} {number_in(row.get(_GROUP_ID, ''))}"
        member = Member(id=str(int(user)), name=name, group=group, key=key)
        if members.setdefault(member["id"], member)["key"] != key:
            raise CourseError(f"{path}, row {number}: {name} is in two groups.")
    if not any(member["group"] for member in members.values()):
        raise CourseError(f"{path} puts no student in a group.")
    return list(members.values())


def _column_names(line: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in line]


def _find_header(lines: list[list[str]]) -> int | None:
    found = (i for i, line in enumerate(lines) if {_ID, _GROUP} <= set(_column_names(line)))
    return next(found, None)


def named_group(origin: Origin, members: Sequence[Member]) -> str:
    """The key of the group after which Canvas named this work. Empty if it is no group's."""
    name = as_canvas_file_name(origin.name)
    own = (member for member in members if member["id"] == origin.id)
    return next((m["key"] for m in own if as_canvas_file_name(m["group"]) == name), "")


def class_list(members: Sequence[Member]) -> Gradebook:
    """The students, for a run that has no gradebook."""
    students = [
        Student(line, member["id"], member["name"], [member["name"]], "", [])
        for line, member in enumerate(members)
    ]
    return Gradebook("Canvas", [[""]], ",", 0, students, [])
