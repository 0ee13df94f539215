import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.sources.mail_links import Links
from reporter.sources.newsletters import read_newsletter
from tests.sources import letters
from tests.sources.layouts import CHINESE, NEWS
from tests.sources.letters import CLOSED, OPEN, READER, TARGETS, TO, digest, essay, letter, packed


def read(raw):
    items = read_newsletter(raw)
    for private in (READER, TO, "Ann", "nsubscribe", "referral", "preview"):
        assert private not in repr(items)
    return items


@pytest.mark.parametrize("sender", OPEN)
def test_a_link_that_holds_its_target_gives_it(sender):
    assert [item.url for item in read(digest(OPEN[sender]))] == TARGETS


@pytest.mark.parametrize("story", [letters.LINKED, letters.READ_MORE, letters.BULLETS])
def test_a_digest_gives_its_stories_without_the_advert(story):
    items = read(digest(story=story))
    assert [(item.title, item.summary) for item in items] == NEWS
    assert [item.url for item in items] == TARGETS
    assert {(item.source, item.kind) for item in items} == {("Chip Letter", "listing")}


@pytest.mark.parametrize(
    "story",
    [
        '<p><strong>{t}.</strong> {s} (<a href="{u}">Reuters</a>)</p>',
        '<div style="font-weight:bold">{t}</div><div>{s}</div><a href="{u}">Read the story →</a>',
        '<h2>1. {t}</h2><p>{s} So it <a href="{u}">said</a>.</p>'
        '<ul><li>Rivals <a href="https://b.example/x">have followed</a> it closely.</li></ul>',
    ],
)
def test_other_ways_to_lay_out_a_story(story):
    found = [(item.title, item.url) for item in read(digest(story=story))]
    assert found == [(title, url) for (title, _), url in zip(NEWS, TARGETS, strict=True)]


@pytest.mark.parametrize("sender", CLOSED)
def test_a_story_behind_a_hidden_target_leads_to_the_sender(sender):
    items = read(digest(CLOSED[sender]))
    assert [(item.title, item.summary) for item in items] == NEWS
    assert len({item.url for item in items}) == 4
    assert all(item.url.startswith("https://chips.example/#") for item in items)


def test_the_text_part_gives_a_hidden_target_away():
    plain = "\n\n".join(f"** {t} ({u})\n{s}" for (t, s), u in zip(NEWS, TARGETS, strict=True))
    assert [item.url for item in read(digest(CLOSED["Mailchimp"], plain=plain))] == TARGETS


def test_a_digest_in_plain_text():
    body = "\n\n".join(
        f"{t}\n{s}\n{u}?u={READER}" for (t, s), u in zip(CHINESE, TARGETS, strict=True)
    )
    items = read(letter(plain=f"{body}\n\n退订：https://chips.example/x/{READER}"))
    assert [(item.title, item.summary) for item in items] == CHINESE
    assert [item.url for item in items] == TARGETS


def test_an_essay_is_one_item_with_its_public_page():
    post = "https://chips.substack.com/p/packaging"
    [item] = read(essay(CLOSED["Substack"], List_Post=f"<{post}>"))
    assert (item.title, item.url) == ("Why packaging is the bottleneck", post)
    assert "Packaging has become" in item.summary
    app = f"https://open.substack.com/pub/chips/p/packaging?token={READER}"
    [item] = read(letter(f'<a href="{app}">READ IN APP</a><p>{letters.ESSAY}</p>'))
    assert item.url == post


def test_an_essay_with_no_public_page_leads_to_the_sender():
    [item] = read(essay())
    assert item.url == "https://chips.example/#why-packaging-is-the-bottleneck"
    [item] = read(letter(plain=f"{letters.ESSAY} See https://chips.example/me/{READER} for more."))
    assert "http" not in item.summary


@pytest.mark.parametrize(
    "link",
    [
        "https://www.bbc.com/news/articles/c4g5y7zq2lpo",
        "https://www.ft.com/content/0b7c2f6e-1d2a-4c55-9e10-3f6a7b8c9d0e",
        "https://apnews.com/article/chips-plant-0f1e2d3c4b5a69788796a5b4c3d2e1f0",
        "https://mp.weixin.qq.com/s/Xk3dPq9Zr_LmN2bV7cYt1A",
        "https://www.youtube.com/watch?v=aB3dE5fG7hI",
        "https://news.ycombinator.com/item?id=41234567",
        "https://x.com/acme/status/1899012345678901234",
        "https://www.reddit.com/r/chips/comments/1j2k3l/a_new_fab/",
        "https://github.com/acme/DeepSeek-R1-Distill-Qwen-32B",
        "https://go.dev/blog/go1.26",
        "https://e-learning.example.com/news/a-course",
        "https://news.example/why-people-unsubscribe-from-everything",
    ],
)
def test_public_links_are_kept(link):
    assert Links([], [], [TO]).public(link) == link


@pytest.mark.parametrize(
    "link",
    [
        f"https://a.example/story/{TO}",
        f"https://a.example/story/{packed(TO)}",
        f"https://a.example/story/{READER}",
        "https://a.example/unsubscribe?list=4",
        "https://a.example/login?next=https%3A%2F%2Fa.example%2Fstory",
        "https://a.example/gift/Zk3Jd8Qp2Lx9Vb4Nc7Rt1Ys6Hw",
        "https://a.example/go.php?who=41",
        "https://bit.ly/3abcde",
        "mailto:editor@a.example",
    ],
)
def test_personal_links_are_given_up(link):
    assert Links([], [f"https://out.example/?u={READER}"], [TO]).public(link) == ""


@given(st.lists(st.sampled_from(list(OPEN.values())), max_size=3), st.text())
def test_no_wrapping_lets_the_reader_through(wrappers, path):
    link = f"https://a.example/{path}?who={READER}"
    for wrap in wrappers:
        link = wrap(link)
    assert READER not in Links([link], [], [TO]).public(link)
