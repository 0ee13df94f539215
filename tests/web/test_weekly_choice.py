import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from reporter.settings import Briefing
from tests.support.site import BRIEFINGS

ANA = "ana@example.com"


@pytest.mark.parametrize(
    "typed", ["Fri 16:00", "friday, 4pm", "Every Friday at 16:00", "周五16：00", "0 16 * * 5"]
)
def test_a_weekday_and_a_time_may_be_written_in_several_ways(typed):
    assert Briefing(topic="AI", hacker_news=True, weekly=typed).weekly == "0 16 * * 5"


@pytest.mark.parametrize("typed", ["Friday", "16:00", True, "Fri 25:00", "0 16 * * 1-5"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(ValidationError, match="Fri 16:00"):
        Briefing(topic="AI", hacker_news=True, weekly=typed)


@pytest.mark.database
def test_a_reader_chooses_on_signing_up_and_changes_it_later(site, monkeypatch):
    assert 'name="receives"' not in site.client.get("/").text
    monkeypatch.setitem(BRIEFINGS, "ai", BRIEFINGS["ai"] | {"weekly": "Fri 16:00"})
    site.configure()
    assert "The weekly review comes every Friday at 16:00" in site.client.get("/").text
    site.sign_up(ANA, receives="weekly")
    confirmation = site.mailed_link()
    assert "every day" not in site.client.post(confirmation).text
    assert site.people()[0].receives == "weekly"

    preferences = site.link("preferences", 1)
    assert '<option value="weekly" selected>' in site.client.get(preferences).text
    for posted in ("both", "hourly"):
        site.client.post(preferences, data={"receives.ai": posted})
    site.client.post(confirmation)
    assert site.people()[0].receives == "both"


@pytest.mark.database
def test_the_choice_is_imported_and_exported_and_no_import_undoes_it(world):
    world.briefing |= {"weekly": "Fri 16:00", "recipients": []}

    def imported(*rows):
        Path("list.csv").write_text("\n".join(rows), encoding="utf-8")
        said = world.command("subscribers", "import", "list.csv").output
        listed = json.loads(world.command("subscribers", "list", "--json").stdout)
        return said, [person["receives"] for person in listed]

    said, choices = imported("Email,Frequency", "a@x.org,Weekly", "b@x.org,", "c@x.org,monthly")
    assert choices == ["weekly", "daily", "daily"]
    assert "'monthly' is not daily, weekly or both" in said
    assert imported("email,receives", "a@x.org,daily", "b@x.org,both")[1][:2] == ["weekly", "both"]
    assert "a@x.org,ai,,active,no,weekly" in world.command("subscribers", "export").stdout
