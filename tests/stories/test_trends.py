from reporter.stories.trends import count_themes, rising
from tests.support.material import GLOSSARY, briefing, item, story

HEADLINES = [
    "Tesla opens a plant with Intel",
    "特斯拉下调售价",
    "Regulator questions Tesla and Uber",
]
QUIET = [{"Tesla": 1, "Tariffs": 3}, {"Tariffs": 4}, {"Tariffs": 4}, {"Tariffs": 4}]


def stories(headlines):
    return [story(number, item(headline)) for number, headline in enumerate(headlines, 1)]


def themes(headlines=HEADLINES, history=QUIET, **settings):
    return rising(stories(headlines), history, briefing(**settings), GLOSSARY)


def test_a_story_counts_once_however_many_outlets_tell_it():
    told = story(1, item("Tesla lays off staff"), item("特斯拉裁员"), item("Layoffs at Tesla"))
    elsewhere = story(2, item("Tesla biopic opens"), on_topic=False)
    assert count_themes([told, elsewhere], GLOSSARY) == {"Layoffs": 1, "Tesla": 1}


def test_one_companys_busy_day_is_no_trend():
    assert themes(["Tesla opens a plant", "Tesla shows a van", "Tesla hires a designer"]) == []


def test_a_theme_of_the_lowest_candidates_is_no_trend():
    assert themes([*["The harbour reopens"] * 49, *HEADLINES]) == []


def test_a_rising_name_comes_with_its_counts_and_stories():
    (theme,) = themes()
    assert theme.name == {"en": "Tesla", "zh": "特斯拉"}
    assert (theme.count, theme.usual, theme.stories) == (3, 0.2, ("s1", "s2", "s3"))
    assert [link.title for link in theme.links] == HEADLINES


def test_a_subject_rises_across_companies_and_languages():
    (theme,) = themes(["Voltara recalls vans", "砚舟召回货车", "Brindlewick buses recalled"])
    assert theme.name == {"en": "Recalls", "zh": "召回"}


def test_nothing_rises_without_enough_history():
    assert themes(history=QUIET[:2]) == []


def test_the_usual_or_a_single_story_is_no_trend():
    assert themes(history=[{"Tesla": 2, "Tariffs": 2}] * 5) == []
    assert themes(HEADLINES[:1]) == []


def test_a_busy_day_is_no_trend():
    assert themes(HEADLINES[:1] * 9, history=[{"Tesla": 1}] * 5) == []


def test_the_briefings_own_keywords_are_no_theme():
    assert themes(keywords=["特斯拉"]) == []


def test_themes_of_the_same_stories_are_shown_once():
    assert len(themes([f"Tesla recalls {what}" for what in ("vans", "cars", "seats")])) == 1


def test_there_are_at_most_three():
    names = ["Tesla", "Nvidia", "Intel", "Qualcomm"]
    headlines = [
        f"{name} grows with {name[:3]}{end}" for name in names for end in ("ara", "ion", "ex")
    ]
    assert len(themes(headlines, history=[{"Tariffs": 20}] * 3)) == 3
