"""An HTML page becomes the Markdown that a reader came for, without scripts, styles or navigation.

Import it only when there is a page to read, since its libraries take memory that a sidecar otherwise never needs.
"""

import re
import warnings
from itertools import islice
from typing import Any

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter

_UNREAD = {"script", "style", "noscript", "template", "nav", "svg", "iframe", "object", "select", "textarea", "title"}
_UNREAD_ROLES = {"navigation", "search", "banner", "contentinfo"}
_PERMALINKS = {"", "¶", "#", "§", "🔗", "\u200b"}
_KEEP_MARK = re.compile(r"<!--\s*+(/?groundedcache:keep)\s*+-->")
_TITLES, _INDENTED = ("h1", "h2"), ("blockquote", "li", "dd")
_FRAME_DEPTH, _MOST_INDENTS, _WIDEST_CELL, _LONGEST_NUMBERED = 6, 10, 24, 1000

warnings.filterwarnings("ignore", category=UnusualUsageWarning)  # Such as XHTML, which reads well enough as HTML.


class _Markdown(MarkdownConverter):
    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only an address that works away from the page is worth its tokens."""
        address = str(el.get("href", ""))
        if address.startswith("#") and text.strip() in _PERMALINKS:
            return ""
        is_wanted = address.startswith(("http://", "https://")) and "_noformat" not in parent_tags
        return f"[{text.strip()}]({address})" if is_wanted and text.strip() not in ("", address) else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(el.get("alt", ""))

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Code goes in a fence that no line of the code can close."""
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`{3,}", text))])
        code = text.strip("\n").rstrip()
        return f"\n\n{fence}\n{code}\n{fence}\n\n" if code else ""

    def process_text(self, el: Any, parent_tags: set[str] | None = None) -> str:
        """The lines of a page's source are not a reader's: one that began with "#" or "-" would become markup."""
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        return text if "pre" in (parent_tags or ()) else text.replace("\n", " ")


def _is_frame(tag: Tag) -> bool:
    """A frame is the site's header or footer, as against an article's. One that holds the page's title stays."""
    if tag.name not in ("header", "footer"):
        return False
    around = {parent.name for parent in islice(tag.parents, _FRAME_DEPTH)}
    return "body" in around and around.isdisjoint(("main", "article", "section", *_INDENTED)) and not tag.find(_TITLES)


def _simplify(tags: list[Tag]) -> None:
    """It flattens what would be many times longer as Markdown, or take minutes to write. No word is lost."""
    indents: dict[int, int] = {}
    for tag in tags:
        indents[id(tag)] = indents.get(id(tag.parent), 0) + (tag.name in _INDENTED)
        if tag.name in _INDENTED and indents[id(tag)] > _MOST_INDENTS:
            tag.name = "div"
        elif tag.name == "ol" and len(tag.contents) > _LONGEST_NUMBERED:
            tag.name = "ul"
        elif (span := str(tag.get("colspan", ""))[:9]).isdecimal():
            tag["colspan"] = str(min(int(span), _WIDEST_CELL))


def page_text(html: str) -> str:
    page = BeautifulSoup(_KEEP_MARK.sub(r"&lt;!-- \1 --&gt;", html), "lxml")
    title = " ".join(page.title.get_text().split()) if page.title else ""
    tags = page.find_all(True)
    mains = [tag for tag in tags if tag.name == "main" or tag.get("role") == "main"]
    for tag in tags:
        if tag.name in _UNREAD or tag.get("role") in _UNREAD_ROLES or _is_frame(tag):
            tag.clear()
    _simplify(tags)
    body = mains[0] if len(mains) == 1 and mains[0].get_text().strip() else page
    markdown = _Markdown(
        heading_style="atx", bullets="-", escape_asterisks=False, escape_underscores=False, table_infer_header=True
    )
    try:
        text = markdown.convert_soup(body)
    except RecursionError:  # Hundreds of tags that were never closed. The words are kept, without their structure.
        text = "\n".join(body.stripped_strings)
    text = "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n")).strip()
    if text and title and not body.find(_TITLES):
        text = f"# {title}\n\n{text}"
    return text + "\n" if text else ""
