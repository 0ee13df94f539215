import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.language.cleaning import clean_headline, without_boilerplate

NEWS = "Voltara recalled 3,000 vans on Monday."
CHINESE = "砚舟科技召回三千辆货车。"


@pytest.mark.parametrize(
    "text",
    [
        f"{NEWS}\nThe post Voltara recalls vans appeared first on Circuit Ledger.",
        f"{NEWS} The brakes may fail when […]",
        f"{NEWS} The brakes may fail when... Read more",
        f"{NEWS} The brakes may fa",
        f"{NEWS} Continue reading...",
        f"By Agents Writer\n{NEWS}",
        f"Exclusive: {NEWS}",
        f"{NEWS} In this episode, the hosts ask why.",
        f"OSLO, March 9 (Reuters) - {NEWS}",
        f"An anonymous reader quotes a report from Circuit Ledger: {NEWS}",
        f"{NEWS} Register now for Ledger Live. Subscribe to our newsletter.",
        f"Home News Reviews Cars Vans Trucks Bikes Deals About Contact Search us.\n{NEWS}",
        "Voltara recalled 3,000 vans[1] on Monday .",
    ],
)
def test_only_the_english_news_is_left(text):
    assert without_boilerplate(text) == NEWS


@pytest.mark.parametrize(
    "text",
    [
        f"36氪获悉，{CHINESE}",
        f"某某社奥斯陆3月9日电（记者某某）{CHINESE}",
        f"{CHINESE}（财联社）",
        f"IT之家 3 月 9 日消息，{CHINESE}",
        f"作者 | 某某 编辑 | 某某 {CHINESE}",
        f"{CHINESE}扫码加入读者群。",
        f"{CHINESE}原因是制动系统在...",
    ],
)
def test_only_the_chinese_news_is_left(text):
    assert without_boilerplate(text) == CHINESE


@pytest.mark.parametrize(
    "text",
    [
        "从供应链人士处获悉，砚舟科技将减产。",
        "Norway will follow US rules on batteries.",
        "Voltara will share this data with insurers.",
        "Drivers can sign up for the plan and buy tickets in the app.",
        "Getty Images sued Voltara.",
        "砚舟的充电桩支持扫码支付。",
        "Voltara copied the design without permission.",
        "The tool runs on .NET and costs $0.50 a day.",
        "Voltara has been in a dispute with its dealers since May",
    ],
)
def test_news_that_resembles_furniture_is_kept(text):
    assert without_boilerplate(text) == text


def test_spaces_left_by_links_are_closed_up():
    text = "Voltara ( a van maker ), not Tessarine 's unit , won ."
    assert without_boilerplate(text) == "Voltara (a van maker), not Tessarine's unit, won."


def test_a_listing_has_no_text():
    listing = "Article URL: https://a.example/1\nComments URL: https://b.example/2\nPoints: 6"
    assert without_boilerplate(f"{listing}\n# Comments: 0") == ""


def test_a_masthead_ends_at_the_title():
    title = "Voltara recalls its vans"
    assert without_boilerplate(f"In Brief 2:01 PM · Motoring Writer {title} {NEWS}", title) == NEWS
    assert without_boilerplate(f"{title} in Norway.", title) == f"{title} in Norway."


@pytest.mark.parametrize(
    ("title", "clean"),
    [
        ("Exclusive: Voltara recalls vans | Circuit Ledger", "Voltara recalls vans"),
        ("Voltara recalls 3,000 vans - here's why", "Voltara recalls 3,000 vans"),
        ("Show HN: 🚀 A map of chargers [video]", "A map of chargers"),
        ("【独家】砚舟科技完成三亿元融资｜融资快报", "砚舟科技完成三亿元融资"),
        ("公司快讯｜砚舟科技完成三亿元新一轮融资", "砚舟科技完成三亿元新一轮融资"),
        ("Report: Voltara to cut jobs", "Report: Voltara to cut jobs"),
        ("[Untitled]", "[Untitled]"),
    ],
)
def test_a_headline_loses_its_labels_and_keeps_its_hedges(title, clean):
    assert clean_headline(title) == clean


@given(st.text() | st.text("aB. \n|｜【】[]()。，获悉…"))
def test_cleaning_adds_no_letter_and_empties_no_headline(text):
    assert set(without_boilerplate(text)) <= {*text, " ", "\n"}
    assert bool(clean_headline(text)) == bool(text.strip())


@pytest.mark.parametrize(
    "filler",
    [
        "The Ledger reached out to Voltara.",
        "A spokesperson for Voltara declined to comment.",
        "Voltara did not immediately return a request for comment.",
        "We will update this story if we hear back.",
        "截至发稿，砚舟科技尚未回应。",
        "Owners should take these steps: 1.",
    ],
)
def test_a_sentence_that_tells_nothing_is_dropped(filler):
    assert without_boilerplate(f"Voltara recalled vans.\n{filler}") == "Voltara recalled vans."


def test_a_lists_numbers_do_not_cut_its_sentence():
    text = "车主应采取以下措施：1.停止充电；2.联系门店。费用：1.5万元。"
    assert without_boilerplate(text) == "车主应采取以下措施：停止充电；联系门店。\n费用：1.5万元。"
