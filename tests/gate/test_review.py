"""What the reviewer is shown, and which of its quotations clear a doubt."""

import pytest

from reporter.gate.lines import check_line
from reporter.gate.loop import Slot
from reporter.language.names import Glossary
from reporter.records import Evidence, Line, Link, Material, Story, doubt
from reporter.writing.answers import Ruling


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
def test_an_uncited_item_of_the_same_story_backs_only_a_name(kind, quote, stands, crewai):
    from reporter.writing.reviewing import standing

    slot = Slot(line=Line(role="summary", text="…", cites=(1,)), problems=(doubt(kind, "?"),))
    ruling = Ruling(sentence=1, verdict="supported", backing=[{"doubt": 1, "quote": quote}])
    assert bool(standing(slot, [ruling], DAY)) == stands


@pytest.mark.parametrize(
    ("text", "language", "is_a_link"),
    [
        ("Apple bought Q.ai.", "en", False),
        ("Apple made a purchase, Harborpost.co.uk reported.", "en", False),
        ("Apple kupił m.in. firmę Q.ai.", "pl", False),
        ("Apple bought Zork.ai.", "en", True),
        ("Apple explains it at q.ai/deal.", "en", True),
        ("Apple explains it at offers.example.", "en", True),
        ("Apple mended dnscfg.cgi.", "en", False),
        ("Apple mended cgi-bin/dnscfg.cgi?a=b and wp-config.bak.", "en", False),
        ("Apple mended setup.py.", "en", False),
        ("Apple explains it at offers.sh.", "en", True),
        ("Apple explains it at offers.zip.", "en", True),
        ("Apple explains it at offers.com.cgi.", "en", True),
    ],
)
def test_a_name_that_looks_like_a_domain_may_run_and_a_link_may_not(text, language, is_a_link):
    source = "Apple bought Q.ai. See https://offers.example/now or q.ai/deal."
    source += " The flaw is in dnscfg.cgi and /src/setup.py, says offers.zip."
    day = material(("s1", source), outlet="harborpost.co.uk")
    line = Line(role="body", text=text, about="s1", cites=(1,))
    found = check_line(line, language, day, Glossary.load())
    assert [one.kind for one in found] == ["link"] * is_a_link
