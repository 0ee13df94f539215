"""An edition as a report and as a mail."""

from collections.abc import Iterator, Mapping
from typing import Any

from reporter.records import Edition, Record
from reporter.render.addresses import Addresses
from reporter.render.html import fits_a_mail, render_html
from reporter.render.markdown import MailText, Markdown
from reporter.render.page import Page, Passage
from reporter.render.plain import joined
from reporter.render.story_links import MOST_LINKS
from reporter.render.templates import Templates
from reporter.render.view import view

NO_MAIL: dict[str, Any] = {"links": {}, "banner": "", "shortened": False}


class Report(Record):
    subject: str
    preheader: str
    markdown: str
    html: str


class Mail(Record):
    subject: str
    text: str
    html: str


def render_report(
    edition: Edition, language: str, templates: Templates, address: Addresses | None = None
) -> Report:
    page = view(edition, language, templates, address=address)
    return Report(
        subject=page.subject,
        preheader=page.preheader,
        markdown=render_markdown(page, templates),
        html=render_html("report/edition.html", language, templates, page=page, **NO_MAIL),
    )


def render_markdown(page: Page, templates: Templates) -> str:
    return templates.render("report/edition.md", page.language, page=page, md=Markdown(), **NO_MAIL)


def render_mail(
    edition: Edition,
    language: str,
    templates: Templates,
    *,
    links: Mapping[str, str] = {},
    banner: str = "",
    address: Addresses | None = None,
) -> Mail:
    """`links` may have `web`, `preferences` and `unsubscribe`, which are inserted as given."""
    page = view(edition, language, templates, address=address)
    context = {"links": links, "banner": banner.strip()}
    text = templates.render("report/edition.md", language, page=page, md=MailText(), **context)
    for smaller, shortened in _ever_smaller(edition, language, templates, address):
        html = render_html(
            "report/edition.html", language, templates, page=smaller, shortened=shortened, **context
        )
        if fits_a_mail(html):
            break
    return Mail(subject=page.subject, text=text, html=html)


def how_to_approve(edition: Edition, language: str, templates: Templates) -> str:
    """For the banner of a preview."""
    weekly = edition.kind == "weekly"
    which = edition.briefing + " --weekly" * weekly
    banner = templates.say(language, "mail.preview_banner", briefing=which)
    return joined([banner, templates.say(language, "mail.preview_weekly")]) if weekly else banner


def _ever_smaller(
    edition: Edition, language: str, templates: Templates, address: Addresses | None
) -> Iterator[tuple[Page, bool]]:
    """Links that nothing cites go first, and only then news, from the end of the page."""
    for most_links in (MOST_LINKS, 3, 2, 1):
        page = view(edition, language, templates, most_links=most_links, address=address)
        yield page, False
    while any(name.lines for name in page.watched):
        page = page.but(watched=tuple(name.shorter() for name in page.watched))
        yield page, True
    for section in (
        "actions",
        "upcoming",
        "trends",
        "projects",
        "watched",
        "briefs",
        "stories",
        "notices",
    ):
        while entries := getattr(page, section):
            page = page.but(**{section: entries[:-1]})
            yield page, True
    yield page.but(summary=Passage()), True
