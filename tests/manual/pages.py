"""The project's Markdown files, as a CommonMark parser reads them."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    str(path.relative_to(ROOT)) for pattern in ("*.md", "[a-z]*/**/*.md") for path in ROOT.glob(pattern)
)


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text("utf-8"))


def spans(page):
    """The inline tokens: links, images, code and text."""
    return [child for token in tokens(page) for child in token.children or []]


def fences(page):
    """Each code block, as its language and its text."""
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def blocks(page, language):
    return [text for info, text in fences(page) if info == language]
