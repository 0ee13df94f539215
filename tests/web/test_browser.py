import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
import time_machine
from playwright.sync_api import sync_playwright

from reporter.delivery.sending import send_owed
from reporter.store import channels, subscribers
from reporter.store.subscribers import Subscriber
from reporter.web import subscribing
from tests.render.test_in_a_browser import LOWEST_CONTRAST
from tests.support.editions import corrected, edition
from tests.support.site import ODD_ID, renamed
from tests.support.smtp import MailServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ANA = "ana.with.a.rather.long.address.for.a.small.phone@example.com"
LONG_PROSE = {
    "en": "The filing, which names Rechtsschutzversicherungsgesellschaften among its claimants, "
    "says that quillon-labs/Quillon-Reasoner-235B-A22B-Instruct-2603-FP8-Dynamic lost $1,250,000,"
    "000.00 of reserved capacity, as set out at example.com/filings/2026/03/quillon_v_hallowmere. ",
    "zh": "起诉书称，Quillon-Reasoner-235B-A22B-Instruct-2603-FP8-Dynamic模型在训练途中失去了"
    "价值12.5亿美元的预留算力，而对方坚称《算力服务框架协议（2025年修订版）》允许单方面削减。",
}


@pytest.fixture(scope="module")
def server():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="module")
def page(server):
    """After the mail server, since Playwright takes this thread's event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        phone = {"width": 320, "height": 640}
        yield browser.new_page(viewport=phone, java_script_enabled=False, locale="en-GB")
        browser.close()


@pytest.fixture
def press(page):
    def press(role, name, expecting):
        with page.expect_navigation():
            page.get_by_role(role, name=name).first.dispatch_event("click")
        assert expecting in page.inner_text("body")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    return press


def choose(page, briefing, option):
    page.get_by_role("group", name=briefing).get_by_label(option).dispatch_event("click")


def test_a_reader_signs_up_confirms_pauses_and_leaves_with_no_script(site, server, page, press):
    site.configure(smtp=server.settings())
    page.goto(site.url)
    page.get_by_label("Email address").fill(ANA)
    press("button", "Subscribe", "Check your inbox")
    with ThreadPoolExecutor() as pool:
        pool.submit(send_owed, site.db, site.settings, patience=0).result()
    page.goto("about:blank")
    page.set_content(server.received[0].html)
    press("link", "Confirm subscription", "Send AI Daily to")
    press("button", "Yes, subscribe me", "You are subscribed")

    press("link", "Change your preferences", "Send me every edition")
    page.get_by_label("Pause").check()
    page.get_by_label("Language").select_option(label="中文")
    press("button", "Save", "设置已保存")
    assert site.people() == [Subscriber(ANA, "ai", "zh", paused=True)]

    page.goto(site.mailed_link())
    press("button", "Yes, subscribe me", "Already subscribed")
    assert site.people() == [Subscriber(ANA, "ai", "zh", paused=True)]

    page.goto(site.link("unsubscribe", 1))
    press("button", "退订", "已退订")
    assert site.states() == ["unsubscribed"]


def test_a_tab_left_open_changes_only_what_the_reader_changes(site, page, press):
    site.configure(signup=True)
    page.goto(site.link("preferences", site.add(ANA)))
    choose(page, "Board Notes", "Subscribe, after")
    press("button", "Save", "open the link")
    assert page.get_by_label("Waiting for you to confirm").is_checked()
    site.client.post(site.mailed_link())
    page.get_by_label("Language").select_option("zh")
    press("button", "Save", "设置已保存")
    assert site.people() == [Subscriber(ANA, "ai", "zh"), Subscriber(ANA, "board", "en")]


def test_a_newcomer_learns_the_schedule_and_language_and_has_something_to_read(site, page, press):
    site.configure(signup=True, ai={"schedule": "30 7 * * 1-5", "timezone": "Asia/Shanghai"})
    site.publish(edition())
    page.goto(site.url)
    assert "Monday to Friday at 07:30, Beijing time" in page.inner_text("main")
    assert page.inner_text("main").count("written in English only") == 1
    for box in page.get_by_role("checkbox").all():
        box.dispatch_event("click")
    page.get_by_label("Email address").fill(ANA)
    page.get_by_label("Language").select_option("zh")
    press("button", "Subscribe", "Board Notes is not written in the language that you chose")
    page.reload()
    assert len(site.letters()) == 1
    page.goto(site.mailed_link())
    assert "将以英语发送" in page.inner_text("main")
    press("button", "确认订阅", "周一至周五 07:30")
    confirmed = page.get_by_role("link", name="修改订阅设置").get_attribute("href")
    press("link", "阅读最新一期", "Quillon Labs 起诉")
    page.goto(site.origin + confirmed)
    assert "周一至周五 07:30" in page.inner_text("main")
    assert "/archive/" not in page.content()


def test_leaving_one_briefing_names_the_other_and_offers_one_button_back(site, page, press):
    site.add(ANA, "board")
    page.goto(site.link("unsubscribe", site.add(ANA)))
    press("button", "Unsubscribe", "You still get Board Notes.")
    press("button", "Subscribe again", "Waiting for you to confirm")
    assert site.states() == ["active", "unsubscribed"]
    site.client.post(site.mailed_link())
    assert site.states() == ["active", "active"]


@pytest.mark.parametrize(
    ("limit", "why"), [("PER_CLIENT_HOURLY", "in an hour"), ("PER_ADDRESS_DAILY", "tomorrow")]
)
def test_over_a_limit_it_says_what_was_saved_and_promises_no_mail(
    site, page, press, monkeypatch, limit, why
):
    monkeypatch.setattr(subscribing, limit, 0)
    site.configure(signup=True)
    page.goto(site.link("preferences", site.add(ANA)))
    choose(page, "AI Daily", "Pause")
    choose(page, "Board Notes", "Subscribe, after")
    press("button", "Save", "This much is saved: AI Daily is paused.")
    choose(page, "Board Notes", "Subscribe, after")
    press("button", "Save", why)
    assert (site.people(), site.letters()) == ([Subscriber(ANA, "ai", paused=True)], [])


def test_a_cap_is_called_a_delay_and_every_dead_end_has_a_way_home(site, page, press):
    site.configure(smtp={"host": "127.0.0.1", "sender": "daily@example.com", "per_hour": 1})
    with site.db.write() as connection:
        now, limits = time.time(), channels.Limits(5, per_hour=1)
        channels.register(connection, "mail", now)
        channels.take_turn(connection, "mail", limits, channels.Turn(now), now)
    page.goto(site.url)
    page.get_by_label("Email address").fill(ANA)
    press("button", "Subscribe", "Our mail is delayed")
    press("link", "home page", "Email address")
    for url, reason in [
        (site.url + "/nope", "not found"),
        (site.mailed_link()[:-9], "not complete"),
    ]:
        page.goto(url)
        assert reason in page.inner_text("h1")
        press("link", "home page", "Email address")


def test_a_reader_moves_from_the_index_through_days_and_languages(site, page, press):
    site.configure(public_archive="ai")
    for day in (9, 10):
        site.publish(edition(date=date(2026, 3, day)))
    page.goto(f"{site.url}/archive/ai/")
    press("link", "Quillon sues", "Tuesday 10 March 2026")
    press("link", "Previous", "Next · Tuesday 10 March 2026")
    press("link", "中文", "2026 年 3 月 9 日")
    page.get_by_role("link", name="本条链接").nth(1).dispatch_event("click")
    assert page.url.endswith("/2026-03-09.zh.html#s2")
    assert "Tessarine 融资" in page.inner_text(":target")
    source = page.get_by_text("Tessarine raised $1.2 billion at")
    assert source.is_hidden()
    page.get_by_text("查看来源原文").nth(1).dispatch_event("click")
    assert source.is_visible()
    assert source.evaluate("quote => getComputedStyle(quote).borderLeftWidth") == "2px"


@pytest.mark.parametrize(("language", "scheme"), [("en", "dark"), ("zh", "light")])
def test_long_prose_fits_a_small_phone_and_can_be_read(site, page, language, scheme):
    made, prose = edition(), LONG_PROSE[language]
    lines = tuple(line.but(text=prose * 3) for line in made.pages[language])
    evidence = tuple(sentence.but(text=prose) for sentence in made.evidence)
    site.configure(public_archive="ai")
    for day in (9, 10):
        site.publish(edition(date=date(2026, 3, day), pages={language: lines}, evidence=evidence))
    page.emulate_media(color_scheme=scheme)
    for path in ("/", "/archive/ai", f"/archive/ai/2026-03-10.{language}.html"):
        page.goto(f"{site.url}{path}?lang={language}#s1")
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert prose[:20] in page.inner_text("body")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5


WEEKLY = {"weekly": "Fri 16:00"}
CHINESE_WEEKLY = Subscriber(ANA, "ai", "zh", receives="weekly")


def sign_up(site, page, press, *titles, language="en", receives="daily"):
    page.goto(site.url)
    for title in titles:
        page.get_by_role("checkbox", name=title).dispatch_event("click")
    page.get_by_label("Email address").fill(ANA)
    page.get_by_label("Language").select_option(language)
    page.get_by_label("What to send").select_option(receives)
    press("button", "Subscribe", "Check your inbox")
    return site.mailed_link()


def confirm(page, press, link, expecting="You are subscribed"):
    page.goto(f"{link}?lang=en")
    press("button", "Yes, subscribe me", expecting)


def test_a_link_that_is_asked_for_again_and_a_return_keep_the_choices(site, page, press):
    site.configure(signup=True, ai=WEEKLY)
    preferences = site.link("preferences", site.add(ANA, "board"))
    sign_up(site, page, press, "AI Daily", language="zh", receives="weekly")
    page.goto(preferences)
    choose(page, "AI Daily", "Mail me the link again")
    with time_machine.travel(timedelta(minutes=2)):
        press("button", "Save", "open the link")
        assert "saved" not in page.inner_text("main").lower()
        assert len(site.letters()) == 2
        confirm(page, press, site.mailed_link())
        assert site.people()[1] == CHINESE_WEEKLY
        page.goto(site.link("unsubscribe", 2) + "?lang=en")
        press("button", "Unsubscribe", "You are unsubscribed")
        press("button", "Subscribe again", "Waiting for you to confirm")
        confirm(page, press, site.mailed_link())
    assert site.people()[1] == CHINESE_WEEKLY


def test_the_lack_of_a_weekly_review_is_told_before_confirming(site, page, press):
    site.configure(signup=True, ai=WEEKLY)
    link = sign_up(site, page, press, "Board Notes", receives="weekly")
    assert "Board Notes has no weekly review" in page.inner_text("main")
    page.goto(link)
    assert "Board Notes has no weekly review" in page.inner_text("main")


@pytest.mark.parametrize(("order", "last"), [(1, "You are subscribed"), (-1, "Already subscribed")])
def test_of_two_sign_ups_the_later_stands_in_either_order(site, page, press, order, last):
    site.configure(ai=WEEKLY)
    links = [
        sign_up(site, page, press),
        sign_up(site, page, press, language="zh", receives="weekly"),
    ]
    for link, expecting in zip(links[::order], ("You are subscribed", last), strict=True):
        confirm(page, press, link, expecting)
    assert site.people() == [CHINESE_WEEKLY]


def test_ticking_both_briefings_adds_the_second_and_leaves_the_first(site, page, press):
    site.configure(signup=True, ai=WEEKLY)
    confirm(page, press, sign_up(site, page, press, "AI Daily", language="zh", receives="weekly"))
    confirm(page, press, sign_up(site, page, press, "AI Daily", "Board Notes"))
    assert site.people() == [CHINESE_WEEKLY, Subscriber(ANA, "board", "en")]


def test_back_and_reload_show_the_page_and_do_nothing_again(site, page, press):
    page.goto(site.url)
    for typed, answer in (("ana@", "does not look like"), (ANA, "Check your inbox")):
        page.get_by_label("Email address").fill(typed)
        press("button", "Subscribe", answer)
    confirm(page, press, site.mailed_link())
    press("link", "Change your preferences", "Send me every edition")
    for option in ("Pause", "Send me every edition"):
        choose(page, "AI Daily", option)
        press("button", "Save", "are saved")
    page.go_back()
    assert page.get_by_label("Send me every edition").is_checked()
    page.goto(site.link("unsubscribe", 1))
    press("button", "Unsubscribe", "You are unsubscribed")
    with site.db.write() as connection:
        subscribers.admit(connection, Subscriber(ANA, "ai"))
    headings = []
    while "does not look like" not in page.inner_text("main"):
        assert page.reload().request.method == "GET"
        headings.append(page.inner_text("h1"))
        page.go_back()
    assert {"You are subscribed", "Your preferences", "Check your inbox"} < set(headings)
    assert (site.people(), len(site.letters())) == ([Subscriber(ANA, "ai", "en")], 1)


@time_machine.travel("2026-03-10T12:00:00Z")
def test_preferences_say_when_the_next_mail_comes_and_whether_anything_was_saved(site, page, press):
    site.configure(ai=WEEKLY)
    page.goto(site.link("preferences", site.add(ANA)))
    press("button", "Save", "Nothing was changed")
    assert "due on Wednesday 11 March" in page.inner_text("main")
    page.get_by_label("What to send").select_option("weekly")
    press("button", "Save", "due on Friday 13 March")
    assert "every day" not in page.inner_text("main")
    choose(page, "AI Daily", "Pause")
    press("button", "Save", "AI Daily is paused")
    assert "due on" not in page.inner_text("main")


def test_a_link_to_a_corrected_story_shows_its_own_correction(site, page):
    def fixed(made, story, note):
        lines = (x.but(text=f"{x.text}!") if x.about == story else x for x in made.pages["en"])
        pages = made.pages | {"en": tuple(lines)}
        return made.but(pages=pages, corrections=made.corrections + corrected(note))

    def notices(story):
        page.goto(f"{site.url}/archive/ai/2026-03-10.en.html#{story}")
        shown = page.locator(".notice:visible").all()
        return [one.inner_text() for one in shown if 0 < one.bounding_box()["y"] < 600]

    site.configure(public_archive="ai")
    once = fixed(edition(), "s2", "The sum was wrong.")
    for revision in (edition(), once, fixed(once, "s4", "So was the date.")):
        site.publish(revision)
    assert notices("s2") == ["Correction: The sum was wrong."]
    assert notices("s3") == []
    assert notices("s4") == ["Correction: So was the date."]


def test_switching_language_keeps_the_story_and_the_search(site, page, press):
    site.configure(public_archive="ai")
    site.publish(renamed(edition(), "s2", ODD_ID))
    page.goto(f"{site.url}/archive/ai")
    page.get_by_label("Find a story").fill("Tessarine")
    press("button", "Search", "Tessarine raises")
    press("link", "中文", "Tessarine 融资")
    press("link", "Tessarine 融资", "今日要闻")
    assert "Tessarine 融资" in page.inner_text(":target")
    press("link", "English", "TOP STORIES")
    assert "Tessarine raises" in page.inner_text(":target")
    page.locator(":target ~ .meta").get_by_role("link", name="中文").first.dispatch_event("click")
    assert "Tessarine 融资" in page.inner_text(":target:lang(zh)")
