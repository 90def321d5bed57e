"""The names that Canvas and Moodle give to downloaded files, and expect of uploaded feedback."""

import html
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Lms = Literal["Canvas", "Moodle", ""]

# Moodle's default group has no id.
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS_FILE = r"_(?:(?P<attachment>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)"
# Canvas keeps combining marks and joiners in a name, which \w does not match.
_CANVAS_NAME = re.compile(r"[\w'\x80-\U0010ffff-]*")
_CANVAS_IDS = re.compile(rf"(?=(?P<late>_(?i:late))?_(?P<id>[0-9]+){_CANVAS_FILE}$)")
_CANVAS_ANONYMOUS = re.compile(rf"(?P<late>(?i:late)_)?anon_(?P<id>[^_]+){_CANVAS_FILE}")
_ANONYMOUS = "anon"


@dataclass(frozen=True)
class Origin:
    """What a download's file name says about the work. On Moodle, `id` may be a group's."""

    lms: Lms = ""
    name: str = ""
    id: str = ""
    attachment: str = ""
    late: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.id else self.name


def from_moodle(name: str) -> tuple[Origin, str | None] | None:
    """The origin of a file or folder, and the file's own name if it has one."""
    match = _MOODLE.fullmatch(name)
    return (Origin("Moodle", match["name"], match["id"] or ""), match["file"]) if match else None


def from_canvas(name: str, ids: Collection[str] = ()) -> tuple[Origin, str | None] | None:
    """Likewise. A name such as team_1 ends in a number too, so the known `ids` are preferred."""
    if match := _CANVAS_ANONYMOUS.fullmatch(name):
        return Origin("Canvas", _ANONYMOUS, match["id"], late=bool(match["late"])), match["file"]
    matches = [m for m in _CANVAS_IDS.finditer(name) if _CANVAS_NAME.fullmatch(name[: m.start()])]
    if not matches:
        return None
    match = next((each for each in matches if each["id"] in ids), matches[0])
    owner, late = name[: match.start()], bool(match["late"])
    return Origin("Canvas", owner, match["id"], match["attachment"] or "", late), match["file"]


def feedback_path(origin: Origin) -> str | None:
    """Where a page must be in a zip for the bulk upload to deliver it. None if it cannot."""
    # Both find the ids by splitting at underscores, so the name must add no field.
    name = "-".join(words(origin.name))[:50]
    if origin.lms == "Moodle" and origin.id:
        return f"{name}_{origin.id}_assignsubmission_file/feedback.html"
    if origin.lms == "Canvas" and origin.attachment:
        return f"for-{name}_{origin.id}_{origin.attachment}_feedback.html"
    return None


def as_moodle_file_name(name: str) -> str:
    """A name without whatever Moodle, or unzipping on Windows, takes out of a file name.

    >>> as_moodle_file_name("R&D_team: A/B") == as_moodle_file_name("Ramp;D team AB")
    True
    """
    text = unicodedata.normalize("NFC", html.unescape(re.sub(r"</?[a-z][^>]*>", "", name)))
    text = re.sub(r"""(amp|lt|gt|quot);|[&<>"`|':\\/]""", "", text)
    return " ".join(re.sub(r"[_?*]", " ", text).split())


def as_canvas_file_name(name: str) -> str:
    """A name without its case, spaces and punctuation, which Canvas takes out of a file name."""
    return "".join(words(name))


def words(name: str) -> list[str]:
    """The words of a name in any script, without case, joiners or apostrophes."""
    text = unicodedata.normalize("NFKC", name).casefold()
    kept = (c for c in text if unicodedata.category(c) != "Cf" and c not in "'\u2019")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in kept).split()


def plain(name: str) -> str:
    """A name without the case, punctuation and word order in which systems differ."""
    return " ".join(sorted(words(name)))
