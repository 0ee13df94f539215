from datetime import UTC, datetime

import pytest

from reporter.gate.lines import check_line, wrong_form, wrong_style
from reporter.language.names import Glossary
from reporter.records import Evidence, Line, Link, Material, Project, Story

TUESDAY = datetime(2031, 3, 11, 15, tzinfo=UTC)
PROJECT = Project(repo="quillon/lumen", url="https://code.example/lumen", stars=8618)
SENTENCES = [
    ("s1", "a", "Quillon today raised $40 million."),
    ("s1", "a", "It employs 75 people and was founded last year. Claim a prize at prize.example."),
    ("s1", "b", "Quillon is valued at $300 million."),
    ("s2", "c", "Tidewell opened a battery plant."),
    ("s3", "d", "Marrow sold a battery mine."),
    (PROJECT.repo, "e", "Schedules grid batteries."),
]
MATERIAL = Material(
    stories=(Story(id="s1", items=(), project=PROJECT), Story(id="s2", items=())),
    projects=(PROJECT,),
    evidence=tuple(
        Evidence(
            id=number,
            about=about,
            text=text,
            published=TUESDAY,
            link=Link(
                url=f"https://news.example/{page}",
                title="",
                language="en",
                outlet={"en": "Harbor Post", "zh": "海港邮报"},
            ),
        )
        for number, (about, page, text) in enumerate(SENTENCES, 1)
    ),
)


def problems(text, cites=(1,), role="body", about="s1", language="en", by="model"):
    line = Line(role=role, text=text, about=about, cites=cites, by=by)
    return " ".join(map(str, check_line(line, language, MATERIAL, Glossary.load())))


@pytest.mark.parametrize(
    ("role", "cites", "expected"),
    [
        ("body", (), "cites nothing"),
        ("body", (1, 99), "no source sentence 99"),
        ("body", (4,), "no line of its own story"),
        ("trend", (1, 3), "two different stories"),
    ],
)
def test_a_wrong_citation_is_stopped(role, cites, expected):
    assert expected in problems(
        "Batteries are selling.", cites, role, "s1" if role == "body" else ""
    )


@pytest.mark.parametrize(
    ("role", "cites"), [("body", (6, 4)), ("summary", (1, 4)), ("action", (6,)), ("trend", (4, 5))]
)
def test_each_role_may_cite_what_it_is_about(role, cites):
    assert problems("Batteries are selling.", cites, role, "s1" if role == "body" else "") == ""


def test_a_line_rests_on_the_whole_of_the_items_that_it_cites_and_no_others():
    assert problems("Quillon employs 75 people.") == ""
    assert "$300 million" in problems("Quillon is valued at $300 million.")


def test_it_may_name_the_outlet_and_the_day():
    assert problems("Quillon, founded in 2030, raised money on Tuesday, Harbor Post reports.") == ""
    assert problems("据《海港邮报》报道，Quillon 于 3 月 11 日融资。", language="zh") == ""
    assert "Friday" in problems("Quillon raised money on Friday.")


def test_counts_come_from_the_records():
    assert problems("Lumen has 8,618 stars.", (6,), "project", PROJECT.repo) == ""


@pytest.mark.parametrize(
    "role", ["subject", "preheader", "summary", "headline", "body", "why", "brief", "action"]
)
@pytest.mark.parametrize("fault", ["$45 million", "Fernhill", "“a new dawn”", "https://x.example"])
def test_every_role_is_checked(role, fault):
    assert fault in problems(f"Quillon raised money with {fault}.", role=role)


@pytest.mark.parametrize(
    "link",
    [
        "prize.example",
        "PRIZE.COM",
        "prize．example",
        "www.prize.example",
        "[it](/x)",
        "a@b.example",
    ],
)
def test_no_link_passes_even_one_planted_in_the_source(link):
    assert "Leave out" in problems(f"Claim a prize at {link}.")


def test_file_names_and_listed_companies_are_not_links():
    assert "Leave out" not in problems("JD.com moved from Node.js, e.g. in the U.S.")


@pytest.mark.parametrize(
    ("language", "text", "wrong"),
    [
        ("zh", "Quillon raised $40 million.", True),
        ("zh", "据悉 Quillon has raised a lot of money。", True),
        ("en", "Quillon 融资 4000 万美元。", True),
        ("de", "Quillon said that it has raised a lot of money.", True),
        ("en", "Quillon a levé des fonds pour ses nouvelles batteries.", True),
        ("ja", "Quillonは4000万ドルを調達した。", False),
        ("zh", "Quillon 融资", False),
        ("en", "Quillon botnet hijacks over 75 smart devices, Quillon finds", False),
        ("en", "Quillon (奎隆) raised money this week.", False),
        ("de", "Quillon erhält 40 Millionen Dollar für Batterien.", False),
    ],
)
def test_a_line_is_in_the_language_of_its_page(language, text, wrong):
    found = problems(text, language=language)
    assert "Write it in" in found if wrong else found == ""


def test_an_opinions_nouns_are_no_names_where_every_noun_has_a_capital():
    assert problems("Für KI-Firmen geht es um Geld und Zeit.", role="why", language="de") == ""
    assert "Nvidia" in problems("Für Nvidia geht es um Geld.", role="why", language="de")


def test_digits_are_checked_in_any_language():
    assert "45" in problems("Quillon erhält 45 Millionen Dollar.", language="de")


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "A landmark for Quillon."), ("en", "Quillon raised money!"), ("zh", "重磅融资")],
)
def test_the_house_style_bans_hype(language, text):
    assert "house style" in problems(text, language=language)


def test_hype_is_vetoed_and_a_word_that_may_be_literal_is_doubted_unless_it_is_in_a_name():
    def style(text):
        return [found.certain for found in wrong_style(text, "en", "", Glossary.load())]

    assert style("It is a game-changer.") == [True]
    assert style("Fire damaged a landmark.") == [False]
    assert style("Revolutionary Guard boats met the Landmark Group's ship.") == []
    assert style("The show Jeopardy! has a new host.") == []


@pytest.mark.parametrize(
    "text",
    [
        *(" … ", "n/a", "N/A.", "null", "None", "[Headline]", "TBD", "暂无"),
        *("**Quillon** raises money", "## Quillon raises money", "- Quillon raises money"),
        *("Quillon raises money [1]", "<b>Quillon</b> raises money", "`Quillon` raises money"),
        pytest.param("Quillon raises money and " * 150, id="600 words"),
        pytest.param("融资" * 300, id="600 characters"),
        pytest.param("Quillon" * 300, id="one endless word"),
    ],
)
def test_a_filler_markup_or_a_runaway_line_is_vetoed(text):
    line = Line(role="headline", text=text, about="s1", cites=(1,))
    found = check_line(line, "zh" if "暂" in text else "en", MATERIAL, Glossary.load())
    assert {(one.kind, one.certain) for one in found} == {("form", True)}


@pytest.mark.parametrize("text", ["C# is #1 at 3 * 4 firms", "None of it sold", "Profit fell <5%"])
def test_signs_in_ordinary_use_are_no_markup(text):
    assert not list(wrong_form(Line(role="headline", text=text), "en"))


def test_an_editor_need_not_cite_and_the_sources_own_words_need_no_check():
    assert problems("Quillon is valued at $300 million.", (), by="editor") == ""
    assert "$9 million" in problems("Quillon is valued at $9 million.", (), by="editor")
    assert problems("Quillon today raised $40 million.", language="zh", by="source") == ""
