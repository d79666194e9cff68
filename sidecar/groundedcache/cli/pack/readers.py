"""A reader turns a file's bytes into the Markdown or plain text that a prefix or a corpus is made of."""

import io
import logging
import re
import unicodedata
from collections.abc import Callable

from groundedcache.bundle.config_maps import PAGE_ENDINGS
from groundedcache.cli.pack.restructured import to_html
from groundedcache.text.web_page import page_text

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_LEADER = re.compile(r" ?(?:\. ?){5,}+")
"""This is the row of dots in a table of contents, each of which would be a token."""
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
"""Typeset as "ﬁle", a word would match no question."""


class UnreadableError(Exception):
    """The message follows the file's name, and says what to do."""


def plain(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"line {line} is not UTF-8: save it as UTF-8") from error
    if "\0" in text:
        raise UnreadableError("it is not text: save it as UTF-8")
    return re.sub(r"\r\n?", "\n", text)


def _pdf(data: bytes) -> str:
    try:
        import pypdf
    except ImportError as error:
        raise UnreadableError("reading PDF needs an extra: pip install 'groundedcache[pdf]'") from error
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It remarks on each font that it works around.
    try:
        pages = [page.extract_text().strip() for page in pypdf.PdfReader(io.BytesIO(data)).pages]
    except pypdf.errors.FileNotDecryptedError as error:
        raise UnreadableError("it has a password: save it without one") from error
    except Exception as error:  # A damaged file can raise anything.
        raise UnreadableError(f"it cannot be read as PDF: {error}") from error
    text = _NOT_TEXT.sub("", "\n\n".join(filter(None, pages))).replace("\r", "")
    return _LEADER.sub(" ... ", text).translate(_LIGATURES) + "\n"


READERS: dict[str, Callable[[bytes], str]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".txt", ".text"), plain),
    **dict.fromkeys((".rst", ".rest", ".rst.txt"), lambda data: page_text(to_html(plain(data)))),
    **dict.fromkeys(PAGE_ENDINGS, lambda data: page_text(plain(data))),
    ".pdf": _pdf,
}


def reader_of(name: str) -> Callable[[bytes], str] | None:
    endings = [ending for ending in READERS if name.lower().endswith(ending)]
    return READERS[max(endings, key=len)] if endings else None
