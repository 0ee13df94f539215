import shutil

import pytest

from reporter.records import Entry, Evidence, Line
from reporter.render.report import render_report
from reporter.render.templates import Templates
from reporter.resources import TEMPLATES
from reporter.service.doctor import faults
from tests.support.editions import LEDGER, WIRE, edition, link

TEMPLATE = Templates()
GERMAN = ("Voltara ruft Lieferwagen zurück", "Die Bremsen versagen bei Kälte.")
ENGLISH = ("Voltara recalls its vans", "The brakes fail in the cold.")


def report(language, texts, *links, cited=(0, 0), roles=("headline", "body")):
    """One extracted story, whose headline and body come from the `cited` links."""
    evidence = [
        Evidence(id=number, about="s1", text=text, link=links[place])
        for number, (text, place) in enumerate(zip(texts, cited, strict=True))
    ]
    lines = [
        Line(role=role, text=one.text, about="s1", cites=(one.id,), by="source")
        for role, one in zip(roles, evidence, strict=True)
    ]
    made = edition(
        titles={language: "Daily"},
        pages={language: tuple(lines)},
        stories=(Entry(id="s1", links=links),),
        evidence=tuple(evidence),
    )
    return render_report(made, language, TEMPLATE)


def test_the_shipped_phrases_have_only_known_keys_and_values(tmp_path):
    shutil.copytree(TEMPLATES / "translations", tmp_path / "templates/translations")
    assert list(faults(tmp_path)) == []


@pytest.mark.parametrize(
    ("language", "heading", "day", "mark"),
    [
        ("en", "Top stories", "Tuesday 10 March 2026", "(in German)"),
        ("zh", "今日要闻", "2026 年 3 月 10 日", "（德语）"),
        ("fr", "À la une", "mardi 10 mars 2026", "(en allemand)"),
        ("es", "Lo más importante", "martes, 10 de marzo de 2026", "(en alemán)"),
        ("ja", "主なニュース", "2026年3月10日火曜日", "（ドイツ語）"),
        ("pl", "Najważniejsze wiadomości", "wtorek, 10 marca 2026", "(język niemiecki)"),
        ("ko", "Top stories", "2026년 3월 10일 화요일", "(in German)"),
    ],
)
def test_a_page_has_its_own_headings_and_dates_and_marks_other_text(language, heading, day, mark):
    page = report(language, GERMAN, link(LEDGER, "a", "de"))
    assert f"## {heading}\n" in page.markdown
    assert day in page.markdown
    assert page.markdown.count(mark) == 1
    assert '<span lang="de"' in page.html


@pytest.mark.parametrize("stored_as", ["de", "en"])
def test_text_in_the_pages_language_has_no_mark(stored_as):
    own = link(LEDGER, "a", stored_as).but(title=GERMAN[0])
    markdown = report("de", GERMAN, own).markdown
    assert f"### 1. {GERMAN[0]}\n\n{GERMAN[1]}\n\n[Circuit Ledger]" in markdown


def test_a_right_to_left_language_needs_no_phrases_to_run_that_way():
    assert 'dir="rtl"' in report("ar", ENGLISH, link(LEDGER, "a")).html


def test_a_phrase_taken_from_english_has_english_plural_forms():
    assert TEMPLATE.say("ru", "report.stars", count=21, stars=21) == "21 stars"
    assert TEMPLATE.say("pl", "report.stars", count=22, stars=22) == "22 gwiazdki"


def test_among_several_outlets_the_one_that_is_quoted_is_named():
    links = link(LEDGER, "a"), link(WIRE, "b")
    markdown = report("en", ENGLISH, *links, cited=(1, 1)).markdown
    assert f"### 1. {ENGLISH[0]}\n\n{ENGLISH[1]} (from Gradient Wire)\n" in markdown


def test_one_outlets_headline_over_anothers_text_names_both():
    links = link(LEDGER, "a"), link(WIRE, "b")
    markdown = report("en", ENGLISH, *links, cited=(0, 1)).markdown
    assert f"{ENGLISH[0]} (from Circuit Ledger)\n\n{ENGLISH[1]} (from Gradient Wire)\n" in markdown


def test_a_brief_names_its_outlet_once():
    links = link(LEDGER, "a"), link(WIRE, "b")
    markdown = report("en", ENGLISH[:1], *links, cited=(1,), roles=("brief",)).markdown
    assert f"- {ENGLISH[0]} · [Gradient Wire]" in markdown
