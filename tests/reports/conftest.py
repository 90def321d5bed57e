import re

import pytest
from pandas.core.strings.accessor import StringMethods


@pytest.fixture(autouse=True)
def patterns_suit_colabs_pandas(monkeypatch):
    """pandas 2.2 turns a|b into ^a|b$, so alternatives must stand inside a group."""

    def guarded(method):
        def match(self, pattern, *args, **kwargs):
            rest = re.sub(r"\\.|\[(?:\\.|[^\]])*\]", "", pattern)
            while "(" in rest:
                rest = re.sub(r"\([^()]*\)", "", rest)
            assert "|" not in rest, f"Write {pattern!r} inside (?:...)."
            return method(self, pattern, *args, **kwargs)

        return match

    for name in ("match", "fullmatch"):
        monkeypatch.setattr(StringMethods, name, guarded(getattr(StringMethods, name)))
