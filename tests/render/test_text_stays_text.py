"""Whatever a feed, a model or an editor writes, the page keeps its shape and shows those words."""

from email.message import EmailMessage
from functools import cache

import lxml.html
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from reporter.language.characters import one_line
from reporter.records import Entry, Evidence, Line, Link, Project, Release, SourceFailure, Theme
from reporter.render.deep_dive import render_brief
from reporter.render.plain import web_address
from reporter.render.report import Markdown, render_mail, render_report
from reporter.render.templates import Templates
from tests.support.editions import corrected, edition

TEMPLATES = Templates()
VIEWER = MarkdownIt("gfm-like")
VIEWER.linkify.set({"fuzzy_link": True, "fuzzy_email": True})
URL = "https://outlet.example/story"
PIECES = [
    *"\\`*_[]()<>#!&|~-+=:./@ \n\r\t\x00\u2028\u202e。！a1中",
    *[
        "**",
        "__",
        "~~",
        "```",
        "---",
        "1. ",
        "2)",
        "# ",
        " #",
        "> ",
        "- ",
        "    ",
        "&amp;",
        "&#35;",
    ],
    *["[a](https://x.example)", "![a](x)", "[1]: https://x.example", "[a][1]", "<img src=x>"],
    *["<https://x.example>", "<!--", "</p>", "https://x.example", "//x.example", "www.x.io"],
    *["x.com", "a@x.com", "mailto:a@x", "{{ 7 }}", "{0}", "=?utf-8?q?=0ABcc:_a?="],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)
visible = texts.filter(one_line)


def edition_of(text, url=URL):
    """`text` in every place that others can fill."""
    link = Link(url=url, title=text, language="en", outlet={"en": text})
    release = Release(tag=text, url=url, published=edition().cutoff)
    project = Project(repo=text, url=url, stars=5, release=release)
    places = [(role, "") for role in ("subject", "preheader", "summary", "note")]
    places += [(role, "s1") for role in ("headline", "body", "why", "note")]
    places += [("brief", "s2"), ("project", text)]
    page = [
        Line(role=role, about=about, text=text, cites=(1,), by="source") for role, about in places
    ]
    page.append(Line(role="action", text=f"If so: {text}", by="source"))
    return edition(
        titles={"en": text, "zh": text},
        pages={"en": tuple(page), "zh": tuple(page)},
        stories=(Entry(id="s1", links=(link,), project=project.but(repo=f"{text}2")),),
        projects=(project,),
        themes=(Theme(name={"en": text}, count=3, usual=0, stories=(), links=(link,)),),
        evidence=(Evidence(id=1, about="s1", text=text, link=link),),
        failed_sources=(SourceFailure(source=f"A {text}", reason=text),),
        corrections=corrected(text),
    )


def shape(html):
    """Its elements and their addresses, without the marks of language."""
    elements = lxml.html.fromstring(html).iter()
    return [(e.tag, e.get("href")) for e in elements if e.tag not in ("span", "small")]


@cache
def shapes(text, language):
    report = render_report(edition_of(text), language, TEMPLATES)
    brief = render_brief(edition_of(text), language, TEMPLATES)
    pages = (VIEWER.render(report.markdown), VIEWER.render(brief.markdown), report.html, brief.html)
    return [shape(page) for page in pages]


@settings(max_examples=200)
@given(visible, st.sampled_from(["{}", "# {}", "- {}", "> {}", "1. {}", "**Why:** {}"]))
def test_a_markdown_viewer_shows_escaped_text_as_it_was(text, place):
    text = one_line(text)
    tokens = VIEWER.parse(place.format(Markdown().text(text)))
    plain = VIEWER.parse(place.format("word"))
    assert [token.type for token in tokens] == [token.type for token in plain]
    [inline], [expected] = ([t.children for t in ts if t.children] for ts in (tokens, plain))
    assert [(child.type, child.content) for child in inline] == [
        (child.type, child.content.replace("word", text)) for child in expected
    ]


@given(visible, st.sampled_from(["en", "zh"]))
@example("Wow!", "en")
@example("《", "zh")
@example("https://x.example@", "en")
@example("trailing \\", "zh")
def test_no_text_changes_the_shape_of_a_page(text, language):
    assert shapes(text, language) == shapes("Word", language)


@given(visible)
def test_no_text_forges_a_link_or_tag_in_the_text_of_a_mail(text):
    mail = render_mail(edition_of(text), "en", TEMPLATES)
    tokens = MarkdownIt().parse(mail.text)
    tokens += [child for token in tokens for child in token.children or ()]
    assert {token.attrs["href"] for token in tokens if token.type == "link_open"} <= {URL}
    assert not {token.type for token in tokens} & {"image", "html_inline", "html_block"}


@given(visible)
@example("=?utf-8?q?=0ABcc:_a?=")
def test_a_subject_is_one_line_that_a_mail_program_shows_as_it_is(text):
    subject = render_report(edition_of(text), "en", TEMPLATES).subject
    message = EmailMessage()
    message["Subject"] = subject
    assert [message["Subject"]] == subject.splitlines()


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:text/html,x", "//x.example", "/x", "https://", "http://[x"]
)
def test_only_web_addresses_become_links(url):
    report = render_report(edition_of("Word", url), "en", TEMPLATES)
    brief = render_brief(edition_of("Word", url), "en", TEMPLATES)
    for page in (VIEWER.render(report.markdown + brief.markdown), report.html, brief.html):
        assert "<a " not in page


@given(texts)
def test_no_address_breaks_out_of_its_link(path):
    url = web_address(f"{URL}/{path}")
    [inline] = [token for token in VIEWER.parse(Markdown().link("Outlet", url)) if token.children]
    assert [child.type for child in inline.children] == ["link_open", "text", "link_close"]
    assert inline.children[0].attrs["href"] == VIEWER.normalizeLink(url)


def test_a_link_loses_the_login_of_a_private_feed():
    assert web_address("https://me:secret@outlet.example/story") == URL
