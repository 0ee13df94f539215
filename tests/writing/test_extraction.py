import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.records import Line
from reporter.writing import extraction as extraction
from reporter.writing.layout import fit
from tests.support.material import item, material, project, story

LEAD = "Voltara recalled 3,000 vans in Norway on Monday after brakes failed in the cold."
RECALL = item("Voltara recalls 3,000 vans", LEAD)
RECALL_ZH = item(
    "Voltara 召回货车", "Voltara 周一在挪威召回三千辆货车，原因是低温下刹车失灵。", "suanli.example"
)
PLANT_ZH = item(
    "砚舟科技新建电池工厂", "砚舟科技宣布投资二十亿元在合肥建厂，预计明年投产。", "suanli.example"
)
ROUND = item("Tessarine raises $1.2B", "Tessarine will spend the money on two cell plants in Ohio.")
BUSES = item("Brindlewick wins bus order", "Oslo agreed to buy 90 buses from Brindlewick by 2028.")


def page(*stories, language="en", **options):
    return extraction.extracted(material(*stories, **options), language)


def texts(lines, *roles):
    return [line.text for line in lines if line.role in roles]


def subject(*headlines, language="en"):
    lines = [Line(role="headline", text=text, about=text) for text in headlines]
    return [line.text for line in extraction.subject(lines, language)]


def test_a_release_is_told_with_its_notes():
    notes = "Saved routes can now be shared with a whole fleet."
    assert texts(page(story(1, item("Chargemap App 4.9", notes))), "body") == [notes]


def test_every_line_is_the_evidence_that_it_cites():
    made = material(story(1, RECALL), story(2, ROUND), projects=[project("a/b", "A charger map.")])
    evidence = {one.id: one.text for one in made.evidence}
    lines = extraction.extracted(made, "en")
    roles = ["subject", "headline", "body", "headline", "body", "project"]
    assert [line.role for line in lines] == roles
    for line in lines:
        assert line.by == "source"
        assert line.text == "; ".join(evidence[number] for number in line.cites)


@pytest.mark.parametrize(("language", "own"), [("en", RECALL), ("zh", RECALL_ZH)])
def test_a_story_is_told_in_the_readers_language(language, own):
    lines = page(story(1, RECALL, RECALL_ZH), language=language)
    assert texts(lines, "headline", "body") == [own.title, own.summary]


def test_a_story_in_another_language_runs_lower_and_still_runs():
    stories = story(1, PLANT_ZH), story(2, RECALL, RECALL_ZH)
    assert texts(page(*stories), "headline") == [RECALL.title, PLANT_ZH.title]
    assert texts(page(*stories, language="zh"), "headline") == [PLANT_ZH.title, RECALL_ZH.title]


def test_stories_in_the_pages_language_take_the_full_places_first():
    foreign = [story(n, PLANT_ZH) for n in range(6)]
    lines = page(*foreign, story(7, RECALL), story(8, ROUND), places=2)
    assert texts(lines, "headline") == [RECALL.title, ROUND.title]


def test_the_first_stories_with_text_run_in_full_and_the_rest_as_briefs():
    bare = item("Quillon closes its depot")
    stories = story(1, bare, brief_only=True), story(2, RECALL), story(3, ROUND), story(4, BUSES)
    lines = page(*stories, places=2)
    assert texts(lines, "headline") == [RECALL.title, ROUND.title]
    assert texts(lines, "brief") == [bare.title, BUSES.title]


@pytest.mark.parametrize(
    "teaser", ["Is this the end for Voltara vans?", "Voltara just recalled vans and it's wild"]
)
def test_a_plain_headline_beats_a_teaser(teaser):
    lines = page(story(1, item(teaser, LEAD, "hype.example"), RECALL))
    assert texts(lines, "headline") == [RECALL.title]


def test_a_brief_with_only_a_teaser_says_what_happened_instead():
    lines = page(story(1, item("Why were Voltara vans recalled?", LEAD), brief_only=True))
    assert texts(lines, "brief") == [LEAD]


@pytest.mark.parametrize(
    "summary",
    [
        "Voltara has recalled 3,000 vans.",
        "Owners in Norway were told on Monday that a",
        "Why did brakes fail in Norway last winter?",
        "Brake Failures To find the fault, engineers froze six vans.",
    ],
)
def test_a_body_that_repeats_the_headline_or_is_no_whole_statement_does_not_run(summary):
    lines = page(story(1, item(RECALL.title, summary)))
    assert texts(lines, "headline", "body") == []
    assert texts(lines, "brief") == [RECALL.title]


def test_a_body_does_not_open_with_a_pronoun_whose_noun_was_left_out():
    summary = "Are you driving one? He said on Monday that Voltara recalled vans over 40 crashes."
    assert not any(
        "He said" in text for text in texts(page(story(1, item("Vans", summary))), "body")
    )


def test_a_second_sentence_follows_the_first():
    second = "It expects repairs to cost $12 million."
    lines = page(story(1, item(RECALL.title, f"{LEAD} {second} Subscribe to our newsletter.")))
    assert texts(lines, "body") == [LEAD, second]


@pytest.mark.parametrize(
    ("description", "language", "shown"),
    [
        ("🔌 A map of chargers. Any car. Anywhere. ✨", "en", "A map of chargers."),
        ("Stop getting stranded! A map of chargers.", "en", "A map of chargers."),
        ("PlugMap: a map of public chargers", "en", "A map of public chargers"),
        ("A map of chargers | 开源的充电桩地图", "zh", "开源的充电桩地图"),
        (
            f"An offline map of public chargers, with {'prices, ' * 15}",
            "en",
            "An offline map of public chargers",
        ),
    ],
)
def test_a_project_says_what_it_is_and_no_more(description, language, shown):
    lines = page(projects=[project("a/plugmap", description)], language=language)
    assert texts(lines, "project") == [shown]
    assert texts(lines, "subject") == ["a/plugmap"]


def test_the_preheader_has_other_news_than_the_subject():
    assert subject(RECALL.title, ROUND.title, BUSES.title) == [
        f"{RECALL.title}; {ROUND.title}",
        BUSES.title,
    ]


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        ("Voltara recalls 3,000 vans", " after brakes fail in the Norwegian winter"),
        ("Tessarine raises $1.2 billion", " to build two battery cell plants in Ohio"),
        ("Voltara opens plants in Norway, Ohio, and southern Portugal", ""),
        ("Voltara announces battery supply deal with Hallowmere Cells", ""),
        ("Tessarine plans to raise $2bn", " to reach a $35bn valuation this year"),
        ("Hallowmere Battery Holdings takes over troubled van maker Voltara", ""),
        ("砚舟科技召回三千辆货车", "，涉及去年生产的两款主力车型"),
        ("Voltara will recall 3,000 vans after brake failures, sources say", ""),
        ("Voltara recalls three thousand refrigerated delivery vans", ""),
        ("Voltara recalls 3,000 vans after brakes fail in winter? Not so", ""),
        ("砚舟科技召回三千辆货车，多家媒体转发的消息纯属谣言", ""),
        ("Voltara ruft 3.000 Wagen zurück, nachdem im Winter Bremsen versagten", ""),
    ],
)
def test_a_long_subject_ends_with_a_whole_phrase_and_keeps_its_hedge(kept, dropped):
    assert subject(kept + dropped) == [kept]


def test_the_subject_is_the_lead_as_the_page_has_it():
    long = item("Voltara recalls 3,000 refrigerated delivery vans in Norway", LEAD)
    short = item("Voltara recalls delivery vans", site="wire.example")
    lines = page(story(1, long, short), story(2, ROUND))
    assert texts(lines, "subject") == texts(lines, "headline")[:1]


@pytest.mark.parametrize(
    "labelled",
    ["[Rumor] {}", "{} | Satire", "{} (Gerücht)", "{} - hoax", "【辟谣】{}", "{} [Retracted]"],
)
@pytest.mark.parametrize(
    "headline",
    [
        "Voltara recalls 3,000 vans after brakes fail in the Norwegian winter",
        "Voltara just recalled vans; owners fume",
        "Voltara recalls vans" + " and more vans" * 15,
    ],
)
@pytest.mark.parametrize("brief_only", [True, False])
def test_a_label_stays_in_the_headline_and_the_subject(labelled, headline, brief_only):
    lines = page(story(1, item(labelled.format(headline), LEAD), brief_only=brief_only))
    said = texts(fit(lines, 10), "subject", "headline", "brief")
    assert [labelled.format("").strip(" -|") in text for text in said] == [True, True]


def test_a_labelled_items_text_does_not_run_under_another_headline():
    joke = item(f"{RECALL.title} | Satire", LEAD, "jokes.example")
    lines = page(story(1, item(RECALL.title), joke))
    assert texts(lines, "headline", "body", "brief") in ([joke.title, LEAD], [RECALL.title])


@pytest.mark.parametrize(
    ("headline", "summary"),
    [
        (RECALL.title, "In addition, Voltara will pay owners of the vans $200 for each lost day."),
        (RECALL.title, "Closer to home, Voltara dealers in Ohio expect vans to sell slowly."),
        (RECALL.title, "Owners of Voltara vans, however, will wait months for new brakes."),
        (RECALL.title, "Ferry fares rise in Oslo and a glacier closes to walkers."),
        ("Voltara ruft Wagen zurück", "Außerdem zahlt Voltara den Haltern der Wagen 200 Euro."),
        ("Voltara wycofuje auta", "Ponadto Voltara zapłaci właścicielom po 200 zł za dzień."),
    ],
)
def test_a_body_opens_neither_in_mid_thought_nor_with_other_news(headline, summary):
    assert texts(page(story(1, item(headline, summary))), "headline", "body", "brief") == [headline]


@pytest.mark.parametrize(
    ("language", "headline", "first", "later"),
    [
        ("en", RECALL.title, LEAD, "Voltara has recalled 3,000 vans 4 times in 9 years of sales."),
        (
            "de",
            "Voltara ruft Wagen zurück",
            "Voltara hat am 5. Januar in Norwegen 3.000 Wagen mit defekten Bremsen zurückgerufen.",
            "Zudem sinkt der Absatz von Voltara seit Monaten.",
        ),
        (
            "ja",
            "ボルタラ、配送車を回収",
            "ボルタラは月曜日、低温でブレーキが故障したとしてノルウェーで配送車を回収した。",
            "また、ボルタラの販売は減少している。",
        ),
    ],
)
def test_a_body_opens_with_the_first_news_sentence(language, headline, first, later):
    lines = page(story(1, item(headline, f"{first} {later}")), language=language)
    assert texts(lines, "body")[0] == first


def test_a_first_sentence_that_only_repeats_the_headline_gives_way_to_the_second():
    second = "It expects repairs to cost $12 million."
    lines = page(story(1, item(RECALL.title, f"Voltara has recalled 3,000 vans. {second}")))
    assert texts(lines, "body") == [second]


def test_an_outlets_text_runs_under_its_own_headline_where_that_will_do():
    bare = item("Voltara recalls 3,000 vans in Norway", site="wire.example")
    assert texts(page(story(1, bare, RECALL)), "headline", "body") == [RECALL.title, LEAD]


def test_nothing_makes_no_page():
    assert page() == []


WORDS = st.lists(st.sampled_from([*f"{LEAD} It ? — | ; “ 砚舟 召回 ， 。 🚀".split(), "\n"])).map(
    " ".join
)
ITEMS = st.builds(item, WORDS.filter(str.strip), WORDS, st.sampled_from(["a.example", "x.com"]))


@given(st.lists(st.lists(ITEMS, min_size=1, max_size=3), max_size=4), st.sampled_from(["en", "zh"]))
def test_every_story_is_on_every_page_once(groups, language):
    stories = [story(number, *items) for number, items in enumerate(groups)]
    lines = page(*stories, language=language, places=2)
    told = [line.about for line in lines if line.role in ("headline", "brief")]
    assert sorted(told) == [one.id for one in stories]
    assert all(line.text for line in lines)
