"""What each chat service takes, and how it says no.

This is plain HTTP and not apprise, which takes DingTalk's and WeCom's refusals for success,
cannot sign for Feishu, and does not say whether a failure is worth retrying.
"""

import base64
import hmac
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import httpx

from reporter.delivery.chat import markup
from reporter.settings import Chat

Request = tuple[httpx.URL, dict[str, Any]]


class Service(NamedTuple):
    markup: markup.Markup
    limit: int
    """Bytes of text in one post. Where the limit is on the whole request, less its wrapping."""
    per_second: float
    request: Callable[[Chat, str, float], Request]
    """From the room, the text and the time."""
    code_field: str | None = None
    """Where an HTTP 200 holds the real answer, which is 0 for success."""
    busy: Mapping[int, float] = {}
    """The codes that pass by themselves, and the seconds that it takes."""
    unknown_hook: tuple[int, ...] = ()


def address(chat: Chat) -> httpx.URL:
    return httpx.URL(chat.url.get_secret_value())


def telegram_method(chat: Chat, method: str) -> httpx.URL:
    url = address(chat)
    return url.copy_with(path=f"{url.path.rstrip('/').removesuffix('/sendMessage')}/{method}")


def _slack(chat: Chat, text: str, now: float) -> Request:
    return address(chat), {"text": text, "unfurl_links": False, "unfurl_media": False}


def _discord(chat: Chat, text: str, now: float) -> Request:
    no_embeds = 4
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": no_embeds}
    # Without `wait`, Discord answers before it knows whether it will keep the message.
    return address(chat).copy_set_param("wait", "true"), body


def _telegram(chat: Chat, text: str, now: float) -> Request:
    body = {"chat_id": chat.chat_id, "text": text, "parse_mode": "HTML"}
    no_previews = {"link_preview_options": {"is_disabled": True}}
    return telegram_method(chat, "sendMessage"), body | no_previews


def _feishu(chat: Chat, text: str, now: float) -> Request:
    body = {"msg_type": "interactive", "card": {"elements": [{"tag": "markdown", "content": text}]}}
    if chat.secret:
        key = f"{int(now)}\n{chat.secret.get_secret_value()}"
        body |= {"timestamp": str(int(now)), "sign": _signature(key, "")}
    return address(chat), body


def _dingtalk(chat: Chat, text: str, now: float) -> Request:
    url = address(chat)
    if chat.secret:
        stamp, secret = int(now * 1000), chat.secret.get_secret_value()
        sign = _signature(secret, f"{stamp}\n{secret}")
        url = url.copy_merge_params({"timestamp": stamp, "sign": sign})
    title = text.partition("\n")[0].replace("*", "")[:60]
    return url, {"msgtype": "markdown", "markdown": {"title": title, "text": text}}


def _wecom(chat: Chat, text: str, now: float) -> Request:
    return address(chat), {"msgtype": "markdown", "markdown": {"content": text}}


def _signature(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


_TWENTY_A_MINUTE = 0.32

SERVICES = {
    # Slack takes more, but breaks it up where it likes.
    "slack": Service(markup.SLACK, 4000, 1, _slack),
    "discord": Service(markup.DISCORD, 2000, 2, _discord),
    "telegram": Service(markup.TELEGRAM, 4096, _TWENTY_A_MINUTE, _telegram),
    "feishu": Service(markup.MARKDOWN, 19_000, 1.5, _feishu, "code", {11232: 5}, (19001,)),
    "dingtalk": Service(
        markup.DINGTALK,
        19_000,
        _TWENTY_A_MINUTE,
        _dingtalk,
        "errcode",
        busy={-1: 2, 130101: 600, 410100: 600, 660026: 60},
        unknown_hook=(300001, 300005, 400101),
    ),
    "wecom": Service(
        markup.MARKDOWN,
        4096,
        _TWENTY_A_MINUTE,
        _wecom,
        "errcode",
        {-1: 2, 45009: 30, 45033: 2},
        (93000,),
    ),
}
