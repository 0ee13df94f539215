"""One newsletter as items: each story of a digest, or an essay as a whole."""

import html
import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import getaddresses, parseaddr
from itertools import compress, groupby, pairwise, takewhile
from typing import Any, NamedTuple

from reporter.records import Item
from reporter.sources.dates import moment
from reporter.sources.headlines import with_headline
from reporter.sources.mail_links import URL, Links
from reporter.sources.plain_text import (
    NAME_LENGTH,
    Document,
    Run,
    by_line,
    decoded,
    fragment,
    is_headline,
    one_line,
    paragraphs,
    tree_of,
    words,
)
from reporter.sources.urls import tidy

_LEAST_STORIES = 3
_LONGEST_BLURB = 900
_LEAVING = re.compile(
    r"unsubscribe|opt[ -]out|(?:manage|update|change) (?:your )?(?:e-?mail |subscription )?"
    r"(?:pref|subscri|settings|profile)|退订|取消订阅|取消訂閱|配信停止|abbestellen|abmelden"
    r"|désabonner|désinscri|darse de baja|wypisz",
    re.I,
)
_WEB_VERSION = re.compile(
    r"(?:view|read|open)\b.{0,25}\b(?:browser|online|web|app)\b|web version|网页版|在线阅读|浏览器",
    re.I,
)
_HOUSEKEEPING = re.compile(
    r"you(?:'re|’re| are)? receiv(?:ed|ing) this|this (?:e-?mail|message) was sent|forwarded this"
    r"|all rights reserved|referral link|refer a friend|advertise with|upgrade to paid|^©"
    r"|^(?:hi|hello|hey|dear) [^.!?]{1,30}[,!]$|收到此邮件",
    re.I,
)
_SPONSORED = re.compile(
    r"[(\[]sponsor(?:ed)?[)\]]"
    r"|^(?:sponsored(?: by .*)?|together with .*|presented by .*|广告|赞助)$",
    re.I,
)
_NUMBER_OR_LENGTH = re.compile(
    r"^\d\d?(?:\. |、)| ?\((?:\d+ min(?:ute)? read|github repo|website)\)$", re.I
)
_MORE = re.compile(
    r"\W*(?:(?:read|learn|continue|full|more|link)\b.{0,20}|阅读.{0,4}|原文.{0,4})", re.I
)
_WRITTEN_LINK = re.compile(
    rf"[(\[<]? ?(?:{URL.pattern}|\b[\w-]{{1,63}}\.[a-z]{{2,10}}/[!-~]+) ?[)\]>]?", re.I | re.A
)
_DASH = re.compile(r" [-–—] |[:：]")
_PADDING = str.maketrans("", "", "\u034f\u200c\u2007")


class _Story(NamedTuple):
    title: str
    link: str
    blurb: str


def read_newsletter(raw: bytes) -> list[Item]:
    message = message_from_bytes(raw, policy=policy.default)
    plain = _body(message, "plain")
    document = Document(tree_of(_body(message, "html") or _as_html(plain)))
    anchors = [(words(document.runs[slice(*span)]), element.get("href", ""))
               for element, span in document.spans.items() if element.tag == "a"]  # fmt: skip
    links = _links(message, anchors)
    lines = _content(document, links)
    name, address = parseaddr(str(message.get("From", "")))
    subject = _clean(str(message.get("Subject", "")))
    issue = _web_version(message, subject, anchors, links)
    home = issue or _home(message, address, links)
    whole = Item(
        source=one_line(name, NAME_LENGTH) or address.rpartition("@")[2],
        title="" if links.names_reader(subject) else one_line(subject),
        url=home,
        published=moment(str(message.get("Date", ""))),
    )

    def within(title: str) -> str:
        """Where there is no public link, the issue's or the sender's page stands in."""
        return tidy(home + fragment(title))

    texts = list(map(_text, lines))
    stories = [story for story in _stories(lines) if not issue or links.public(story.link) != issue]
    told = sum(len(story.title + story.blurb) for story in stories)
    if len(stories) < _LEAST_STORIES or 3 * told < len("".join(texts)):
        prose = "\n\n".join(text for text in texts if is_headline(text) and text != subject)
        essay = with_headline(whole.but(summary=paragraphs(prose)))
        items = [essay.but(url=issue or within(essay.title))]
    else:
        items = []
        for title, link, blurb in stories:
            url = links.public(link) or links.public(_spelled_out(title, plain))
            story = whole.but(title=one_line(title), summary=blurb)
            items.append(
                story.but(url=url, kind="listing") if url else story.but(url=within(title))
            )
    return [item for item in items if item.title and item.url]


def _body(message: EmailMessage, kind: str) -> str:
    part: Any = message.get_body((kind,))
    if part is None:
        return ""
    return decoded(part.get_payload(decode=True), str(part.get("Content-Type", "")))


def _as_html(plain: str) -> str:
    """In plain text, a link belongs to the line before it or the words that lead up to it."""
    blocks = []
    plain = re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.strip, plain.splitlines())))
    for block in re.split(r"\n\n(?!https?:)", plain):
        found = URL.search(block)
        before = block[: found.start()].strip(" \r\n(<[:：") if found else ""
        if (
            not found
            or len(before) > _LONGEST_BLURB
            or re.match(r" ?[)\]>]? ?\w", block[found.end() :])
        ):
            blocks.append(f"<p>{html.escape(block)}</p>")
            continue
        title, _, rest = map(html.escape, before.partition("\n"))
        link, after = html.escape(found[0].rstrip(").,")), html.escape(block[found.end() :])
        blocks.append(f'<p><a href="{link}">{title}</a></p><p>{rest} {after.lstrip(")]> ")}</p>')
    return "".join(blocks)


def _links(message: EmailMessage, anchors: list[tuple[str, str]]) -> Links:
    leaving = [link for text, link in anchors if _is_leaving(text)]
    leaving += URL.findall(str(message.get("List-Unsubscribe", "")))
    fields = ("To", "Cc", "Delivered-To", "X-Original-To")
    readers = getaddresses([str(value) for name in fields for value in message.get_all(name, [])])
    return Links((link for _, link in anchors), leaving, (a for _, a in readers if "@" in a))


def _is_leaving(text: str) -> bool:
    """A headline about unsubscribing is longer, and does not point at the mail."""
    points = re.search(r"\b(?:click|here|these|this|our)\b|点击", text, re.I)
    return bool(_LEAVING.search(text)) and len(text.encode()) < (200 if points else 45)


def _content(document: Document, links: Links) -> list[list[Run]]:
    """Without what is said about the mail itself, and the footer from where that starts."""
    lines = [line for line in by_line(document.runs) if _text(line)]
    kept = [_is_content(line, links) for line in lines]
    last_fifth = range(len(lines) * 4 // 5, len(lines))
    footer = next((n for n in last_fifth if not kept[n]), len(lines))
    return list(compress(lines[:footer], kept))


def _is_content(line: list[Run], links: Links) -> bool:
    text = words(line)
    has_link = any(run.anchor is not None for run in line) or URL.search(text)
    # Such a line's link may be no more than "here".
    about_mail = _LEAVING.search(text) and not _is_title(line)
    return not (
        _is_leaving(text)
        or (has_link and len(text) < 300 and about_mail)
        or (has_link and len(_clean(text)) < 45 and _WEB_VERSION.search(text))
        or (len(text) < 300 and _HOUSEKEEPING.search(text))
        or links.names_reader(_clean(text))
    )


def _is_title(line: list[Run]) -> bool:
    marked = (r.heading is not None or r.bold for r in line if r.text.strip())
    return all(marked) and len(words(line)) < 200


def _clean(text: str) -> str:
    """No address is kept in the text, since any may be personal."""
    return " ".join(_WRITTEN_LINK.sub(" ", text.translate(_PADDING)).split())


def _stories(lines: list[list[Run]]) -> Iterator[_Story]:
    """Each runs from its headline to the next, and needs a link."""
    openings, in_story = {}, False
    for n, line in enumerate(lines):
        # The points under a story's own headline and text are its details.
        if story := _opening(line, points=not in_story):
            openings[n], in_story = story, False
        elif n - 1 in openings:
            in_story = is_headline(openings[n - 1].title)
    for start, end in pairwise([*openings, len(lines)]):
        title, link, blurb = openings[start]
        below = lines[start + 1 : end]
        texts = [t for t in map(_text, below) if not (_MORE.fullmatch(t) or _SPONSORED.search(t))]
        text = "\n\n".join([blurb, *texts]).strip()
        anchors = [anchor for line in below for anchor in _anchors(line)]
        more = [link for label, link in anchors if _MORE.fullmatch(label)]
        # An essay's section has links in its text too, but goes on for longer.
        cited = [link for _, link in anchors if len(text) < _LONGEST_BLURB]
        link = next(filter(URL.match, [link, *more, *cited]), "")
        above = _text(lines[start - 1]) if start else ""
        is_advert = _SPONSORED.search(title) or _SPONSORED.fullmatch(above)
        if link and not is_advert and (is_headline(title) or is_headline(text)):
            yield _Story(_NUMBER_OR_LENGTH.sub("", title), link, paragraphs(text, _LONGEST_BLURB))


def _opening(line: list[Run], *, points: bool) -> _Story | None:
    """A linked headline, a heading, or a point of a list that has a link."""
    text = _text(line)
    label, link = next(iter(_anchors(line)), ("", ""))
    if _MORE.fullmatch(text):
        return None
    if _is_title(line):
        return _Story(text, link, "")
    bold = _text(takewhile(lambda run: run.bold or not run.text.strip(), line))
    if link and is_headline(bold) and bold.endswith((".", "。")):
        return _Story(bold[:-1], link, text.removeprefix(bold))
    lead, _, rest = text.partition(label) if label else (text, "", "")
    leads = not any(map(str.isalpha, lead)) and (is_headline(label) or bool(_DASH.match(rest)))
    # Unless the link is only the start of its sentence.
    if leads and not re.match(r"[,’'，]| [a-z]", rest):
        return _Story(label, link, rest.lstrip(" -–—:：.。"))
    in_list = any(run.anchor is not None and run.anchor.xpath("ancestor::li") for run in line)
    is_point = in_list or leads or (link and re.match(r"[•*·▪→-]|\d+[.、]", text))
    return (
        _Story(text.lstrip("•*·▪→- "), link, "")
        if points and is_point and len(text) < 300
        else None
    )


def _anchors(line: list[Run]) -> list[tuple[str, str]]:
    """The words and the address of each link that has words."""
    linked = groupby(line, lambda run: run.anchor)
    found = [(_text(runs), anchor.get("href")) for anchor, runs in linked if anchor is not None]
    return [(label, link) for label, link in found if label]


def _text(runs: Iterable[Run]) -> str:
    return _clean(words(runs))


def _spelled_out(title: str, plain: str) -> str:
    """The text part often has the real address just after the words that the HTML part links."""
    opening = r"\s+".join(map(re.escape, title.split()))
    found = re.search(rf"{opening}[\s*_:(\[\]<]{{0,8}}({URL.pattern})", plain, re.I)
    return found[1].rstrip(").,") if found else ""


def _web_version(
    message: EmailMessage, subject: str, anchors: list[tuple[str, str]], links: Links
) -> str:
    """Substack names it in List-Post; others link the title, or words such as "Read online"."""
    named = [u for u in URL.findall(str(message.get("List-Post", ""))) if "/p/" in u]
    named += URL.findall(str(message.get("Archived-At", "")))
    named += [link for text, link in anchors if subject and text == subject]
    named += [link for text, link in anchors if len(text) < 45 and _WEB_VERSION.search(text)]
    return next(filter(None, map(links.public, named)), "")


def _home(message: EmailMessage, sender: str, links: Links) -> str:
    named = URL.findall(f"{message.get('List-URL', '')} {message.get('List-Archive', '')}")
    domain = re.sub(r"^(?:e?mail|e|em|mg|news\w*)\d*\.(?=.*\.)", "", sender.rpartition("@")[2])
    return next(filter(None, map(links.public, named)), "") or tidy(f"https://{domain}/")
