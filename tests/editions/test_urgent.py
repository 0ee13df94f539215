"""News between editions, from a feed to the mailbox and the room."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from pydantic import ValidationError
from sqlalchemy import select

from reporter.app import App
from reporter.service.doctor import examine
from reporter.store import sources
from reporter.store.migrations import every_table
from tests.support.chat import Webhook
from tests.support.web import Page, entry, rss

pytestmark = pytest.mark.usefixtures("no_child")

NOON = datetime(2026, 3, 10, 4, tzinfo=UTC)  # In Shanghai.
FLAW = (
    "Flowmint warns of critical flaw that lets attackers run code on its servers",
    "Flowmint said that CVE-2026-1111, a flaw in its webhook parser, lets attackers run code on "
    "self-hosted servers. Version 2.4 mends it.",
)
FOLLOWERS = [
    (title, f"{lead} CVE-2026-1111 in the Flowmint webhook parser lets attackers run code.")
    for title, lead in (
        ("Critical Flowmint flaw lets attackers run code on servers", "Admins should update."),
        ("Flowmint servers open to attackers through critical flaw", "Version 2.4 is out."),
        ("Attackers can run code on Flowmint servers, maker warns", "A patch is ready."),
        ("Critical webhook flaw in Flowmint lets attackers run code", "It is rated critical."),
    )
]
SECOND_FLAW = (
    "Second critical Flowmint flaw exposes stored passwords to any visitor",
    "Researchers disclosed CVE-2026-2222, a bug in Flowmint's export page that hands stored "
    "passwords to visitors who have not logged in. No patch is out yet.",
)
LAWSUIT = ("Gatewright sued by hospitals over firewall outage", "Six hospitals filed on Monday.")
OTHER = ("Police arrest three over ransomware ring", "One suspect once worked with Flowmint.")


class Wire:
    """A briefing whose feed has been fetched once."""

    def __init__(self, world, clock):
        self.world, self.clock, self.entries = world, clock, []
        world.briefing.clear()
        world.briefing.update(
            title="Stack",
            topic="Security flaws and attacks",
            timezone="Asia/Shanghai",
            feeds=[world.web.serve("/wire", Page(rss()))],
            watch=["Flowmint", "Gatewright"],
            read_articles=False,
            recipients=["reader@example.com"],
            urgent={"to": "oncall@example.com"},
        )

    def publish(self, *news, age=timedelta(minutes=1)):
        self.clock.shift(timedelta(minutes=15))
        for title, text in news:
            link = f"https://outlet{len(self.entries)}.example/story"
            self.entries.insert(
                0, entry(title, age and datetime.now(UTC) - age, link=link, text=text)
            )
        self.world.web.serve("/wire", Page(rss(*self.entries)))

    def poll(self, *news, code=0, **how):
        """The subjects of the urgent mail that this poll sends."""
        before = len(self.world.mail_to("oncall"))
        self.publish(*news, **how)
        result = self.world.command("collect")
        assert result.exit_code == code, (result.output, result.exception)
        return [mail.subject for mail in self.world.mail_to("oncall")[before:]]

    def judge_by_flaw(self):
        """As a good model would: by the flaw's number, whatever the headline."""

        def judge(_, asked):
            told = " ".join(asked.listed("Already told"))
            flaws = (flaw for flaw in ("CVE-2026-1111", "CVE-2026-2222") if flaw not in told)
            return {"stories": [{"items": own} for f in flaws if (own := asked.numbers(f))]}

        self.world.use_model()
        self.world.briefing["urgent"]["when"] = "A critical flaw"
        self.world.model.script["pick_news"] = judge


@pytest.fixture
def wire(world):
    with time_machine.travel(NOON) as clock:
        yield Wire(world, clock)


def urgent(news):
    return [f"Urgent: {news[0]}"]


@pytest.mark.database
@pytest.mark.parametrize("model", [False, True])
def test_five_outlets_on_one_flaw_are_one_alert_and_a_second_flaw_is_another(wire, world, model):
    if model:
        wire.judge_by_flaw()
    wire.poll()
    assert wire.poll(FLAW, OTHER) == urgent(FLAW)
    assert [wire.poll(news) for news in FOLLOWERS] == [[]] * 4
    assert wire.poll(SECOND_FLAW) == urgent(SECOND_FLAW)
    assert world.mail.recipients == ["oncall@example.com"] * 2
    text = world.mail.received[0].text
    assert "CVE-2026-1111" in text
    assert "https://outlet0.example/story" in text
    assert f"\n### {FLAW[0]}" in text
    for part in (text, world.mail.received[0].html):
        assert "Top stories" not in part
        assert ">1.<" not in part
    assert len(world.model.asked_to("review")) == 2 * model


def test_an_item_is_judged_once_and_what_was_told_is_shown_only_for_a_match(wire, world):
    wire.judge_by_flaw()
    wire.poll()
    wire.poll(FLAW)
    world.model.questions.clear()
    assert wire.poll(LAWSUIT) == wire.poll() == []
    [asked] = world.model.questions
    assert [len(group) for group in asked.groups] == [1]
    assert "A critical flaw" in asked.prompt
    assert "Flowmint, Gatewright" in asked.prompt
    assert not asked.listed("Already told")


@pytest.mark.parametrize("age", [timedelta(minutes=1), None])
def test_nothing_goes_from_a_first_fetch(wire, age):
    assert wire.poll(FLAW, age=age) == wire.poll() == []
    assert wire.poll(LAWSUIT, age=age) == urgent(LAWSUIT)


def test_old_news_is_not_urgent(wire):
    wire.poll()
    assert wire.poll(FLAW, age=timedelta(days=2)) == []


def test_the_edition_carries_an_alert_and_what_it_told_is_no_alert(wire, world):
    wire.poll()
    wire.poll(LAWSUIT)
    wire.publish(FLAW)
    assert world.command("once").exit_code == 0
    [edition] = world.mail_to("reader")
    assert LAWSUIT[0] in edition.text
    assert FLAW[0] in edition.text
    assert wire.poll(FOLLOWERS[0]) == []


def test_the_cap_is_for_the_briefings_own_day_and_what_is_over_it_never_goes(wire, world):
    world.briefing["urgent"]["per_day"] = 1
    wire.poll()
    assert wire.poll(FLAW) == urgent(FLAW)
    assert wire.poll(SECOND_FLAW) == []
    wire.clock.shift(timedelta(hours=12))  # Past midnight in Shanghai, but not in UTC.
    assert wire.poll() == []
    assert wire.poll(LAWSUIT) == urgent(LAWSUIT)


def test_a_headline_with_a_name_goes_while_the_model_fails(wire, world):
    world.use_model()
    world.model.script["*"] = lambda *_: Page(status=401)
    wire.poll()
    assert wire.poll(FLAW, OTHER) == urgent(FLAW)


def test_with_no_names_the_items_wait_for_the_model(wire, world):
    del world.briefing["watch"]
    world.use_model()
    world.model.script["pick_news"] = lambda *_: Page(status=401)
    wire.poll()
    assert wire.poll(FLAW) == []
    wire.judge_by_flaw()
    assert wire.poll() == urgent(FLAW)


def test_a_failure_after_the_judgement_loses_nothing(wire, world, tmp_path):
    wire.poll()
    broken = tmp_path / "own" / "templates" / "report" / "edition.md"
    broken.parent.mkdir(parents=True)
    broken.write_text("{{ 1 / 0 }}")
    world.config["overrides"] = str(tmp_path / "own")
    wire.publish(FLAW)
    assert world.command("collect").exit_code
    del world.config["overrides"]
    assert wire.poll() == urgent(FLAW)


@pytest.mark.database
def test_two_replicas_judge_once(wire, world):
    wire.judge_by_flaw()
    wire.poll()
    wire.publish(FLAW)
    with App(world.settings) as one, App(world.settings) as other, ThreadPoolExecutor() as pool:
        one.collect()
        list(pool.map(App.tell_urgent, (one, other)))
    assert wire.poll() == urgent(FLAW)
    assert len(world.model.asked_to("pick_news")) == 1


@pytest.mark.parametrize(("hours", "arrives"), [(2, True), (25, False)])
def test_mail_that_an_outage_kept_back_goes_only_within_a_day(wire, world, hours, arrives):
    world.config["smtp"]["patience"] = 0
    wire.poll()
    world.mail.fail("MAIL", "421 4.3.2 Closing down")
    assert wire.poll(FLAW, code=1) == []
    world.mail.mend()
    wire.clock.shift(timedelta(hours=hours))
    assert wire.poll() == urgent(FLAW) * arrives


def tables_with(world, text):
    with App(world.settings) as app, app.db.read() as connection:
        tables = every_table().sorted_tables
        return {t.name for t in tables if text in str(connection.execute(select(t)).all())}


@pytest.mark.database
def test_an_erased_address_is_left_in_no_table(wire, world):
    wire.poll()
    wire.poll(FLAW)
    assert tables_with(world, "oncall@")
    world.command("subscribers", "erase", "oncall@example.com")
    assert not tables_with(world, "oncall@")


@pytest.mark.database
def test_what_was_sent_is_pruned_though_urgent_news_has_been_turned_off(wire, world):
    wire.poll()
    wire.poll(FLAW)
    assert "judged" in tables_with(world, FLAW[0])
    del world.briefing["urgent"]
    wire.clock.shift(timedelta(days=36))
    world.command("once")
    assert "judged" not in tables_with(world, FLAW[0])


@pytest.mark.database
def test_a_changed_key_sends_nothing_until_it_is_renamed_and_then_only_what_is_new(wire, world):
    wire.poll()
    assert wire.poll(LAWSUIT) == urgent(LAWSUIT)
    world.config["briefings"] = {"tech": world.briefing}
    assert wire.poll(FLAW, code=1) == []
    assert "`reporter rename ai tech`" in str(world.command("collect").exception)
    assert world.command("rename", "ai", "tech").exit_code == 0
    assert wire.poll() == urgent(FLAW)


def test_a_restored_copy_does_not_send_again_what_came_before_it_was_restored(wire, world):
    wire.poll()
    world.command("backup", "copy")
    assert wire.poll(LAWSUIT) == urgent(LAWSUIT)
    world.config["data_dir"] = "copy"
    assert wire.poll() == []
    assert wire.poll(FLAW) == urgent(FLAW)


def test_a_filtered_item_does_not_hide_the_next_one(wire, world):
    def censor(answer, asked):
        risk = Page({"error": {"message": "Content Exists Risk"}}, 400)
        return risk if "taboo" in asked.data else answer

    wire.poll()
    assert wire.poll(LAWSUIT) == urgent(LAWSUIT)
    world.use_model()
    world.model.script["*"] = censor
    taboo = [(f"Security flaws and attacks are taboo, says {who}", "") for who in ("Ana", "Bo")]
    assert wire.poll(*taboo, ("Router maker halts its update service", FLAW[1]))


def test_a_room_gets_it_in_its_own_language(wire, world):
    with Webhook("slack") as hook:
        world.config["chat"] = {"team": hook.settings(language="zh")}
        world.briefing.update(languages=["en", "zh"], urgent={"chat": "team"})
        wire.poll()
        assert wire.poll(FLAW) == wire.poll() == []
    [post] = hook.asked
    assert post.text.startswith("*快讯：")
    assert FLAW[0] in post.text


def test_a_slow_feed_is_polled_as_often_as_is_allowed(wire, world):
    wire.poll(OTHER, age=timedelta(days=30))

    def due(minutes):
        settings, at = world.settings, datetime.now(UTC) + timedelta(minutes=minutes)
        with App(settings) as app, app.db.read() as connection:
            return bool(sources.due(connection, settings, settings.briefings["ai"].sources, at))

    assert (due(14), due(15)) == (False, True)
    del world.briefing["urgent"]
    assert not due(15)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"watch": []}, "needs names under `watch`, or an `llm` section"),
        ({"urgent": {"when": "A flaw"}}, "say who gets urgent news"),
        ({"urgent": {"chat": "team"}}, "urgent.chat names team"),
    ],
)
def test_settings_that_could_send_nothing_are_refused(wire, world, change, error):
    world.briefing.update(change)
    with pytest.raises(ValidationError, match=error):
        _ = world.settings


def test_doctor_finds_addresses_with_no_mail_server(wire, world):
    del world.config["smtp"]
    found = [one.state for one in examine(world.settings, None) if "urgent" in one.part]
    assert found == ["FAIL"]
