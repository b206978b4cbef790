import os
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.manual.pages import PAGES, ROOT, spans, tokens


def links(page):
    """Each relative link or image, as a path from the root and an anchor."""
    for span in spans(page):
        url = urlsplit(span.attrs.get("href") or span.attrs.get("src") or "other:")
        if not url.scheme:
            path = Path(page).parent / unquote(url.path) if url.path else page
            yield os.path.normpath(path), unquote(url.fragment)


def anchors(page):
    """As GitHub makes them: lower case, no punctuation, hyphens for spaces, and a number for a repeat."""
    seen = Counter()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            text = "".join(span.content for span in heading.children)
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def leads_somewhere(path, anchor):
    if anchor:
        return path in PAGES and anchor in anchors(path)
    return not path.startswith(("..", "/")) and (ROOT / path).exists()


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_a_missing_file_or_heading_is_noticed():
    assert ("docs/images/play.png", "") in links("README.md")
    assert ("docs/api.md", "sending-a-request-again") in links("docs/tutorial.md")
    assert not leads_somewhere("docs/apis.md", "")
    assert not leads_somewhere("docs/api.md", "sending-a-request")


def test_every_page_of_the_manual_is_in_an_index():
    listed = {
        path for index in ("README.md", "docs/README.md", "docs/rules/README.md") for path, _ in links(index)
    }
    assert {page for page in PAGES if page.startswith("docs/")} - listed == set()
