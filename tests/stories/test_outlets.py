import pytest

from reporter.stories.outlets import is_social, link, publisher
from tests.support.material import item

TITLE = "Voltara recalls vans"


def test_one_publisher_under_two_feed_names_or_in_a_listing_counts_once():
    items = [
        item(TITLE, site="www.bbc.com", source="BBC Technology"),
        item(TITLE, site="bbc.co.uk", source="BBC Business"),
        item(TITLE, site="www.bbc.com", source="Hacker News", kind="listing"),
    ]
    assert len(set(map(publisher, items))) == 1


def test_sites_on_one_host_are_different_publishers():
    sites = ["one.pages.example", "www.one.pages.example", "two.pages.example"]
    assert len({publisher(item(TITLE, site=site)) for site in sites}) == 2


def test_feeds_served_from_one_address_are_told_apart_by_name():
    one, two = (item(TITLE, site="127.0.0.1:8000", source=name) for name in ("Ledger", "Wire"))
    assert publisher(one) != publisher(two)


def test_a_reprint_is_credited_to_its_origin_and_counts_as_it():
    reprint = item("砚舟召回货车", "砚舟科技召回三千辆货车。（晚点 LatePost）", "www.36kr.com")
    found = link(reprint)
    assert found.outlet == {"en": "36Kr", "zh": "36氪"}
    assert found.origin == {"en": "LatePost", "zh": "晚点"}
    assert found.language == "zh"
    assert publisher(reprint) == publisher(item("砚舟召回货车", site="www.latepost.com"))


def test_a_wire_story_counts_as_the_agency():
    carried = item(TITLE, "OSLO (Reuters) - Voltara recalled vans.")
    assert publisher(carried) == publisher(item(TITLE, site="www.reuters.com"))


@pytest.mark.parametrize("ending", ["（完）", "（本台记者 某某）", "（央视新闻）"])
def test_a_sign_off_or_the_outlet_itself_is_no_origin(ending):
    assert link(item("砚舟召回货车", f"砚舟召回货车。{ending}", "news.cctv.com")).origin is None


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"source": "Circuit Ledger - All the news on cars"}, "Circuit Ledger"),
        ({"source": "Batteries | Ledger"}, "Ledger"),
        ({"source": "Circuit Ledger RSS Feed"}, "Circuit Ledger"),
        ({"source": "https://ledger.example/feed.xml"}, "ledger.example"),
        ({"source": "Hacker News: Front Page"}, "ledger.example"),
        ({"source": "hnrss.org/launches"}, "ledger.example"),
        ({"source": "Link Pile", "kind": "listing"}, "ledger.example"),
        ({"source": ""}, "ledger.example"),
    ],
)
def test_an_unknown_site_is_named_by_its_own_feed_or_else_its_domain(fields, name):
    assert link(item(TITLE, site="www.ledger.example", **fields)).outlet == {"en": name}


def test_social_sites_are_known_by_whole_domains():
    assert is_social("https://old.reddit.com/r/cars/1")
    assert not is_social("https://netflix.com/1")
    assert not is_social("https://x.com.ledger.example/1")
