import pytest

from reporter.delivery.chat import blocks
from reporter.editing.as_text import read_back, write_out
from reporter.gate.lines import check_line
from reporter.records import Line
from reporter.render.report import render_mail, render_report
from reporter.render.templates import Templates
from reporter.render.view import view
from tests.support.editions import edition
from tests.support.material import GLOSSARY, item, material, story

TEMPLATES = Templates()
HEARING = Line(role="upcoming", text="Friday: a judge hears the case.", cites=(1,))


def with_hearing():
    made = edition()
    return made.but(pages=made.pages | {"en": (*made.pages["en"], HEARING)})


def test_a_coming_event_is_in_every_format_with_its_source():
    made = with_hearing()
    report, mail = render_report(made, "en", TEMPLATES), render_mail(made, "en", TEMPLATES)
    page = view(made, "en", TEMPLATES)
    chat = str(list(blocks(page, lambda key: key.replace("upcoming", "What to watch"))))
    for text in (report.markdown, report.html, mail.text, mail.html, chat):
        section = text.partition("What to watch")[2]
        assert "a judge hears the case." in section
        assert made.evidence[0].link.url in section


def test_a_page_with_no_coming_event_has_no_heading_for_them():
    assert "What to watch" not in render_report(edition(), "en", TEMPLATES).markdown


def test_an_editor_can_reword_a_coming_event():
    made = with_hearing()
    edited = read_back(write_out(made).replace("hears the case", "hears the suit"), made)
    [line] = [line for line in edited.pages["en"] if line.role == "upcoming"]
    assert (line.text, line.cites) == ("Friday: a judge hears the suit.", (1,))


@pytest.mark.parametrize(
    ("source", "when", "stopped_for"),
    [
        ("A judge will hear the Voltara case on Friday in Oslo.", "Friday", []),
        ("A judge will hear the Voltara case next week in Oslo.", "Next week", []),
        ("Ein Richter wird den Fall Voltara am 9. Januar in Oslo verhandeln.", "9 January", []),
        ("A judge will hear the Voltara case on Friday in Oslo.", "Monday", ["date"]),
    ],
)
def test_a_coming_event_needs_the_date_that_its_source_gives(source, when, stopped_for):
    made = material(story(1, item("Voltara is sued", source)))
    line = Line(role="upcoming", text=f"{when}: a judge will hear the Voltara case.", cites=(2,))
    assert [found.kind for found in check_line(line, "en", made, GLOSSARY)] == stopped_for
