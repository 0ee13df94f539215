"""What the reviewer is shown, and which of its quotations clear a doubt."""

import pytest

from reporter.checks.gate import Slot
from reporter.checks.lines import check_line
from reporter.language.names import Glossary
from reporter.records import Evidence, Line, Link, Material, Story, doubt
from reporter.writing import prompt_data
from reporter.writing.answers import Ruling
from reporter.writing.rulings import standing


def material(*rows, outlet="Harbor Post"):
    def evidence(number, about, text):
        link = Link(
            url=f"https://x.example/{number}", title="", language="en", outlet={"en": outlet}
        )
        return Evidence(id=number, about=about, text=text, link=link)

    return Material(
        stories=tuple(Story(id=about, items=()) for about in dict(rows)),
        evidence=tuple(evidence(number, *row) for number, row in enumerate(rows, 1)),
    )


DAY = material(("s1", "A bill passed."), ("s1", "Poland has 40 grids."), ("s2", "Chile voted."))


@pytest.mark.parametrize(
    ("kind", "quote", "stands"),
    [("name", "Poland", False), ("name", "Chile", True), ("figure", "40 grids", True)],
)
def test_an_uncited_item_of_the_same_story_backs_only_a_name(kind, quote, stands):
    slot = Slot(line=Line(role="summary", text="…", cites=(1,)), problems=(doubt(kind, "?"),))
    ruling = Ruling(sentence=1, verdict="supported", backing=[{"doubt": 1, "quote": quote}])
    assert bool(standing(slot, [ruling], DAY)) == stands


def test_the_pages_own_lines_stand_under_no_one_storys_evidence():
    story = Slot(line=Line(role="body", text="It passed.", about="s1", cites=(1,)))
    summary = Slot(line=Line(role="summary", text="Two votes.", cites=(1, 3)))
    *_, other, last = prompt_data.sentences([story, summary], DAY).split("\n\n")
    assert "Chile" in other and "Sentence" not in other
    assert "Two votes." in last and "Chile" not in last


@pytest.mark.parametrize(
    ("outlet", "name"),
    [
        ("energy.abc.example", "Energy ABC"),
        ("harborpost.co.uk", "Harborpost"),
        ("Harbor.com", "Harbor"),
        ("St. Ives Post", "St. Ives Post"),
    ],
)
def test_an_outlet_is_shown_under_a_name_that_a_line_may_use(outlet, name):
    day = material(("s1", "A bill passed."), outlet=outlet)
    assert prompt_data.evidence(day.evidence).startswith(f"{name}:")
    line = Line(role="body", text=f"A bill passed, {name} reported.", about="s1", cites=(1,))
    assert check_line(line, "en", day, Glossary.load()) == []
