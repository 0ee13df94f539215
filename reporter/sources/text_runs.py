"""An HTML document as one list of runs of text, of which every element is a slice."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from reporter.errors import SourceError
from reporter.sources.plain_text import TEXT_LENGTH, is_struck, one_line, scripted

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MOST_TAGS = 200_000
_UNREAD = {"head", "script", "style", "template", "noscript", "iframe", "svg", "video", "audio"}
_UNREAD |= {"select", "textarea", "figcaption", "rt"}
_INLINE = {"a", "span", "b", "strong", "i", "em", "u", "font", "code", "small", "mark", "abbr"}
_INLINE |= {"sup", "sub", "time", "img", "wbr", "q", "cite", "kbd", "ins", "ruby", "tg-emoji"}
_HIDDEN = re.compile(r"display: ?none", re.I)
_BOLD = re.compile(r"font-weight: ?(?:bold|[6-9]00)", re.I)
_TITLE = re.compile(r"(?<![a-z])(?<!sub-)(?:title|tit|headline|heading)(?![a-z])|[a-z]Title")


class Run(NamedTuple):
    text: str
    line: int
    """The same for runs that a browser shows as one paragraph or cell."""
    anchor: Any = None
    """The link that it is in."""
    heading: Any = None
    """The innermost element around it that is a heading, by its tag or its class."""
    bold: bool = False
    time: str = ""
    """The `datetime` of the element that it is in."""


class Document:
    def __init__(self, markup: str, unread: re.Pattern[str] | None = None) -> None:
        """Elements with a class that matches `unread` have no runs, like hidden ones."""
        if markup.count("<") > _MOST_TAGS:
            raise SourceError(f"the page has more than {_MOST_TAGS:,} tags")
        parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        root = etree.HTML(markup.encode(errors="replace"), parser)
        self.root: Any = etree.Element("html") if root is None else root
        self.runs: list[Run] = []
        self.spans: dict[Any, tuple[int, int]] = {}
        """Where each element's runs start and end."""
        self._unread, self._line = unread, 0
        self._walk(self.root, Run("", 0), apart=True)

    def _walk(self, element: Any, around: Run, *, apart: bool) -> None:
        """The parser bounds the depth."""
        tag, classes, style = element.tag, element.get("class", ""), element.get("style", "")
        hidden = _HIDDEN.search(style) or is_struck(tag, element.attrib)
        if tag in _UNREAD or hidden or (self._unread and self._unread.search(classes)):
            return
        is_heading = tag in (*HEADINGS, "summary") or (
            _TITLE.search(classes) and around.heading is None
        )
        own = around._replace(
            anchor=element if tag == "a" and element.get("href") else around.anchor,
            heading=element if is_heading and tag != "body" else around.heading,
            bold=around.bold or tag in ("b", "strong") or bool(_BOLD.search(style)),
            time=element.get("datetime", around.time),
        )
        start = len(self.runs)
        self._line += apart
        text = element.text or ""
        self._add(scripted(tag, text) if tag in ("sup", "sub") else text, own)
        if tag in ("a", "time") and not text.strip():
            self.runs.append(own._replace(line=self._line))  # It may have no words at all.
        # Styled pieces with no words between them are laid out as cells.
        cells = not "".join([text, *(child.tail or "" for child in element)]).strip()
        for child in element:
            is_cell = cells and tag not in HEADINGS and (child.get("class") or child.tag == "time")
            self._walk(child, own, apart=bool(is_cell) or child.tag not in _INLINE)
            self._add(child.tail or "", own)
        self._line += apart
        self.spans[element] = start, len(self.runs)

    def _add(self, text: str, around: Run) -> None:
        if text.strip() or (text and self.runs and self.runs[-1].line == self._line):
            # Cut here, since each element around it reads it again.
            text = re.sub(r"\s+", " ", text)[: TEXT_LENGTH + 100]
            self.runs.append(around._replace(text=text, line=self._line))


def by_line(runs: Iterable[Run]) -> list[list[Run]]:
    return [list(line) for _, line in groupby(runs, lambda run: run.line)]


def words(runs: Iterable[Run]) -> str:
    lines = ("".join(run.text for run in line) for line in by_line(runs))
    return one_line(" ".join(lines), TEXT_LENGTH)


def is_headline(text: str) -> bool:
    """Long enough to say something, in a script with spaces or without."""
    return len(text.split()) >= 4 or len(text.encode()) - len(text) >= 16 or len(text) >= 30


def fragment(title: str) -> str:
    """For an entry with no address of its own."""
    return "#" + "-".join(re.findall(r"\w+", title.lower()))[:80]
