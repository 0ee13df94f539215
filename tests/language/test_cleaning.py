import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.language.cleaning import news_sentences

NEWS = "Voltara recalled 3,000 vans on Monday."
CHINESE = "砚舟科技召回三千辆货车。"


def without_boilerplate(*given, **named):
    return "\n".join(news_sentences(*given, **named))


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
        f"{NEWS} We use cookies to improve this site.",
        f"{NEWS} Register now for Ledger Live. Subscribe to our newsletter.",
        f"Home News Reviews Cars Vans Trucks Bikes Deals About Contact Search us.\n{NEWS}",
        "Voltara recalled 3,000 vans on Monday .[1]",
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
        "The regulator found that the site uses cookies to track children.",
        "The banner said “we use cookies” but offered no way to refuse.",
        "The flaw needs the victim to enable JavaScript and click here or there.",
        "Brokers earn a commission on every van.",
        "Voltara, which denies the fault, did not answer a request for comment.",
        "Pupils who read more score higher.",
        "The article was first published in a journal that has since withdrawn it.",
        "The crash is in argv[1] of the parser.",
        "[Satire] Voltara buys the moon.",
        "【辟谣】砚舟科技将被收购。",
        "该网站因未经授权转载文章被罚。",
        "Laut Gericht verwendet die Seite Cookies ohne Zustimmung.",
        "Der Chef sagte: „Wir schließen das Werk.“\nDanach ging er.",
        "कंपनी ने गाड़ियाँ वापस बुलाईं।\nमरम्मत मुफ़्त होगी।",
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


def test_a_sentence_on_the_headlines_subject_is_never_furniture():
    text = "This site uses cookies, the banner claims."
    assert without_boilerplate(text, "Voltara recalls vans") == ""
    assert without_boilerplate(text, "Court bans cookie banners") == text


@pytest.mark.parametrize(
    ("news", "furniture"),
    [
        ("Voltara ruft 3.000 Wagen zurück.", "Der Beitrag Rückruf erschien zuerst auf Blatt."),
        ("Voltara rappelle ses camions.", "Abonnez-vous à notre lettre."),
        ("Voltara retira sus furgonetas.", "Utilizamos cookies propias y de terceros."),
        ("Voltara wycofuje 3 tys. aut.", "Czytaj też: Ceny paliw rosną."),
        ("ボルタラは車両を回収した。", "記事の無断転載を禁じます。"),
    ],
)
def test_furniture_goes_in_other_languages(news, furniture):
    assert without_boilerplate(f"{news} {furniture}") == news


def test_a_publishers_boilerplate_goes_only_from_its_own_text():
    text = f"An anonymous reader quotes a report from Circuit Ledger: {NEWS}"
    assert without_boilerplate(text, url="https://news.slashdot.org/story/1") == NEWS
    assert without_boilerplate(text, url="https://ledger.example/1") == text


@given(st.text() | st.text("aB. \n|｜【】[]()。，获悉…"))
def test_cleaning_adds_no_letter(text):
    assert set(without_boilerplate(text)) <= {*text, " ", "\n"}


def test_a_lists_numbers_do_not_cut_its_sentence():
    text = "车主应采取以下措施：1.停止充电；2.联系门店。费用：1.5万元。"
    assert without_boilerplate(text) == "车主应采取以下措施：停止充电；联系门店。\n费用：1.5万元。"


@pytest.mark.parametrize(
    "trail", ["Breadcrumb News & Views Vans", "Skip to content Motoring", "Home › News › Vans"]
)
def test_navigation_is_not_quoted_with_the_sentence_that_it_runs_into(trail):
    text = f"{trail} Today we are recalling every Voltara van. {NEWS}"
    assert without_boilerplate(text, "Voltara recalls its vans") == NEWS
    named = "Breadcrumb Labs raised money for its vans."
    assert without_boilerplate(named, "Breadcrumb Labs raises money") == named
