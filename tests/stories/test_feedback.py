from datetime import timedelta

from reporter.records import Mark
from reporter.stories.ranking import rank
from tests.support.headlines import FERRY, GLOSSARY, NOW, RECALL, briefing, item, titles

MARKED = [
    "Quillon granted patent on battery cooling plate",
    "Patent granted for the battery separator of Ostrel",
    "Verdane granted a patent for its sodium battery anode",
]
ALIKE, OTHER = "Tarnwick granted battery patent", "Analysts expect a glut of battery metals"


def marked(headlines, more=False, days=1):
    at = NOW - timedelta(days=days)
    return [Mark(items=(item(title),), more=more, at=at) for title in headlines]


def ranking(headlines, marks):
    items = [*map(item, headlines), RECALL, FERRY]
    return rank(items, briefing(keywords=["battery"]), (), GLOSSARY, NOW, marks=marks)


def scores(headlines, marks):
    return {s.items[0].title: s.score for s in ranking(headlines, marks).candidates}


def test_three_marks_keep_off_what_is_like_them_and_leave_the_rest_of_the_topic_alone():
    found = ranking([ALIKE, OTHER], marked(MARKED))
    assert titles(story for story in found.left_out if story.feedback) == [ALIKE]
    assert scores([ALIKE, OTHER], marked(MARKED))[OTHER] == scores([ALIKE, OTHER], [])[OTHER]


def test_one_mark_nudges_and_opposite_marks_cancel():
    plain = scores([ALIKE], [])[ALIKE]
    less, more = marked(MARKED[:1]), marked(MARKED[:1], more=True)
    assert scores([ALIKE], less)[ALIKE] < plain < scores([ALIKE], more)[ALIKE]
    assert scores([ALIKE], less + more)[ALIKE] == plain


def test_marks_fade():
    by_age = [scores([ALIKE], marked(MARKED, days=n)).get(ALIKE, 0) for n in (60, 120, 170, 181)]
    assert 0 == by_age[0] < by_age[1] < by_age[2] < by_age[3] == scores([ALIKE], [])[ALIKE]


def test_a_marked_story_is_itself_kept_off_or_listed():
    stray = "Town choir wins regional contest"
    marks = [*marked([stray], more=True), Mark(items=(FERRY,), more=False, at=NOW)]
    assert set(scores([stray], marks)) == {stray, RECALL.title}
