"""One reader for tables as people really save them."""

from course_lib.reports.tables.kinds import Kind, is_fixed
from course_lib.reports.tables.roles import Role, Roles, chosen_columns, is_none
from course_lib.reports.tables.table import Reading, Table, read_table
from course_lib.reports.tables.vocabulary import find_by_name

__all__ = [
    "Kind",
    "Reading",
    "Role",
    "Roles",
    "Table",
    "chosen_columns",
    "find_by_name",
    "is_fixed",
    "is_none",
    "read_table",
]
