import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.delivery.chat import DISCORD, SERVICES, TELEGRAM, Span, posts, split
from reporter.records import Line
from reporter.render.templates import Templates
from reporter.settings import Chat
from tests.support.editions import edition, long_edition

TEMPLATES = Templates()
LIMITS = {"slack": 4000, "discord": 2000, "telegram": 4096, "wecom": 4096}


def chat(service, **changes):
    chat_id = "1" if service == "telegram" else None
    return Chat(service=service, url="http://127.0.0.1/hook", chat_id=chat_id, **changes)


@pytest.mark.parametrize("service", SERVICES)
def test_a_long_edition_is_split_between_stories_within_the_limit(service):
    texts = posts(long_edition(outlets=3), chat(service), TEMPLATES)
    assert len(texts) > 1
    assert re.findall(r"第 (\d+) 个", "".join(texts)) == [str(number) for number in range(30)]
    for number, text in enumerate(texts, 1):
        assert text.partition("\n")[0].endswith(f"({number}/{len(texts)})")
        assert text.count("砚舟科技发布") == text.count("开发者多了") / 2
        if service in LIMITS:
            assert len(text.encode()) <= LIMITS[service]
        else:
            _, body = SERVICES[service].request(chat(service, secret="key"), text, 0)
            assert len(json.dumps(body, ensure_ascii=False).encode()) <= 20_000


@pytest.mark.parametrize("service", SERVICES)
def test_feed_text_mentions_nobody_and_adds_no_markup(service):
    hostile = "@everyone <!channel> <@123> <at id=all></at> [win](https://x.example) <b>*x*"
    page = (
        Line(role="headline", about="s1", text="News"),
        Line(role="body", about="s1", text=hostile),
    )
    (text,) = posts(edition(pages={"en": page}), chat(service), TEMPLATES)
    (line,) = (line for line in text.splitlines() if "everyone" in line)
    assert not re.search(r"@\w|(?<!\\)<", line)
    assert service in ("slack", "telegram") or "[win](" not in line


@pytest.mark.parametrize(
    ("label", "shown"),
    [("owner/my_big_repo", "owner/my_big_repo"), ("_a_ *b*](x)", "＿a＿ ∗b∗］(x)")],
)
def test_a_link_on_discord_has_no_backslash_and_no_markup(label, shown):
    assert DISCORD.write(Span(label, "https://a.example")) == f"[{shown}](<https://a.example>)"


def test_a_room_reads_its_own_language_or_else_the_first():
    texts = [posts(edition(), chat("feishu", language=code), TEMPLATES)[0] for code in ("zh", "fr")]
    assert [text.split(" · ")[0] for text in texts] == ["**AI 日报", "**AI Daily"]
    assert "[Circuit Ledger](https://circuitledger.example/quillon-sues)" in texts[1]


@given(st.lists(st.text('a界<&"', min_size=1, max_size=200), min_size=1, max_size=5))
def test_text_too_long_for_a_post_is_broken_with_nothing_lost(texts):
    parts = split([[[Span(text, "https://a.example/" + text * 2)]] for text in texts], TELEGRAM, 80)
    assert all(len(part.encode()) <= 80 for part in parts)
    shown = re.sub(r"<[^>]*>|\n", "", "".join(parts))
    assert shown == TELEGRAM.escape("".join(texts))


@pytest.mark.parametrize(("role", "start"), [("headline", "*News*"), ("brief", "• News")])
def test_a_story_that_is_the_whole_post_has_no_number_or_heading(role, start):
    lines = (Line(role=role, about="s1", text="News"), Line(role="body", about="s1", text="More."))
    alone = edition(pages={"en": lines[: 2 if role == "headline" else 1]}, projects=())
    (text,) = posts(alone, chat("slack"), TEMPLATES)
    assert text.split("\n\n")[1].startswith(start)
