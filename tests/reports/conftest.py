import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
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


@pytest.fixture
def read_report():
    """From a report's HTML: its `finding`, and counts of its words.

    `open_words` leaves out tables, figures and folded parts. `all_words` leaves out only tables and
    the labels inside charts.
    """

    def read(html):
        page = BeautifulSoup(html, "html.parser").main

        def words_without(selector):
            for part in page.select(selector):
                part.extract()
            return len(page.get_text(" ").split())

        finding = page.select_one(".finding").get_text()
        all_words = words_without("table, svg, [role=img], style")
        open_words = words_without("figure, details")
        return SimpleNamespace(finding=finding, open_words=open_words, all_words=all_words)

    return read
