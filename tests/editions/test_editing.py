import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.editing import as_text, changes
from reporter.editing.changes import INBOX, warnings
from reporter.errors import UsageError
from reporter.language.names import Glossary
from reporter.records import Evidence, Line, Watched
from reporter.render.report import render_report
from reporter.render.templates import Templates
from tests.support.editions import LEDGER, edition, extracted_edition, link

TEMPLATES = Templates()
RECALL = "Brindlewick Robotics recalled 3,000 warehouse robots."


def retyped(before, old, new):
    text = as_text.write_out(before)
    assert old in text
    return as_text.read_back(text.replace(old, new, 1), before)


def shown(edited, language="en"):
    report = render_report(edited, language, TEMPLATES)
    return f"{report.subject}\n{report.preheader}\n{report.markdown}"


def links_of(edited, words):
    return next(row for row in shown(edited).splitlines() if words in row and row.startswith("-"))


def test_a_dropped_lead_leaves_no_trace_in_any_language():
    edited = changes.dropped(edition(), "s1")
    assert shown(edited).startswith("Tessarine raises")
    assert shown(edited, "zh").startswith("推理芯片公司 Tessarine")
    for words in ("Quillon", "court", "counsel", "法庭", "法务"):
        assert words not in shown(edited) + shown(edited, "zh")
    assert [line.role for line in edited.set_aside["en"]] == ["summary", "summary", "action"]


@given(st.permutations(["s1", "s2", "s3", "s4", "s5"]))
def test_the_preheader_never_repeats_the_subject_as_stories_are_dropped(ids):
    edited = edition()
    for about in ids[:-1]:
        edited = changes.dropped(edited, about)
        inbox = [set(line.cites) for line in edited.pages["en"] if line.role in INBOX]
        assert edited.pages["en"][0].role == "subject"
        assert len(inbox) == 1 or inbox[0].isdisjoint(inbox[1])


def test_a_changed_figure_reaches_the_subject_and_what_was_taken_off_can_be_put_back():
    edited = retyped(edition(), "raises $1.2 billion for", "raises $1.4 billion for")
    assert "1.2" not in shown(edited)
    assert edited.pages["zh"] == edition().pages["zh"]
    assert "Inference is getting cheaper" not in shown(edited)
    restored = retyped(edited, "# trend:", "trend:")
    assert "Inference is getting cheaper" in shown(restored)
    assert [line.role for line in restored.set_aside["en"]] == ["summary", "summary"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("filed on Monday", "filed on Sunday"), ("over lost capacity", "over lost capacity.")],
)
def test_a_change_that_nothing_rests_on_takes_nothing_off(old, new):
    edited = retyped(edition(), old, new)
    assert (edited.set_aside, edited.pages["en"][0]) == ({}, edition().pages["en"][0])


def test_a_figure_that_is_left_in_the_story_is_pointed_out():
    before = retyped(edition(), "values the company at $9 billion", "of $1.2 billion has closed")
    after = retyped(before, "raises $1.2 billion for", "raises $1.4 billion for")
    found = {w.line.role: w.problems[0].kind for w in warnings(before, after, Glossary.load())}
    assert (found["headline"], found["body"]) == ("figure", "figure")


def test_a_story_keeps_its_links_until_the_editor_says_that_they_no_longer_hold():
    text = "Ospreyline buys a testing firm for $650 million."
    assert "gradientwire.example/brindlewick" in links_of(retyped(edition(), RECALL, text), text)
    edited = retyped(edition(), RECALL, f"{text}\ns4 sources: none")
    assert "](" not in links_of(edited, text)
    assert "gradientwire.example/brindlewick" in shown(edited, "zh")


def test_a_story_that_was_wholly_reworded_is_still_dropped_in_every_language():
    edited = retyped(edition(), RECALL, "Ospreyline buys a testing firm.\ns4 sources: none")
    edited = changes.dropped(edited, changes.order(edited.pages["en"])[3])
    assert "Ospreyline" not in shown(edited)
    assert "Brindlewick" not in shown(edited, "zh")


def test_mending_a_quotation_adds_no_link():
    second = Evidence(id=99, about="s5", text="Vantorra also hired.", link=link(LEDGER, "hires"))
    before = extracted_edition(evidence=(*edition().evidence, second))
    edited = retyped(before, "speech model by 40%", "speech model by 45%")
    assert shown(edited).count("](") == shown(before).count("](")


@given(st.randoms(use_true_random=False))
def test_dropping_and_reordering_in_one_language_carries_to_the_others(random):
    before = edition()
    assert as_text.read_back(as_text.write_out(before), before) == before
    ids = [story.id for story in before.stories]
    order = random.sample(ids, random.randint(1, len(ids)))
    page = [line for id in order for line in before.pages["en"] if line.about == id]
    page += [line for line in before.pages["en"] if line.about not in ids]
    typed = as_text.write_out(before.but(pages=before.pages | {"en": tuple(page)}))
    edited = as_text.read_back(typed, before)
    assert changes.order(edited.pages["zh"]) == sorted(order, key=lambda id: id in ("s4", "s5"))
    assert {story.id for story in edited.stories} == set(order)
    citable = {sentence.id for sentence in before.evidence if sentence.about in order}
    assert {n for lines in edited.pages.values() for line in lines for n in line.cites} <= citable


def test_a_story_cannot_be_invented_nor_dropped_by_emptying_its_boxes():
    with pytest.raises(UsageError, match="names no story"):
        as_text.read_back(as_text.write_out(edition()) + "s99 headline: News", edition())
    for place, why in (("s99", "not on the page"), ("s4", "needs a headline")):
        with pytest.raises(UsageError, match=why):
            changes.reworded(edition(), edition(), {changes.Place("en", "brief", place, 0): ""})


def test_an_editors_sentence_is_not_credited_to_the_outlet_whose_paragraph_it_is_in():
    quoted = extracted_edition()
    body = [
        Line(role="body", about="s1", text=text, cites=(2,), by="source")
        for text in ("It seeks $400 million.", "Hallowmere objects.")
    ]
    before = quoted.but(pages={"en": (*quoted.pages["en"], *body)})
    edited = retyped(before, "$400 million", "$40 million")
    assert "It seeks $40 million. “Hallowmere objects.” (from Gradient Wire)" in shown(edited)


def test_a_brief_crosses_into_the_top_stories_and_back_and_nothing_else_changes():
    raised = changes.moved(edition(), "s4", -1, "zh")
    for page in raised.pages.values():
        assert [x.about for x in page if x.role == "headline"] == ["s1", "s2", "s3", "s4"]
    assert changes.moved(raised, "s4", 1, "en") == edition()
    assert changes.moved(edition(), "s3", 1, "en") == edition()


@given(st.randoms(use_true_random=False))
def test_two_editors_changes_to_different_sentences_both_stand_and_to_one_conflict(random):
    seen = edition()
    free = [at for at, line in changes.places(seen, "en") if line.role in ("body", "why")]
    hers, his = random.sample(free, 2)
    first = changes.reworded(seen, seen, {hers: (her_text := random.choice(["", "Hers."]))})
    first = changes.moved(first, "s2", random.choice([-1, 1]), "en")
    texts = {line.text for line in changes.reworded(first, seen, {his: "His."}).pages["en"]}
    assert {her_text, "His."} - {""} <= texts
    assert texts.isdisjoint({hers.text(seen), his.text(seen)})
    with pytest.raises(UsageError, match="changed that sentence"):
        changes.reworded(first, seen, {hers: "His."})


def test_the_text_takes_a_storys_id_in_any_form():
    odd = type(edition()).model_validate_json(
        edition().model_dump_json().replace('"s1"', '"ai:7#b"')
    )
    edited = retyped(odd, "ai:7#b why:", "note: update: none\nai:7#b why:")
    assert [(x.about, x.text) for x in edited.pages["en"] if x.by == "editor"] == [
        ("", "update: none")
    ]


def test_a_watchlist_line_outlives_other_changes_and_is_reworded_or_dropped_like_any():
    event = Watched(
        id="w1", name="Tarnwick", spellings={"en": "Tarnwick"}, links=(link(LEDGER, "t"),)
    )
    line = Line(role="watched", about="w1", text="Tarnwick hires.")
    pages = {code: (*page, line) for code, page in edition().pages.items()}
    before = changes.dropped(edition(watched=(event,), pages=pages), "s5")
    assert "Tarnwick fires." in shown(retyped(before, "Tarnwick hires.", "Tarnwick fires."))
    for edited in (
        changes.dropped(before, "w1"),
        retyped(before, "w1 watched: Tarnwick hires.", ""),
    ):
        assert "Tarnwick" not in shown(edited) + shown(edited, "zh")
