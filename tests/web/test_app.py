import pytest
from pydantic import ValidationError

from reporter.settings import Web
from reporter.store import subscribers
from reporter.subscribers.signed_links import Links


def test_every_answer_keeps_its_address_from_other_sites(site):
    for url in ("/", "/missing", site.link("preferences", site.add("ana@example.com"))):
        headers = site.client.get(url).headers
        assert headers["referrer-policy"] == "no-referrer"
        assert "default-src 'none'" in headers["content-security-policy"]
        assert "set-cookie" not in headers
    assert headers["cache-control"] == "no-store"


def test_a_proxy_may_keep_or_strip_the_path(site):
    for url in (site.url, f"{site.url}/", f"{site.origin}/"):
        assert 'action="/daily/subscribe' in site.client.get(url).text


def test_a_body_that_is_large_or_broken_is_refused(site):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    large = b"email=ana@example.com&x=" + b"x" * 20_000
    for content in (large, iter([large])):
        assert site.client.post("/subscribe", content=content, headers=form).status_code == 413
    parts = {"Content-Type": "multipart/form-data; boundary=x"}
    assert site.client.post("/subscribe", content=b"junk", headers=parts).status_code == 400
    assert site.client.post("/subscribe", files={"email": b"a@example.com"}).status_code == 400
    assert site.letters() == []


def test_a_page_is_in_the_language_asked_for_if_it_has_a_translation(site, tmp_path):
    (folder := tmp_path / "own/templates/translations").mkdir(parents=True)
    (folder / "fr.yaml").write_text("pages: {home: {subscribe: Abonner}}")
    site.configure(overrides=tmp_path / "own")
    for path, accepted, button in [
        ("/", "it-IT, zh-CN;q=0.9, en;q=0.8", "订阅"),
        ("/?lang=en", "zh-CN", "Subscribe"),
        ("/?lang=../xx", "*", "Subscribe"),
        ("/", "fr-CA", "Abonner"),
    ]:
        page = site.client.get(path, headers={"Accept-Language": accepted})
        assert f"<button>{button}<" in page.text


def test_a_failing_database_is_not_reported_as_an_unsubscription(site):
    link = site.link("unsubscribe", site.add("ana@example.com"))
    subscribers.subscribers.drop(site.db.engine)
    assert site.client.post(link).status_code == 503


def test_links_are_the_same_from_every_process_and_absent_without_a_public_url(site):
    reader = site.add("ana@example.com")
    theirs = Links(site.db, site.settings).personal("unsubscribe", reader, "Ana@example.com")
    assert theirs == site.link("unsubscribe", reader)
    site.configure(public_url=None, signup=False)
    assert site.link("unsubscribe", reader) is site.link("preferences", reader) is None


def test_a_public_url_is_made_fit_for_a_mail_header():
    assert Web(public_url="https://例子.com/日/").public_url == "https://xn--fsqu00a.com/%E6%97%A5"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"signup": True}, "needs public_url"),
        ({"public_url": "https://example.com/?page=1"}, "only a host and a path"),
        ({"signup_domains": "example com"}, "signup_domains"),
        ({"trusted_proxies": "*"}, "trusted_proxies"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, cause):
    with pytest.raises(ValidationError, match=cause):
        Web(**given)
