import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import UsageError
from reporter.language.characters import one_line
from reporter.settings import DEFAULT, Feed, load_settings
from reporter.settings.editing import add_feeds

OLD, NEW = "https://old.example/feed", Feed(url="https://new.example/feed?a=1&b=2")
NAMED = Feed(url="https://named.example/#x", name='星河: "yes" # no')
HEAD = "# mine\nbriefings:\n  ai:\n    topic: Chips  # why\n"
TAIL = "\n    # next\n    stories: 5\n"


def written(text):
    path = Path("reporter.yaml")
    path.write_bytes(text.encode())
    return path


def test_only_the_new_lines_differ():
    path = written(f"{HEAD}    feeds:\n      - {OLD}  # good\n{TAIL}")
    assert add_feeds(path, None, [NEW]) == [NEW]
    assert path.read_text() == f"{HEAD}    feeds:\n      - {OLD}  # good\n      - {NEW.url}\n{TAIL}"


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}    feeds:\n    - {OLD}",
        f"{HEAD}    feeds:\n      - url: {OLD}\n        weight: 2{TAIL}",
        f"{HEAD}    feeds:\n      - {{url: '{OLD}'}}{TAIL}",
        f"{HEAD}    feeds: [{OLD}]  # one{TAIL}",
        f"{HEAD}    feeds: [\n      {OLD},\n    ]{TAIL}",
        f"{HEAD}    feeds: {OLD}  # one{TAIL}",
        f"{HEAD}    feeds:\n      - url: {OLD}\n        name:{TAIL}",
        f"{HEAD}    title: 🚀 日报\n    feeds: [{OLD}?a=1&b=2]{TAIL}",
        f"{HEAD}    feeds: []{TAIL}",
        f"{HEAD}    feeds:  # none{TAIL}",
        f"{HEAD}    feeds: null{TAIL}",
        f"{HEAD}{TAIL}data_dir: here\n",
        f"{HEAD}    readers: |\n      Engineers\n      and buyers\ndata_dir: here\n",
        f"{HEAD}    keywords:\n\n# later\ndata_dir: here\n",
        f"\ufeff{HEAD}    title: 🚀 日报\n    feeds:\n      - {OLD}{TAIL}".replace("\n", "\r\n"),
        "briefings:\n  ai: {topic: Chips}  # short",
        f"briefings:\n  ai: {{topic: Chips, feeds: '{OLD}', stories: 5}}",
        f"{HEAD}    feeds:\n      url: {OLD}\n      weight: 2{TAIL}",
        f"{HEAD}    keywords: &k [a]\n    watch: *k\n",
        '{"briefings": {"ai": {"topic": "Chips"}}}',
        f'{{"briefings": {{"ai": {{"topic": "Chips", "feeds": [\n  "{OLD}"\n]}}}}}}',
    ],
)
def test_feeds_are_added_to_any_layout(text):
    path = written(text)
    add_feeds(path, "ai", [NEW, NAMED])
    edited = path.read_bytes().decode()
    feeds = load_settings(path).briefings["ai"].feeds
    assert (feeds[-2:], len(feeds)) == ((NEW, NAMED), 2 + (OLD in text))
    assert edited.count("# ") == text.count("# ") + 1
    assert edited.count("\r\n") == edited.count("\n") * ("\r\n" in text)
    if text.startswith("{"):
        assert json.loads(edited)["briefings"]["ai"]["feeds"][-2] == NEW.url


@given(name=st.text().map(one_line).filter(bool))
def test_any_name_stays_a_name(name):
    path = written(HEAD)
    add_feeds(path, None, [Feed(url=OLD, name=name)])
    assert load_settings(path).briefings["ai"].feeds[0].name == name


def test_a_feed_is_added_once_and_permissions_stay():
    path = written(f"{HEAD}    feeds: {OLD}\n")
    path.chmod(0o640)
    assert add_feeds(path, None, [Feed(url="http://www.old.example/feed/"), NEW, NEW]) == [NEW]
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_list_that_another_briefing_shares_is_left_alone():
    text = f"{HEAD}    feeds: &both [{OLD}]\n  cars: {{topic: Cars, feeds: *both}}\n"
    with pytest.raises(UsageError, match="a plain list of its own"):
        add_feeds(written(text), "cars", [NEW])
    assert Path("reporter.yaml").read_text() == text


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        (f"{HEAD}    feeds: {OLD}\n", "cars", "no briefing 'cars'"),
        (f"{HEAD}    feeds: {OLD}\n  cars: {{topic: Cars, hacker_news: true}}", None, "--briefing"),
        ("briefings: [", None, "not valid YAML"),
        (f"{HEAD}x: {'[' * 60}{']' * 60}", None, "nested over 50 levels"),
    ],
)
def test_what_stands_in_the_way_is_named(text, name, reason):
    with pytest.raises(UsageError, match=reason):
        add_feeds(written(text), name, [NEW])


def test_settings_inside_the_package_are_never_edited():
    with pytest.raises(UsageError, match="reporter init"):
        add_feeds(DEFAULT, None, [NEW])


@pytest.mark.parametrize(
    "text",
    [
        DEFAULT.read_text(encoding="utf-8"),
        f"briefings:\n    ai:\n        topic: 'A'\n        feeds:\n        - {OLD}\nx: 007123\n",
        f"{HEAD}    feeds:\n      - url: {OLD}\n        weight: 2.50  # good\n{TAIL}",
        f"{HEAD}    readers: |\n      Buyers\n\n# later\ndata_dir: here\n",
    ],
)
def test_no_line_of_the_file_is_changed(text):
    path = written(text)
    add_feeds(path, None, [NEW])
    lines = path.read_text(encoding="utf-8").splitlines()
    added = ("feeds:" * ("feeds:" not in text) or None, f"- {NEW.url}")
    assert [line for line in lines if line.strip() not in added] == text.splitlines()


def test_another_list_is_started_above_the_comments_that_follow():
    path = written(f"{HEAD}    feeds: {OLD}\n\n# later\ndata_dir: here\n")
    add_feeds(path, None, [Feed(url=OLD, weight=2)], "pages")
    pages = f"    pages:\n      - {{url: '{OLD}', weight: 2.0}}\n"
    assert path.read_text() == f"{HEAD}    feeds: {OLD}\n{pages}\n# later\ndata_dir: here\n"
