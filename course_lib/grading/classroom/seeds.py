"""Seeds for the generated inputs. The generators are public, so an answer could try short seeds."""

import hashlib
import secrets

from filelock import FileLock
from platformdirs import user_data_path

from course_lib.files import write_whole

_BITS = 64
_CHECK = 999_999_937
"""Our own seeds are multiples of this, which tells them from a number that a person made up."""


def new_seed(typed: int | None) -> int:
    """A seed that cannot be guessed. The same `typed` number gives the same one on this account."""
    if typed is None:
        return _marked(secrets.token_bytes(_BITS // 8))
    if typed % _CHECK == 0 and (typed // _CHECK).bit_length() == _BITS + 1:
        return typed
    return _marked(hashlib.blake2b(b"%d" % typed, digest_size=_BITS // 8, key=_secret()).digest())


def is_short(seed: int) -> bool:
    """Earlier releases used a typed number as it was."""
    return seed < 2**32


def _marked(random: bytes) -> int:
    return (1 << _BITS | int.from_bytes(random)) * _CHECK


def _secret() -> bytes:
    folder = user_data_path("course-lib") / "private"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "seed-secret"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_whole(path, secrets.token_bytes(32))
    return path.read_bytes()
