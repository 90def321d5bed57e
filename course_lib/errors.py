"""Errors whose message is one sentence for the user, shown without a traceback."""


class CourseError(Exception):
    """Something that the user can put right."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of the traceback.
        return [f"{type(self).__name__}: {self}"]


class FileInUseError(CourseError, PermissionError):
    """A file cannot be replaced, as on Windows while Excel has it open."""


class DataUnavailableError(CourseError):
    """A data file is neither on this computer nor within reach."""
