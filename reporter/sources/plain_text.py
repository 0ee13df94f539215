"""Other people's markup, as plain text of a bounded length with one paragraph a line."""

import html
import re

from lxml import etree

TITLE_LENGTH = 300
TEXT_LENGTH = 4000
_MARKUP_LENGTH = 200_000

# Controls, lone surrogates, and the marks that hide text or turn it round.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_TAGGED = re.compile(r"</\w+>|<(?:br|img)\b", re.I)
_UNREAD = {"script", "style", "template", "noscript", "iframe", "svg", "video", "audio"}
_UNREAD |= {"figcaption", "button", "rt"}
_BLOCK = {"p", "div", "br", "hr", "ul", "ol", "li", "dt", "dd", "table", "tr", "pre", "figure"}
_BLOCK |= {"blockquote", "section", "h1", "h2", "h3", "h4", "h5", "h6"}


def one_line(text: str, limit: int = TITLE_LENGTH) -> str:
    return _capped(" ".join(_INVISIBLE.sub("", text).split()), limit)


def paragraphs(text: str, limit: int = TEXT_LENGTH) -> str:
    """A blank line ends a paragraph; a single line end is only wrapping."""
    lines = (one_line(part, limit) for part in _BLANK_LINE.split(text) if part)
    return _capped("\n".join(filter(None, lines)), limit)


def from_html(markup: str) -> str:
    if "<" not in markup and "&" not in markup:
        return paragraphs(markup)
    parser = etree.HTMLParser(target=_Words())
    parser.feed(f"<body>{_INVISIBLE.sub('', markup[:_MARKUP_LENGTH])}")
    return paragraphs(parser.close())


def title_from_html(markup: str) -> str:
    """A tag that is never closed is the headline's subject, as in "The <dialog> element"."""
    return one_line(from_html(markup) if _TAGGED.search(markup) else html.unescape(markup))


def _capped(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    kept = text[: limit - 1]
    # Half a word or figure would say something that the source did not.
    return (re.sub(r"[!-~]{1,40}\Z", "", kept).rstrip() or kept) + "…"


class _Words:
    """A parser target that keeps what a browser would show as running text."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.unread = 0

    def start(self, tag: str, attributes: object) -> None:
        self._edge(tag, +1)

    def end(self, tag: str) -> None:
        self._edge(tag, -1)

    def data(self, text: str) -> None:
        if not self.unread:
            self.pieces.append(text)

    def close(self) -> str:
        return "".join(self.pieces)

    def _edge(self, tag: str, depth: int) -> None:
        if tag in _UNREAD:
            self.unread += depth
        elif tag in _BLOCK:
            self.pieces.append("\n\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
