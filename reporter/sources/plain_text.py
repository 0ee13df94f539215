"""Other people's markup, as plain text of a bounded length with one paragraph a line."""

import html
import re
from collections.abc import Mapping

from lxml import etree

NAME_LENGTH = 100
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
_STRUCK = re.compile(r"text-decoration[\w-]{0,5}\s?:[^;]{0,40}line-through", re.I)
_LONGEST_SCRIPT = 22
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ"),
    "sub": str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
# A footnote's mark, and what is raised only for looks: 1st, 2e, Mme, a trade mark.
_FOOTNOTE = re.compile(r"\[.{1,20}]|\d+(?:, \d+)+")
_ORNAMENT = re.compile(r"[^\d+/−-]{2,}|[aeo]|\W|[ºª]|")


def is_struck(tag: str, attributes: Mapping[str, str]) -> bool:
    """The author has taken these words back."""
    return tag in ("del", "s", "strike") or bool(_STRUCK.search(attributes.get("style", "")))


def scripted(tag: str, text: str) -> str:
    """The text of a `sup` or `sub`, so written that 10 to the 26th does not become 1026."""
    core = text.strip()
    if len(core) > _LONGEST_SCRIPT:  # Small print, or a tag that was never closed.
        return text
    if _FOOTNOTE.fullmatch(core):
        return ""
    if all(ord(character) in _SCRIPTS[tag] for character in core):
        return text.translate(_SCRIPTS[tag])
    if tag == "sub" or _ORNAMENT.fullmatch(core):
        return text
    return text.replace(core, f"^{core}" if re.fullmatch(r"[\w.]+", core) else f"^({core})")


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
        # For each open element: where its text starts, and whether it is left out.
        self.open: list[tuple[int, bool]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        unread = tag in _UNREAD or is_struck(tag, attributes)
        self.unread += unread
        self._edge(tag)
        self.open.append((len(self.pieces), unread))

    def end(self, tag: str) -> None:
        first, unread = self.open.pop()
        self.unread -= unread
        if tag in _SCRIPTS:
            self.pieces[first:] = [scripted(tag, "".join(self.pieces[first:]))]
        self._edge(tag)

    def data(self, text: str) -> None:
        if not self.unread:
            self.pieces.append(text)

    def close(self) -> str:
        return "".join(self.pieces)

    def _edge(self, tag: str) -> None:
        if tag in _BLOCK:
            self.pieces.append("\n\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
