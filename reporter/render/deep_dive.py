"""A deep dive: a question, its answer, and three parts whose sentences carry numbered sources."""

from zoneinfo import ZoneInfo

from reporter.language.characters import clipped
from reporter.records import Edition, Line, Link, Record
from reporter.render.page import Anchor, PageFrame, Passage
from reporter.render.plain import joined, web_address
from reporter.render.report import MailText, Markdown, render_html
from reporter.render.templates import Templates
from reporter.render.view import Wording, frame, usable


class Sentence(Record):
    text: Passage
    sources: tuple[Anchor, ...]
    """Each is named by its number."""


class SourceView(Record):
    title: str
    url: str
    detail: str
    """The outlet, the date and the language."""


class BriefPage(PageFrame):
    question: str
    answer: tuple[Sentence, ...]
    parts: dict[str, tuple[Sentence, ...]]
    """By heading."""
    sources: tuple[SourceView, ...]


class Brief(Record):
    subject: str
    markdown: str
    text: str
    html: str


def render_brief(edition: Edition, language: str, templates: Templates) -> Brief:
    page = _page(Wording(edition, language, templates))
    return Brief(
        subject=page.subject,
        markdown=templates.render("report/brief.md", language, md=Markdown(), page=page),
        text=templates.render("report/brief.md", language, md=MailText(), page=page),
        html=render_html("report/brief.html", language, templates, page=page),
    )


def _page(words: Wording) -> BriefPage:
    answer = words.lines("summary")
    parts = {words.tidy(n.text): words.lines("body", n.about) for n in words.lines("headline")}
    links = usable(words.cited(line for lines in (answer, *parts.values()) for line in lines))
    numbers = {link.url: number for number, link in enumerate(links, 1)}

    def sentence(line: Line) -> Sentence:
        urls = sorted((link.url for link in usable(words.cited([line]))), key=numbers.__getitem__)
        anchors = tuple(Anchor(name=str(numbers[url]), url=url) for url in urls)
        return Sentence(text=words.passage([line]), sources=anchors)

    around = frame(words)
    around = around.but(
        subject=words.say("dive.subject", subject=around.subject),
        preheader=clipped(around.summary.text, 200),
    )
    return BriefPage(
        **dict(around),
        question=joined(words.tidy(line.text) for line in words.lines("subject")),
        answer=tuple(map(sentence, answer)),
        parts={heading: tuple(map(sentence, lines)) for heading, lines in parts.items()},
        sources=tuple(_source(words, link) for link in links),
    )


def _source(words: Wording, link: Link) -> SourceView:
    details = [words.outlet(link)]
    dates = (e.published for e in words.edition.evidence if web_address(e.link.url) == link.url)
    if published := next(filter(None, dates), None):
        day = published.astimezone(ZoneInfo(words.edition.timezone)).date()
        details.append(words.day(day))
    if language := words.foreign(link.language):
        details.append(words.say("in_language", language=words.language_name(language)))
    title = clipped(words.tidy(link.title, link.language), 160) or details[0]
    return SourceView(title=title, url=link.url, detail=words.listed(details))
