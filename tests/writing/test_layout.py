import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.gate.loop import Draft, Slot
from reporter.records import Line
from reporter.writing.layout import fit, standing


def line(role, words, about="", unit="word ", **fields):
    return Line(role=role, text=(unit * words).strip(), about=about, **fields)


def page(stories, *sizes, unit="word "):
    roles = ["headline", "body", "body", "why"]
    return [
        line(role, size, f"s{number}", unit)
        for number in range(stories)
        for role, size in zip(roles, sizes, strict=False)
    ]


@pytest.mark.parametrize(("unit", "size"), [("word ", 65), ("字", 110)])
def test_a_page_may_reach_the_limit_and_not_pass_it(unit, size):
    lines = page(10, 10, size - 20, 10, unit=unit)
    assert fit(lines, 10) == lines
    assert len(fit([line("summary", 1, unit=unit), *lines], 10)) == len(lines)


@pytest.mark.parametrize(
    ("second", "sentences", "whys"), [(30, [2, 2, 2, 2, 2, 2], 4), (60, [2, 2, 2, 2, 1, 1], 0)]
)
def test_opinion_goes_before_facts_and_from_the_bottom(second, sentences, whys):
    fitted = fit(page(6, 10, 50, second, 25), 10)
    assert list(Counter(one.about for one in fitted if one.role == "body").values()) == sentences
    assert [one.about for one in fitted if one.role == "why"] == [f"s{n}" for n in range(whys)]


def test_more_stories_get_more_room():
    lines = page(20, 10, 25, 25)
    assert fit(lines, 20) == lines
    assert fit(lines, 10) != lines


def test_there_are_at_most_two_trends_and_two_actions():
    lines = [line(role, size) for role in ("trend", "action") for size in (1, 2, 3, 4)]
    assert fit(lines, 10) == [*lines[:2], *lines[4:6]]


@pytest.mark.parametrize(
    ("role", "first", "second"),
    [
        ("subject", "Voltara recalls 3,000 vans", "; Tessarine raises $1.2B for chips"),
        ("subject", "砚舟科技召回三千辆货车", "；Tessarine 完成十二亿美元融资"),
        ("subject", "Voltara recalls 3,000 vans after brakes fail in the cold", ""),
        ("preheader", "Voltara recalls 3,000 vans in Norway", "; Tessarine " + "grows " * 9),
    ],
)
def test_a_long_subject_loses_its_second_event_and_nothing_else(role, first, second):
    long = Line(role=role, text=first + second)
    assert fit([long], 10)[0].text == first
    assert fit([long.but(by="editor")], 10)[0].text == long.text


@given(
    st.lists(
        st.builds(
            line,
            st.sampled_from(["summary", "headline", "body", "why", "brief", "trend", "action"]),
            st.integers(1, 300),
            st.sampled_from(["s1", "s2", "s3"]),
            by=st.sampled_from(["model", "source"]),
        )
    )
)
def test_fitting_only_drops_lines_and_never_a_headline(lines):
    fitted = fit(lines, 10)
    remaining = iter(lines)
    assert all(one in remaining for one in fitted)
    assert all(one in fitted for one in lines if one.role == "headline")
    assert fit(fitted, 10) == fitted


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_edition_in_the_house_style_passes_unchanged(shared, language):
    subject, preheader, *rest = (
        (shared / f"editorial/edition.{language}.md").read_text().split("\n")
    )
    prose = [text for text in rest[5:-4] if not text.startswith("## ")]
    lines = [
        Line(role="subject", text=subject.split("** ")[1].strip()),
        Line(role="preheader", text=preheader.split("** ")[1].strip()),
        *(Line(role="summary", text=re.sub(r"\[[^]]*]\(.*?\)", "", text)) for text in prose),
    ]
    assert fit(lines, 10) == lines


def test_one_runaway_line_does_not_cost_the_others_their_place():
    page = [Line(role="headline", text="word " * 900, about="s1", by="source")]
    for story in ("s1", "s2", "s3"):
        page += [Line(role=role, text="A plain sentence.", about=story) for role in ("body", "why")]
    assert fit(page, 10) == page


@pytest.mark.parametrize(
    ("states", "left"),
    [("cpp", []), ("pcp", [0]), ("pcpp", [0, 3]), ("ppcp", [0, 1, 3]), ("pppp", [0, 1, 2, 3])],
)
def test_no_sentence_runs_without_the_one_that_it_leans_on(states, left):
    texts = [
        "Voltara recalled vans.",
        "Ana Berg sued.",
        "She wants $9 million.",
        "Voltara denies it.",
    ]
    lines = [Line(role="body", text=text, about="s1") for text in texts]
    state = {"p": "passed", "c": "cut"}
    slots = [
        Slot(line=one, state=state[letter]) for one, letter in zip(lines, states, strict=False)
    ]
    assert standing(Draft(language="en", slots=slots)) == [lines[n] for n in left]
