from datetime import timedelta

import pytest

from reporter.records import Mark
from reporter.stories.ranking import rank
from tests.support.headlines import FERRY, GLOSSARY, NOW, RECALL, briefing, item, titles

# Three headlines to mark, two more of their kind, and two of another kind with the same names.
KINDS = {
    "funding": (
        [
            "Quillon raises $40M for battery recycling",
            "Battery recycling startup Verdane lands $12 million from Quillon",
            "Quillon-backed battery recycling firm closes Series B",
        ],
        ["Tarnwick secures €90 million to make batteries", "电池企业海岚完成2亿元B轮融资"],
        ["Quillon opens battery recycling plant in Leeds", "Battery recycling rules raise costs"],
    ),
    "reviews in Chinese": (
        ["奎隆家用电池评测：续航不错", "奎隆便携电池开箱", "实测奎隆新款车载电池"],
        ["维丹储能电池测评", "Tarnwick Wall 2 battery review: quiet and dear"],
        ["奎隆家用电池工厂发生火灾", "奎隆下调车载电池售价"],
    ),
    "layoffs in German": (
        [
            "Quillon streicht 400 Stellen in der Batterie-Fertigung",
            "Stellenabbau bei Quillon trifft das Werk für die Batterie",
            "Quillon plant weiteren Stellenabbau in der Batterie-Forschung",
        ],
        ["Verdane streicht jede zehnte der Stellen, weil die Batterie zu teuer ist"],
        ["Quillon baut ein neues Werk für die Batterie in Sachsen"],
    ),
    "a kind with no name": (
        [
            "Quillon granted patent on battery cooling plate",
            "Patent granted for the battery separator of Quillon",
            "Quillon granted a patent for its sodium battery anode",
        ],
        ["Tarnwick granted patent for battery swapping robot"],
        ["Quillon starts making its sodium battery", "Battery cooling plate maker goes bust"],
    ),
    "a kind with no name in Polish": (
        [
            "Quillon zaprasza na webinar o tym, jak działa bateria w domu",
            "Quillon zaprasza na bezpłatny webinar: bateria i fotowoltaika",
            "Bateria dla firm. Quillon zaprasza w środę na webinar",
        ],
        ["Verdane zaprasza na webinar o tym, ile kosztuje bateria"],
        ["Quillon zbuduje w Gdańsku fabrykę, z której wyjedzie nowa bateria"],
    ),
    "a kind with no name in Chinese": (
        ["维丹中标江苏电池储能项目", "维丹中标两个海外电池项目", "维丹中标电网电池采购项目"],
        ["海岚科技中标青海电池项目"],
        ["维丹电池储能产品涨价", "江苏暂停一个电池项目"],
    ),
}
BRIEFING = briefing(
    keywords=["battery", "电池", "Batterie", "bateria"], languages=["en", "de", "pl"]
)


def marked(headlines, more=False, days=1):
    at = NOW - timedelta(days=days)
    return [Mark(items=(item(title),), more=more, at=at) for title in headlines]


def ranking(headlines, marks):
    return rank([*map(item, headlines), RECALL, FERRY], BRIEFING, (), GLOSSARY, NOW, marks=marks)


def scores(headlines, marks):
    return {s.items[0].title: s.score for s in ranking(headlines, marks).candidates}


def kept_off(headlines, marks):
    """Each is ranked apart, since bare headlines with the same names may be taken for one story."""
    left_out = (story for one in headlines for story in ranking([one], marks).left_out)
    return titles(story for story in left_out if story.feedback < -2)


@pytest.mark.parametrize("kind", KINDS)
def test_three_marks_keep_a_kind_off_and_spare_its_company_and_subject(kind):
    examples, alike, others = KINDS[kind]
    assert kept_off(alike + others, marked(examples)) == alike
    listed = ranking(others, marked(examples)).candidates
    assert {*others, RECALL.title} <= {one.title for story in listed for one in story.items}


def test_marks_on_several_kinds_do_not_blur():
    marks = marked(title for examples, _, _ in KINDS.values() for title in examples)
    for _, alike, others in KINDS.values():
        assert kept_off(alike + others, marks) == alike


def test_a_kind_is_found_below_a_vague_headline_or_by_likeness_to_other_marks():
    examples, [title, _], _ = KINDS["funding"]
    told_below = item("A good week for Ostrel", "Ostrel has raised $30 million from two funds.")
    for third in (told_below, item("Investors pile into recycling startup Ostrel")):
        marks = [*marked(examples[:2]), Mark(items=(third,), more=False, at=NOW)]
        assert kept_off([title], marks) == [title]
    assert kept_off([title], [*marked(examples[:2]), *marked(["Ferry strike ends"])]) == []


def test_one_mark_nudges_and_opposite_marks_cancel():
    examples, [title, _], _ = KINDS["funding"]
    plain = scores([title], [])[title]
    less, more = marked(examples[:1]), marked(examples[1:2], more=True)
    assert scores([title], less)[title] < plain < scores([title], more)[title]
    assert scores([title], less + more)[title] == plain


def test_more_brings_back_a_kind_that_is_otherwise_filler():
    examples, [_, review], _ = KINDS["reviews in Chinese"]
    assert review not in scores([review], [])
    assert review in scores([review], marked(examples, more=True))


def test_marks_fade():
    examples, [title, _], _ = KINDS["funding"]
    by_age = [scores([title], marked(examples, days=n)).get(title, 0) for n in (90, 120, 170, 181)]
    assert 0 == by_age[0] < by_age[1] < by_age[2] < by_age[3] == scores([title], [])[title]


def test_a_marked_story_is_itself_kept_off_or_listed():
    stray = "Town choir wins regional contest"
    marks = [*marked([stray], more=True), Mark(items=(FERRY,), more=False, at=NOW)]
    assert set(scores([stray], marks)) == {stray, RECALL.title}
