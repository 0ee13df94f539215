"""Other people's bytes and markup as text: its charset, its runs, its paragraphs, its headline."""

import html
import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import charset_normalizer
from lxml import etree
from lxml.html import HTMLParser
from w3lib.encoding import html_to_unicode

from reporter.errors import SourceError
from reporter.language.characters import clipped, one_line, visible
from reporter.language.words import sentences
from reporter.records import Item

NAME_LENGTH = 100
_TITLE_LENGTH = 300
TEXT_LENGTH = 6000
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MARKUP_LENGTH = 200_000
_MOST_TAGS = 200_000

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_TAGGED = re.compile(r"</\w+>|<(?:br|img)\b", re.I)
_ESCAPED = re.compile(rf"{_TAGGED.pattern}|&#?\w{{2,8}};", re.I)
CAPTION = re.compile(r"(?<![a-z])caption(?![a-z])")
_UNREAD = {"head", "script", "style", "template", "noscript", "iframe", "svg", "video", "audio"}
_UNREAD |= {"select", "textarea", "button", "figcaption", "rt"}
_BLOCK = {"p", "div", "br", "hr", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "pre"}
_BLOCK |= {"figure", "blockquote", "section", "article", "main", "header", "footer", "nav", "aside"}
_BLOCK |= {"details", "summary", "center", "address", "form", "caption", *HEADINGS}
_HIDDEN = re.compile(r"display: ?none", re.I)
_BOLD = re.compile(r"font-weight: ?(?:bold|[6-9]00)", re.I)
_TITLE = re.compile(r"(?<![a-z])(?<!sub-)(?:title|tit|headline|heading)(?![a-z])|[a-z]Title")
_STRUCK = re.compile(r"text-decoration[\w-]{0,5}\s?:[^;]{0,40}line-through", re.I)
_LEGACY = ["cp1252", "gb18030", "big5", "cp932", "cp949", "cp1251"]
_LONGEST_SCRIPT = 22
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ"),
    "sub": str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
# A footnote's mark, and what is raised only for looks: 1st, 2e, Mme, a trade mark.
_FOOTNOTE = re.compile(r"\[.{1,20}]|\d+(?:, \d+)+")
_ORNAMENT = re.compile(r"[^\d+/−-]{2,}|[aeo]|\W|[ºª]|")

_LONGEST_HEADLINE = 240
_LEAST_BYTES = 20
_LINK = r"(?:https?://|www\.)[!-~]+|\b[a-z\d.-]{1,60}\.[a-z]{2,12}/[!-~]*…?"
# Mastodon opens a post that quotes another with "RE:" and that one's link.
_LINKS = re.compile(rf"(?:^RE)?[:：]? ?(?:{_LINK})")
_TAG = r"[#＃][^\W\d]\w*"
# Tags that stand before or after the sentences. One within a sentence is one of its words.
_LOOSE_TAGS = re.compile(
    rf"^(?:{_TAG}#? ?){{1,30}}$|^(?:{_TAG} ){{2,30}}"
    rf"|(?:(?<=[.!?。！？]) ?{_TAG}| {_TAG}(?= [#＃]))(?: {_TAG}){{0,30}}$"
)
_HASH = re.compile(r"(?<![A-Za-z\d])[#＃](?=[^\W\d])|(?<=[^\x00-\x7f])#")
_NUMBER = r"\d{1,4}(?:\.\d{1,3}){1,3}(?:[-+.]?[a-z][\w.-]*)?"
_VERSION = re.compile(
    rf"(?:release |version )?(?:v\.?{_NUMBER}(?!\w).*|{_NUMBER}(?: released| ?[(:].*| [-–—] .*)?)",
    re.I,
)
_ABOUT_RELEASES = re.compile(
    r"^(?:release notes|releases|tags|pypi recent updates) (?:from|for|of) "
    r"|[ :|–-]+(?:release notes|releases|changelog|tags)$",
    re.I,
)


class Stretch(NamedTuple):
    text: str
    line: int
    """The same for runs that a browser shows as one paragraph."""
    anchor: Any = None
    """The link that it is in."""
    heading: Any = None
    """The innermost element around it that is a heading, by its tag or its class."""
    bold: bool = False
    time: str = ""
    """The `datetime` of the element that it is in."""


class Document:
    """What a browser would show, as one list of runs, of which every element is a slice."""

    def __init__(
        self, root: Any, unread: re.Pattern[str] | None = None, *, cells: bool = False
    ) -> None:
        """Classes that match `unread` are left out. With `cells`, each cell is a line."""
        self.root, self._line = root, 0
        self.runs: list[Stretch] = []
        self.spans: dict[Any, tuple[int, int]] = {}
        """Where each element's runs start and end."""
        # For each open element: its style, its first run, if it is a line, if it holds cells.
        opened = [(Stretch("", 0), 0, False, False)]
        walk = etree.iterwalk(root, ("start", "end"))
        for event, element in walk:
            tag, given = element.tag, element.attrib
            if event == "end":
                own, start, apart, _ = opened.pop()
                self._line += apart
                if own is not opened[-1][0]:
                    self._close(element, start)
                self._add(element.tail, opened[-1][0])
            elif _is_unread(tag, given) or (unread and unread.search(given.get("class", ""))):
                opened.append((opened[-1][0], 0, tag in _BLOCK, False))
                walk.skip_subtree()
            else:
                around, _, _, in_row = opened[-1]
                is_cell = tag in ("td", "th") or (in_row and (tag == "time" or "class" in given))
                apart = tag in _BLOCK or (cells and is_cell)
                self._line += apart
                own = _styled(around, element)
                opened.append((own, len(self.runs), apart, cells and _is_row(element)))
                self._add(f" {element.text or ''}" if is_cell else element.text, own)
                if tag in ("a", "time") and not (element.text or "").strip():
                    self.runs.append(own._replace(line=self._line))  # It may have no words at all.

    def _close(self, element: Any, start: int) -> None:
        if element.tag in _SCRIPTS and (runs := self.runs[start:]):
            text = _joined(runs)
            if (written := scripted(element.tag, text)) != text:
                self.runs[start:] = [runs[0]._replace(text=written)]
                self.spans |= dict.fromkeys(element.iter(), (start, start + 1))
        self.spans[element] = start, len(self.runs)

    def _add(self, text: str | None, style: Stretch) -> None:
        if text and (text.strip() or (self.runs and self.runs[-1].line == self._line)):
            # Cut here, since each element around it reads it again.
            text = re.sub(r"[^\S\n]{2,}", " ", text)[: TEXT_LENGTH + 100]
            self.runs.append(Stretch(text, self._line, *style[2:]))


def decoded(body: bytes, content_type: str | None = None) -> str:
    """Labels are often wrong, so the reading that damages the fewest characters wins."""
    readings = (html_to_unicode(label, body) for label in (content_type, None, "charset=utf-8"))
    # Latin-1 loses a tie: it reads almost anything, and servers name it by default.
    _, text = min(readings, key=lambda read: (read[1].count("\ufffd"), read[0] == "cp1252"))
    if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    return str(charset_normalizer.from_bytes(body, cp_isolation=_LEGACY).best() or text)


def tree_of(markup: str) -> Any:
    """Raises SourceError rather than give a part of the document."""
    if markup.count("<") > _MOST_TAGS:
        raise SourceError(f"the page has more than {_MOST_TAGS:,} tags")
    # Tags that are never closed nest, and the parser stops at 256 levels unless told `huge_tree`.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.HTML(visible(markup).encode(), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise SourceError("its tags are nested more than 2,000 deep")
    return parser.makeelement("html") if root is None else root


def from_html(markup: str, *, again: bool = True) -> str:
    if "<" not in markup and "&" not in markup:
        return paragraphs(markup)
    lines = by_line(Document(tree_of(f"<body>{markup[:_MARKUP_LENGTH]}"), CAPTION).runs)
    own = [line for line in lines if not pointer_label(line)] or lines
    text = paragraphs("\n\n".join(map(_joined, own)))
    # Some feeds escape their markup twice.
    is_escaped = again and "<" not in markup and _ESCAPED.search(text)
    return from_html(html.unescape(markup), again=False) if is_escaped else text


def title_from_html(markup: str) -> str:
    """A tag that is never closed is the headline's subject, as in "The <dialog> element"."""
    return short_line(from_html(markup) if _TAGGED.search(markup) else html.unescape(markup))


def short_line(text: str) -> str:
    return one_line(text, _TITLE_LENGTH)


def paragraphs(text: str, limit: int = TEXT_LENGTH) -> str:
    """A blank line ends a paragraph; a single line end is only wrapping."""
    lines = (one_line(part, limit) for part in _BLANK_LINE.split(text) if part)
    return clipped("\n".join(filter(None, lines)), limit)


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


def by_line(runs: Iterable[Stretch]) -> list[list[Stretch]]:
    return [list(line) for _, line in groupby(runs, lambda run: run.line)]


def words(runs: Iterable[Stretch]) -> str:
    return one_line(" ".join(map(_joined, by_line(runs))), TEXT_LENGTH)


def pointer_label(line: list[Stretch]) -> str | None:
    """Of a line that only links to another story, its "Also read:" if any. None for other lines."""
    linked = words(run for run in line if run.anchor is not None)
    if not is_headline(linked):
        return None
    label, found, rest = words(line).partition(linked)
    is_bare = found and not rest.strip(" .。»→") and re.fullmatch(r"(?:.{0,25}[:：|>»→] ?)?", label)
    return label if is_bare else None


def is_headline(text: str) -> bool:
    """Long enough to say something, in a script with spaces or without."""
    return len(text.split()) >= 4 or len(text.encode()) - len(text) >= 16 or len(text) >= 30


def fragment(title: str) -> str:
    """For an entry with no address of its own."""
    return "#" + "-".join(re.findall(r"\w+", title.lower()))[:80]


def with_headline(item: Item) -> Item:
    if _VERSION.fullmatch(item.title):
        project = _ABOUT_RELEASES.sub("", item.source)
        if project.casefold() not in item.title.casefold():
            return item.but(title=short_line(f"{project} {item.title}"))
    if item.title:
        return item
    lines = (_LINKS.sub("", line).strip() for line in item.summary.splitlines())
    worded = (_HASH.sub("", _LOOSE_TAGS.sub("", line)).strip() for line in lines)
    text = "\n".join(line for line in worded if any(map(str.isalpha, line))) or item.summary
    opening = ""
    for sentence in sentences(text[: 4 * _LONGEST_HEADLINE]):
        opening = f"{opening} {sentence}".strip()
        # "Big news!" says nothing by itself.
        if len(opening.encode()) >= _LEAST_BYTES and not opening.endswith((":", "：")):
            break
    return item.but(
        title=one_line(re.sub(r"(?<!\.)[.。]$", "", opening), _LONGEST_HEADLINE), summary=text
    )


def _is_unread(tag: str, given: Mapping[str, str]) -> bool:
    return tag in _UNREAD or is_struck(tag, given) or bool(_HIDDEN.search(given.get("style", "")))


def _styled(around: Stretch, element: Any) -> Stretch:
    tag, get = element.tag, element.get
    is_named = around.heading is None and tag != "body" and _TITLE.search(get("class", ""))
    return Stretch(
        "",
        0,
        anchor=element if tag == "a" and get("href") else around.anchor,
        heading=element if tag in HEADINGS or tag == "summary" or is_named else around.heading,
        bold=around.bold or tag in ("b", "strong") or bool(_BOLD.search(get("style", ""))),
        time=get("datetime", around.time),
    )


def _is_row(element: Any) -> bool:
    """Styled pieces with no words between them are laid out as cells."""
    between = "".join([element.text or "", *(child.tail or "" for child in element)])
    return element.tag not in HEADINGS and not between.strip()


def _joined(runs: Iterable[Stretch]) -> str:
    return "".join(run.text for run in runs)
