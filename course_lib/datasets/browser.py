"""Fetch a data file from inside a web page, where the browser makes the request."""

import hashlib
import importlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from course_lib.errors import DataUnavailableError


def fetch_in_browser(name: str, sha256: str, addresses: Sequence[str]) -> Path:
    """A verified copy, which lasts for one run. The page remembers each download."""
    path = Path(tempfile.gettempdir(), sha256, Path(name).name)
    if path.exists():
        return path
    download = importlib.import_module("course_page").download
    for content in (download(address).to_bytes() for address in addresses):
        if hashlib.sha256(content).hexdigest() == sha256:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
            return path
    raise DataUnavailableError(f"Your browser could not fetch the data file {path.name}.")
