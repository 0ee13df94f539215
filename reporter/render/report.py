"""An edition in each of its formats: a report, a mail, and an article for WeChat."""

import quopri
import re
from collections.abc import Iterator, Mapping
from typing import Any

import css_inline

from reporter.errors import UsageError
from reporter.records import Edition, Record
from reporter.render.page import Page, Passage
from reporter.render.plain import Addresses, joined
from reporter.render.templates import Templates
from reporter.render.view import MOST_LINKS, view

# Gmail hides whatever follows about 102 KB, the way to unsubscribe included. The margin below
# 90 KB is for the addresses that each recipient's copy gets.
_MOST_ENCODED_BYTES = 88_000
_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False, minify_css=True)

_ENTITY = r"&(?=\#?\w{1,32};)"
_MARKUP = re.compile(
    rf"""
      [\\`*\[\]~] | (?<=\])\( | /(?=/) | {_ENTITY}
    | (?<![^\W_])_ | _(?![^\W_])            # inside a word, an underscore is no emphasis
    | ^[-+=>\#] | (?<=\s)\#(?=\#|$)         # what opens a block or closes a heading
    """,
    re.VERBOSE,
)
# Viewers link what looks like a host or a mail address, unless it is in a link already.
_AUTOLINK = re.compile(r"(?<=\S)@|(?<=\S)\.(?=[a-z]{2}|рф)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
_LINK_OR_TAG = re.compile(r"(?<=\])[(\[:]|<(?=[A-Za-z/!?])")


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
        html=render_html("report/edition.html", language, templates, page=page),
    )


def render_markdown(page: Page, templates: Templates) -> str:
    return templates.render("report/edition.md", page.language, page=page, md=Markdown())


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
        if _fits_a_mail(html):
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


def render_wechat(edition: Edition, language: str, templates: Templates) -> str:
    """For WeChat's article editor, which keeps inline styles and drops outside links.

    It is made from the report's own HTML, so that it follows the user's templates and styles.
    """
    import lxml.html
    from lxml.html import builder as tags

    report = render_report(edition, language, templates)
    body = lxml.html.document_fromstring(report.html).body
    for hidden in body.find_class("preheader"):
        hidden.drop_tree()
    # The tables around these are for mail programs.
    parts = body.find_class("sheet") + body.find_class("footer") or [body]
    notes: dict[str, tuple[int, str]] = {}
    for part in parts:
        for link in part.xpath(".//a[@href]"):
            url = link.attrib.pop("href")
            number, _ = notes.setdefault(url, (len(notes) + 1, link.text_content()))
            link.tag = "span"
            link.append(tags.SUP(f"[{number}]", style="font-size:11px;line-height:0"))
        part.tag, part.tail = "section", None
        part.set("style", part.get("style", "") + ";padding:16px 8px;border:0")
        for element in part.iter("*"):
            for name in ("class", "id"):
                element.attrib.pop(name, None)
    return templates.render(
        "report/wechat.html",
        language,
        subject=report.subject,
        content="".join(lxml.html.tostring(part, encoding="unicode") for part in parts),
        notes=[(number, name, url) for url, (number, name) in notes.items()],
    )


# HTML that mail programs show as it is meant


def render_html(name: str, language: str, templates: Templates, **context: Any) -> str:
    """Styles go into each element, as many mail programs drop a style sheet."""
    try:
        html = _INLINER.inline(templates.render(name, language, **context))
    except css_inline.InlineError as error:
        files = f"templates/{name}, or in style.css or custom.css beside it"
        raise UsageError(f"A style in {files}, is not valid: {error}") from None
    return re.sub(r"\n\s+", "\n", html)


def _fits_a_mail(html: str) -> bool:
    """As quoted-printable, in which a Chinese character takes nine bytes."""
    encoded = quopri.encodestring(html.encode())
    return len(encoded) + encoded.count(b"\n") <= _MOST_ENCODED_BYTES


# The two ways in which a Markdown template is filled: as a file, and as the text of a mail


class Markdown:
    """Whatever a text holds, a Markdown viewer shows it as that text."""

    references: tuple[str, ...] = ()

    def text(self, text: object) -> str:
        return _LIST_NUMBER.sub(r"\1\\", _AUTOLINK.sub(r"\\\g<0>", _escaped(text)))

    def code(self, text: str) -> str:
        return "`" + text.replace("`", "'") + "`"

    def link(self, name: object, url: str) -> str:
        return f"[{_escaped(name)}]({re.sub(_ENTITY, '&amp;', url)})"

    def citation(self, number: str, url: str) -> str:
        return self.link(f"[{number}]", url)


class MailText(Markdown):
    """Read as it stands: addresses go to the end, and only forged links and tags are escaped."""

    def text(self, text: object) -> str:
        return _LINK_OR_TAG.sub(r"\\\g<0>", str(text))

    def code(self, text: str) -> str:
        return self.text(text)

    def link(self, name: object, url: str) -> str:
        if url not in self.references:
            self.references += (url,)
        return f"[{self.text(name)}][{self.references.index(url) + 1}]"

    def citation(self, number: str, url: str) -> str:
        """Its number is that of the reference, so it needs no second one."""
        self.link(number, url)
        return f"[{number}]"


def _escaped(text: object) -> str:
    # Not every viewer honours a backslash before an angle bracket.
    return _MARKUP.sub(r"\\\g<0>", str(text)).replace("<", "&lt;")
