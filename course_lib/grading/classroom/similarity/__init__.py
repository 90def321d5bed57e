"""Finds work that a person should look at: copies, and answers handed to a library.

Nothing here runs a student's code, or changes a mark.
"""

from course_lib.grading.classroom.similarity.signatures import Finding, findings, signature

__all__ = ["Finding", "findings", "signature"]
