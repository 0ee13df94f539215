import asyncio
import json
import re
import threading
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
import time_machine

from reporter.app import App
from reporter.delivery.enqueue import owe_edition
from reporter.editing import changes
from reporter.editions.corrections import Notice
from reporter.editions.schedule import jobs_for
from reporter.editions.transitions import offer_fresh, pass_time
from reporter.errors import ReporterError
from reporter.records import Telling, Watched
from reporter.service.duties import Runs
from reporter.service.mcp_server import mcp_server
from reporter.service.metrics import metrics
from reporter.store import editions, memory, subscribers
from reporter.store.database import Database
from tests.support.editing import ANA, Editor
from tests.support.site import serving
from tests.support.web import Page
from tests.support.week import FRIDAY, WEEK, daily, publish, publish_week


@pytest.fixture
def week(world):
    world.briefing |= {"weekly": "Fri 16:00", "timezone": "UTC"}
    publish_week(world.settings)
    return world


@pytest.fixture
def app(week):
    with closing(Database.open(week.settings)) as db:
        yield lambda: App(week.settings, db)


def review(world, *options, as_of=FRIDAY, code=0):
    done = world.command("once", "--weekly", "--json", "--as-of", as_of.isoformat(), *options)
    assert done.exit_code == code, done.output
    return json.loads(done.stdout)["editions"][0]


def text_of(result, language="en"):
    return Path(result["files"][language]["markdown"]).read_text(encoding="utf-8")


@pytest.mark.database
def test_each_affair_is_told_once_with_its_steps_and_the_daily_is_left_alone(week, app):
    before = app().find("ai")
    result = review(week)
    assert (result["kind"], result["state"], result["items"]) == ("weekly", "published", 8)
    assert [story["headline"].split()[0] for story in result["stories"]] == [
        *("Quillon", "Tessarine", "Vantorra", "Lumenfold", "Brindlewick")
    ]
    assert (
        "- **Mon 9 Mar:** Quillon seeks $400 million in costs.\n"
        "- **Wed 11 Mar:** Hallowmere countersues Quillon over cloud contract\n"
        "- **Fri 13 Mar:** Judge sends Quillon and Hallowmere cloud contract suit to trial\n\n"
        "**Where it stands (Fri 13 Mar):** A jury will hear both claims in June.\n"
    ) in text_of(result).replace(" (from Paper 0)", "")
    assert "[11 March](2026-03-11.en.html#s2)" in text_of(result)
    assert "最新进展（3 月 13 日 周五）" in text_of(result, "zh")
    assert result["files"]["en"]["html"].endswith("2026-03-13-weekly.en.html")
    assert not week.web.requests

    assert not review(week)["made_now"]
    [mail] = week.mail_to("reader")
    assert "the week in review" in mail.text
    assert app().find("ai") == before
    with app().db.read() as connection:
        told = memory.recall(connection, "ai", date.min, date.max).told
        assert len(told) == sum(map(len, WEEK.values()))
    gauges = {gauge.name: gauge.samples for gauge in metrics(app().status(limit=1))}
    sent = [
        next(s.value for s in gauges[f"reporter_{name}_mail"] if s.labels["state"] == "sent")
        for name in ("edition", "weekly_edition")
    ]
    assert sent == [0, 1]
    assert "ai, weekly review: next run Fri" in week.command("status").stdout


def test_the_watchlists_week_has_each_event_that_no_affair_tells_with_its_date(week):
    def listing(day, *links):
        names = {"name": "Pellucin", "spellings": {"en": "Pellucin"}}
        events = [Watched(id=f"s{n}", links=(link,), **names) for n, link in enumerate(links)]
        return daily(day, []).but(watched=tuple(events))

    later_a_story = daily(9, WEEK[9]).stories[2].links[0]
    moves = later_a_story.but(url="https://paper0.example/move", title="Pellucin moves to Oslo")
    publish(week.settings, listing(8, later_a_story), listing(12, moves))
    weightier = ["Floods close Danube ports", "Copper miners strike", "Airline grounds its fleet"]
    publish(week.settings, daily(10, [(5, headline, "") for headline in weightier]))
    week.briefing["watch"] = ["Quillon", "Pellucin"]
    result = review(week)
    assert [event["name"] for event in result["watched"]] == ["Pellucin"] * 2
    assert re.search(r"finance chief \(9 March\).*\n- Pellucin moves to Oslo \(12", text_of(result))

    publish(week.settings, listing(18, moves))
    alone = review(week, as_of=FRIDAY + timedelta(7))
    assert (alone["state"], alone["stories"], len(alone["watched"])) == ("published", [], 1)


def test_no_edition_falls_between_two_reviews_or_into_both(week):
    assert "Lumenfold" not in text_of(review(week, as_of=FRIDAY.replace(hour=7)))
    later = review(week, as_of=FRIDAY + timedelta(7))
    assert [story["headline"].split()[0] for story in later["stories"]] == ["Judge", "Lumenfold"]
    assert review(week, as_of=FRIDAY + timedelta(14))["state"] == "empty"


@pytest.mark.database
def test_readers_get_what_they_chose_and_neither_kind_expires_the_other(week, app):
    del week.briefing["weekly"]
    week.command("subscribers", "add", "old@example.com")
    week.briefing["weekly"] = "Fri 16:00"
    for choice in ("weekly", "both"):
        week.command("subscribers", "add", f"{choice}@example.com", "--receives", choice)
    smtp = week.config["smtp"]
    week.config["smtp"] = smtp | {"per_day": 1}
    assert review(week, code=1)["mail"]["pending"] == 2
    publish(week.settings, daily(14, WEEK[6]))
    week.config["smtp"] = smtp
    week.command("once", "--as-of", "2026-03-14T09:00Z")
    got = sorted(
        (mail.to.partition("@")[0], "week in review" in mail.text)
        for mail in week.mail.received
        if mail.to != "operator@example.com"
    )
    assert got == [
        ("both", False),
        ("both", True),
        ("old", False),
        ("reader", False),
        ("weekly", True),
    ]


@pytest.mark.parametrize("with_model", [False, True])
def test_what_an_editor_corrected_or_dropped_does_not_come_back(week, app, with_model):
    editor = app().editor(app().find("ai", date(2026, 3, 11)), "ana")
    edition = changes.dropped(editor.read(), "s3")
    fixed = [x.but(text=x.text.replace("$12 b", "$1.2 b")) for x in edition.pages["en"]]
    editor.save(
        changes.revised(edition, edition.pages | {"en": fixed}), Notice({"": "Wrong."}, False)
    )
    week.briefing["watch"] = ["Tessarine", "Brindlewick"]
    if with_model:
        week.use_model()
    result = review(week)
    said = [text_of(result), text_of(result, "zh"), *(one.data for one in week.model.questions)]
    assert "$1.2 billion" in said[0]
    assert not re.search(r"\$12 b|Brindlewick", " ".join(said))


def test_the_gate_cuts_an_invented_figure_within_a_few_requests(week):
    figures = iter(range(700, 800))

    def invented():
        return f"Quillon seeks ${next(figures)} million in costs."

    def lie(answer, asked):
        if asked.language == "en":
            answer["affairs"][0]["steps"][0]["text"] = invented()
        return answer

    week.use_model()
    week.model.script["write_weekly"] = lie
    week.model.script["revise"] = lambda answer, _: {
        "sentences": [one | {"text": invented()} for one in answer["sentences"]]
    }
    result = review(week)
    assert result["written_by"] == "model"
    assert result["llm"]["requests"] == len(week.model.questions) == 7
    assert "**Mon 9 Mar:** “Quillon seeks $400 million" in text_of(result)
    assert not re.search(r"\$7\d\d", text_of(result))
    assert "step, round 3, cut" in week.command("explain", "--weekly").stdout


def test_the_model_says_which_stories_form_an_affair_and_its_id_outlasts_its_rank(week, app):
    def ids():
        stories = app().published("ai", kind="weekly").stories
        return {entry.links[0].title.split()[0]: entry.id for entry in stories}

    review(week)
    before = ids()
    week.use_model()
    week.command("feedback", "https://paper0.example/11/s1", "--less")
    chosen = [[3], [1, 5, 7, 8, 99], [3]]
    week.model.script["pick_affairs"] = lambda *_: {"affairs": [{"stories": n} for n in chosen]}
    result = review(week, "--redo")
    [asked] = week.model.asked_to("pick_affairs")
    assert asked.listed("Marked “less”") == ["- Tessarine raises $12 billion for robots"]
    assert [story["headline"].split()[0] for story in result["stories"]] == ["Pellucin", "Quillon"]
    assert "Lumenfold will employ" in text_of(result)
    assert ids()["Quillon"] == before["Quillon"]


def test_a_story_joins_the_one_that_it_continues_however_unlike_they_read(week):
    sequel = daily(12, [(2, "Port authority orders new brakes", "They are due by May.")])
    earlier = (Telling(date=date(2026, 3, 11), story="s3"),)
    publish(week.settings, sequel.but(stories=(sequel.stories[0].but(earlier=earlier),)))
    assert re.search(r"#s3\) · \[12 March\]", text_of(review(week)))


def test_a_story_that_two_editions_printed_is_told_once(week):
    publish(week.settings, daily(11, WEEK[11][:1]).but(date=date(2026, 3, 12)))
    text = text_of(review(week))
    assert (text.count("Tessarine raises"), text.count("Tessarine is now valued")) == (1, 1)


def test_what_is_marked_less_or_is_like_it_does_not_lead(week):
    alike = "Tessarine raises $3 billion more for robots"
    publish(week.settings, daily(12, [(9, alike, "The robots are for ports.")]))
    assert review(week)["stories"][0]["headline"].startswith("Tessarine")
    assert week.command("feedback", "https://paper0.example/11/s1", "--less").exit_code == 0
    leaders = review(week, "--redo")["stories"][:3]
    assert "Tessarine" not in " ".join(story["headline"] for story in leaders)


def test_our_own_lines_are_never_shown_as_an_outlets_words(week, app):
    written = daily(12, [(9, "Marrowgate buys a port", "Marrowgate paid in shares.")])
    lines = tuple(line.but(by="model") for line in written.pages["en"])
    unprinted = tuple(one.but(text=f"{one.text} Unprinted.") for one in written.evidence)
    publish(week.settings, written.but(pages={"en": lines, "zh": lines}, evidence=unprinted))
    week.config["web"] = {"public_url": "https://daily.example", "public_archive": True}
    week.use_model()
    week.model.script["pick_affairs"] = lambda *_: {"affairs": [{"stories": [7]}, {"stories": [4]}]}
    review(week)
    assert not any("Unprinted" in asked.prompt for asked in week.model.questions)
    week.command("export", week.folder / "site")
    page = (week.folder / "site/archive/ai/2026-03-13-weekly.en.html").read_text()
    quoted = " ".join(re.findall(r"<blockquote.*?>(.*?)<", page))
    assert "Marrowgate paid" in page
    assert "Tessarine" in quoted
    assert "Marrowgate" not in quoted
    assert "Printed on 2026-03-12: Marrowgate paid" in week.command("explain", "--weekly").stdout


def test_a_failed_model_leaves_the_printed_lines_or_holds_the_review(week):
    week.use_model()
    week.model.script["*"] = lambda *_: Page({"error": {"message": "No key."}}, status=401)
    week.briefing["on_model_failure"] = "hold"
    assert review(week, code=1)["state"] == "held"
    week.briefing["on_model_failure"] = "extract"
    assert "A jury will hear" in text_of(review(week, code=3))


def test_an_editor_sends_back_changes_and_approves_the_review_and_not_the_daily(week, app, edit):
    week.use_model()
    with serving(app().db) as site:
        week.config["web"] = {"public_url": site.url}
        week.briefing |= {"approval": True, "editors": [ANA]}
        editor = Editor(week, site)
        editor.reload()
        assert review(week)["state"] == "awaiting_approval"
        assert "approve --briefing ai --weekly" in week.mail_to("ana")[0].text
        assert week.command("approve").exit_code != 0
        explained = week.command("explain", "--weekly").stdout
        out, into = (re.search(rf"(s\w+): {name}", explained)[1] for name in ("Brind", "Lumen"))
        assert week.command("edit", "--weekly", "--swap", out, into).exit_code == 0
        assert week.command("reject", "--weekly", "--note", "Be plain.").exit_code == 0
        assert "Be plain." in week.model.asked_to("write_weekly")[-1].prompt
        done = edit("text.replace('the bills unpaid', 'the cloud bills unpaid')", "--weekly")
        assert "--weekly --date 2026-03-13" in done.stdout
        page = editor.open(editor.link())
        assert "Wed 11 Mar: It calls the cloud bills" in page.text_content()
        editor.submit(page, "approve")
        editor.send()

        [mail] = week.mail_to("reader")
        assert "Lumenfold" in mail.text
        assert "Brindlewick" not in mail.text
        own = re.search(r"\S+-weekly.en.html\?key=\S+", mail.text)[0]
        earlier = re.search(r"\S+03-11.en.html\?key=\S+", mail.text)[0]
        for address in (own, own.replace(".html", ".md")):
            keys = set(re.findall(r"key=([\w.-]+)", site.client.get(address).text))
            assert keys <= {own.partition("key=")[2]}
        assert "countersues" in site.client.get(earlier).text
        assert site.client.get(own.replace("-weekly.en", ".en")).status_code == 404
        assert site.client.get(own.partition("?")[0]).status_code == 404


@pytest.mark.database
def test_a_waiting_review_is_held_when_one_of_its_editions_is_corrected(week, app):
    def correct(day):
        editor = app().editor(app().find("ai", date(2026, 3, day)), "ana")
        editor.save(changes.dropped(editor.read(), "s1"))
        return app().find("ai", kind="weekly").state

    week.briefing |= {"approval": True, "send_by": "18:00"}
    publish(week.settings, daily(5, WEEK[9]))
    review(week)
    assert (correct(5), correct(11)) == ("awaiting_approval", "held")
    review(week, as_of=FRIDAY + timedelta(hours=3), code=1)
    assert not [mail for mail in week.mail_to("reader") if "week in review" in mail.text]
    alert = week.mail_to("operator")[-1].text
    assert "edition of 2026-03-11 was changed" in alert
    assert "once --redo --briefing ai --weekly --as-of 2026-03-13T23:59" in alert
    assert "Tessarine" not in text_of(review(week, "--redo"))


def test_a_redo_on_a_later_day_is_of_the_weeks_review(week):
    review(week)
    again = review(week, "--redo", as_of=FRIDAY + timedelta(1))
    assert (again["date"], again["made_now"], again["items"]) == ("2026-03-13", True, 8)
    assert len(week.mail_to("reader")) == 1
    assert review(week, "--redo", as_of=FRIDAY + timedelta(7))["date"] == "2026-03-20"


def test_an_affair_that_is_ruled_unfit_does_not_return_on_the_watchlist(week):
    def accuse(answer, asked):
        accused = {n for n, text in asked.sentences.items() if "Tessarine" in text}
        ruled = ({"sentence": n, "verdict": "accusation", "reason": "a post"} for n in accused)
        others = (one for one in answer["rulings"] if one["sentence"] not in accused)
        return {"rulings": [*ruled, *others]}

    week.briefing |= {"watch": ["Tessarine"], "languages": ["en"]}
    week.use_model()
    week.model.script |= {"review": accuse, "revise": lambda *_: {"sentences": []}}
    text = text_of(review(week))
    assert "Quillon" in text
    assert "Tessarine" not in text


def test_a_day_that_reached_nobody_is_not_reviewed(week, app):
    with app().db.write() as connection:
        subscribers.merge(connection, [subscribers.Subscriber("reader@example.com", "ai")])
        owe_edition(connection, week.settings, editions.find(connection, "ai", date(2026, 3, 13)))
    text = text_of(review(week, "--dry-run"))
    assert "Tessarine" in text
    assert "Lumenfold" not in text


def test_a_review_made_with_no_mail_server_is_owed_once_there_is_one(week, app):
    smtp = week.config.pop("smtp")
    review(week)
    week.config["smtp"] = smtp
    offer_fresh(app().db, week.settings, FRIDAY + timedelta(hours=1))
    app().send()
    assert sum("week in review" in mail.text for mail in week.mail_to("reader")) == 1


def test_the_review_can_be_exported_for_wechat_and_read_by_an_assistant(week, app):
    review(week)
    english, _ = week.command("export", "out", "--wechat", "--weekly").stdout.split()
    assert english.endswith("ai.2026-03-13-weekly.en.wechat.html")
    page = Path(english).read_text("utf-8")
    assert all(words in page for words in ("Wed 11 Mar", "countersues", "A jury will hear"))
    for tool in ("edition", "explain"):
        assert "countersues" in str(
            asyncio.run(mcp_server(app()).call_tool(tool, {"weekly": True}))
        )


def test_a_public_archive_lists_and_exports_the_review_beside_the_daily(week):
    week.config["web"] = {"public_url": "https://daily.example", "public_archive": True}
    review(week)
    week.command("export", week.folder / "site")
    folder = week.folder / "site/archive/ai"
    listed = re.findall(r"ai/(2026[\w-]+)\.en", (folder / "index.html").read_text())
    assert listed[:3] == ["2026-03-13-weekly", "2026-03-13", "2026-03-11"]
    assert "ai/2026-03-09.en.html#s1" in (folder / "2026-03-13-weekly.en.html").read_text()
    assert "Tessarine" not in (folder / "2026-03-13.en.html").read_text()


@pytest.mark.database
def test_the_service_catches_up_retries_alerts_and_releases_a_review(week, app, monkeypatch):
    week.briefing |= {"schedule": "0 8 * * 1", "approval": True, "send_by": "09:30"}
    runs = Runs(app().db, threading.Event())

    def at(**later):
        now = FRIDAY + timedelta(**later)
        with time_machine.travel(now, tick=False):
            runs.start_due(week.settings, now)
            runs.join()
            pass_time(app().db, app().settings, now)
            app().alert(on_schedule=True)
            app().send()
            return [edition.state for edition in app().status().briefings[0].weekly.editions]

    def broken(*_):
        raise ReporterError("The disk is full.")

    assert at(minutes=-1) == []
    with monkeypatch.context() as patch:
        patch.setattr("reporter.weekly.review.published_in_week", broken)
        assert at(hours=3) == ["failed"]
    assert at(hours=3, minutes=2) == at(hours=17) == ["awaiting_approval"]
    assert at(hours=17, minutes=30) == ["published"]
    assert len(week.mail_to("reader")) == 1
    at(days=8)
    alerts = " ".join(mail.text for mail in week.mail_to("operator"))
    assert "The ai weekly review of 2026-03-13 failed" in alerts
    assert "once --weekly --briefing ai --as-of 2026-03-20" in alerts


def test_a_dailys_update_links_to_its_earlier_telling_in_the_mail_and_the_report(world):
    def day(number, title, text):
        entry = {"id": str(number), "url": f"https://paper.example/{number}", "title": title}
        entry |= {"content_text": text, "date_published": f"2026-03-{number}T06:00:00Z"}
        feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Paper", "items": [entry]}
        world.briefing["feeds"] = [world.web.serve(f"/{number}.json", Page(feed))]
        done = world.command("once", "--json", "--as-of", f"2026-03-{number}T08:00Z")
        return json.loads(done.stdout)["editions"][0]

    world.config["web"] = {"public_url": "https://daily.example"}
    world.briefing |= {"github": {}, "languages": ["en"]}
    day(
        10,
        "Quillon Labs to buy AI chip maker Tessarine for $4 billion",
        "Quillon Labs agreed to buy the AI chip maker Tessarine for $4 billion in cash.",
    )
    later = day(
        11,
        "Quillon Labs raises offer for AI chip maker Tessarine to $5.5 billion",
        "Quillon Labs will now pay $5.5 billion in cash for the AI chip maker Tessarine.",
    )
    assert [story["update"] for story in later["stories"]] == [True]
    assert "Our earlier story: [10 March](2026-03-10.en.html#s" in text_of(later)
    assert re.search(r"/ai/2026-03-10.en.html\?key=\S+#s", world.mail_to("reader")[1].text)


def editor_of(app, day):
    return app().editor(app().find("ai", date(2026, 3, day)), "ana")


def review_file(week):
    return (week.folder / "data/reports/ai/2026-03-13-weekly.en.md").read_text("utf-8")


@pytest.mark.database
@pytest.mark.parametrize("with_model", [False, True])
def test_a_published_review_follows_a_correction_and_its_readers_are_told(week, app, with_model):
    if with_model:
        week.use_model()
    review(week)
    week.command("subscribers", "add", "new@example.com", "--receives", "weekly")
    editor = editor_of(app, 11)
    edition = changes.dropped(editor.read(), "s3")
    fixed = [x.but(text=x.text.replace("$12 b", "$1.2 b")) for x in edition.pages["en"]]
    editor.save(changes.revised(edition, edition.pages | {"en": fixed}))
    assert "$1.2 billion" in review_file(week)
    assert not re.search(r"\$12 b|Brindlewick", review_file(week))

    editor_of(app, 11).save(editor_of(app, 11).read(), Notice({"": "It was less."}, mail=True))
    app().send()
    [_, correction] = week.mail_to("reader")
    assert all(words in correction.text for words in ("It was less.", "$1.2 b", "week in review"))
    assert "changed along with the ai edition of 2026-03-11" in week.mail_to("operator")[0].text
    assert not week.mail_to("new")
    editor_of(app, 11).withdraw(1)
    assert "It was less." not in review_file(week)


def test_a_review_that_waits_for_its_time_leaves_without_a_dropped_story(week, app):
    with time_machine.travel(FRIDAY) as clock:
        [job] = jobs_for(week.settings, "ai", FRIDAY, kind="weekly")
        app().make(job.but(send_at=FRIDAY + timedelta(minutes=30)))
        editor_of(app, 9).save(changes.dropped(editor_of(app, 9).read(), "s1"))
        clock.shift(timedelta(hours=1))
        app().send()
    [mail] = week.mail_to("reader")
    assert not re.search(r"Quillon sues|\$400|/9/s1", mail.text)
    assert "Hallowmere countersues" in mail.text


def test_a_later_daily_stops_linking_to_a_story_that_is_dropped(week, app):
    friday = daily(13, WEEK[13])
    earlier = (Telling(date=date(2026, 3, 11), story="s2"),)
    publish(week.settings, friday.but(stories=(friday.stories[0].but(earlier=earlier),)))
    editor_of(app, 11).save(changes.dropped(editor_of(app, 11).read(), "s2"))
    assert editor_of(app, 13).read().stories[0].earlier == ()


def test_a_day_that_is_approved_late_is_in_the_next_review_alone(week, app):
    review(week)
    publish(week.settings, daily(12, WEEK[6]))
    next_day = review(week, as_of=FRIDAY + timedelta(1))
    assert [story["headline"].split()[0] for story in next_day["stories"]] == ["Ostrava"]


def test_the_operator_is_told_of_readers_whom_removing_weekly_leaves_with_nothing(week):
    week.command("subscribers", "add", "ana@example.com", "--receives", "weekly")
    del week.briefing["weekly"]
    week.command("once", "--as-of", "2026-03-13T09:00Z")
    [alert] = week.mail_to("operator")
    assert "1 of its readers chose the weekly review alone" in alert.text


def test_a_fortnights_pause_after_two_reviews_in_a_row_repeats_no_day(week):
    review(week)
    publish(week.settings, daily(14, WEEK[6]))
    review(week, as_of=FRIDAY + timedelta(1))
    assert review(week, as_of=FRIDAY + timedelta(15))["state"] == "empty"
