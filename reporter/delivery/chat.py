"""An edition as posts in each chat service's markup, and the requests that send them."""

import base64
import hmac
import html
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import httpx

from reporter import http_client
from reporter.delivery.transport import Attempt, Fate
from reporter.language.characters import clipped, one_line
from reporter.monitoring import inert
from reporter.records import Edition
from reporter.render.page import (
    LinkGroup,
    Page,
    Passage,
    Point,
    ProjectView,
    StoryView,
    WatchedName,
)
from reporter.render.plain import Addresses, gap
from reporter.render.report import how_to_approve
from reporter.render.templates import Templates
from reporter.render.view import view
from reporter.settings import Chat
from reporter.store.outbox import Message

TIMEOUT = 15
_LONGEST_WAIT = 3600
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)
_SLACK_UNKNOWN_HOOK = (301, 302, 403, 404, 410)
_DISCORD_FORUM = 220001
_TWENTY_A_MINUTE = 0.32
_MOST_LINKS = 3
_BETWEEN_BLOCKS = "\n\n"
_SLACK_LOOKALIKES = str.maketrans("*`", "∗ˋ")
_LOOKALIKES = str.maketrans("*`<>[]", "∗ˋ＜＞［］")


class Span(NamedTuple):
    text: str
    url: str | None = None
    bold: bool = False


class Markup(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    link: str
    escape_url: Callable[[str], str] = str
    line_break: str = "\n"
    escape_label: Callable[[str], str] | None = None
    """For a link's text, where that differs."""

    def write(self, span: Span) -> str:
        escape = (span.url and self.escape_label) or self.escape
        # The space has no width, and makes @everyone, @all and @name mention nobody.
        text = escape(span.text).replace("@", "@\u200b")
        if span.url:
            return self.link.format(text=text, url=self.escape_url(span.url))
        return self.bold.format(text=text) if span.bold else text


_entities = partial(html.escape, quote=False)


def _slack_text(text: str) -> str:
    return _entities(text).translate(_SLACK_LOOKALIKES)


def _backslashes(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]]|^[#-]", r"\\\g<0>", text)


def _lookalikes(text: str) -> str:
    """For the services whose Markdown has no escape that all their clients honour."""
    return re.sub("^#", "＃", text.translate(_LOOKALIKES))


def _discord_label(text: str) -> str:
    """Discord shows a backslash inside a link. An underscore within a word is no markup."""
    text = text.translate(_LOOKALIKES).translate(str.maketrans("\\|~", "＼｜～"))
    return text.replace("_", "＿") if re.search(r"\b_.*_\b|__.*__", text) else text


SLACK = Markup(_slack_text, "*{text}*", "<{url}|{text}>", _entities)
DISCORD = Markup(_backslashes, "**{text}**", "[{text}](<{url}>)", escape_label=_discord_label)
TELEGRAM = Markup(_entities, "<b>{text}</b>", '<a href="{url}">{text}</a>', html.escape)
MARKDOWN = Markup(_lookalikes, "**{text}**", "[{text}]({url})")
DINGTALK = MARKDOWN._replace(line_break="  \n")


Line = list[Span]
Block = list[Line]
Say = Callable[..., str]


def blocks(page: Page, say: Say) -> Iterator[Block]:
    """`say` gives a phrase of the `report` translations."""
    for notice in page.notices:
        yield [_labelled(notice.label, notice.text)]
    if page.summary:
        yield [[Span(page.summary.text)]]
    for number, story in enumerate(page.stories, 1):
        yield _story("" if page.alone else f"{number}. ", story, say)
    sections = {
        "in_brief": [_brief(story, say) for story in page.briefs],
        "watchlist": [block for name in page.watched for block in _watched(name, say)],
        "projects": [[[Span("• "), *_project(project, say)]] for project in page.projects],
        "trends": [_point(point) for point in page.trends],
        "upcoming": [_point(point) for point in page.upcoming],
        "actions": [_point(point) for point in page.actions],
    }
    for name, entries in sections.items():
        if page.alone:
            yield from entries
        elif entries:  # A heading stays with its first entry.
            yield [[Span(say(name), bold=True)], *entries[0]]
            yield from entries[1:]
    missing = [[Span(f"{say('footer.missing')} {say('comma').join(page.missing)}")]]
    yield [[Span(page.footer)], *(missing if page.missing else [])]


def _story(number: str, story: StoryView, say: Say) -> Block:
    lines = [
        [Span(number + _headline(story, say), bold=True)],
        *([Span("• "), *_labelled(step.lead, step.text)] for step in story.steps),
        _labelled(story.standing, story.body) if story.body else [],
        [Span(say("why") + gap(say("why")) + story.why.text)] if story.why else [],
        _links(story.sources),
        *_asides(story, say),
    ]
    return list(filter(None, lines))


def _brief(story: StoryView, say: Say) -> Block:
    return [[Span(f"• {_headline(story, say)} "), *_links(story.sources)], *_asides(story, say)]


def _watched(name: WatchedName, say: Say) -> list[Block]:
    first, *rest = [_point(line) for line in name.lines] or [[]]
    parts = [[[Span(name.name, bold=True)], *first], *rest]
    if name.more:
        parts[-1].append([Span(say("watch_more", count=len(name.more)))])
    return parts


def _headline(story: StoryView, say: Say) -> str:
    return (say("update_lead") if story.update else "") + story.headline.text


def _asides(story: StoryView, say: Say) -> Iterator[Line]:
    if story.note:
        yield _labelled(say("note"), story.note)
    if story.project:
        yield [Span(say("on_github") + gap(say("on_github"))), *_project(story.project, say)]


def _project(project: ProjectView, say: Say) -> Line:
    line = [Span(project.repo, project.url)]
    if project.figures:
        line.append(Span(f" · {project.figures}"))
    if project.release:
        line += [Span(" · "), Span(project.release.name, project.release.url)]
    if project.description:
        line.append(Span(say("stop") + project.description.text))
    return line


def _point(point: Point) -> Block:
    return [[Span("• "), *_labelled(point.lead, point.text), Span(" "), *_links(point.sources)]]


def _labelled(label: str, text: Passage) -> Line:
    return [Span(label, bold=True), Span(f" {text}")] if label else [Span(text.text)]


def _links(groups: Sequence[LinkGroup]) -> Line:
    line: Line = []
    for group in groups:
        for index, link in enumerate(group.links):
            label = group.label + gap(group.label) if group.label and not index else ""
            line += [Span((" · " if line else "") + label), Span(link.name, link.url)]
    return line


_Post = tuple[httpx.URL, dict[str, Any]]


class ChatService(NamedTuple):
    """Plain HTTP and not apprise, which takes DingTalk's and WeCom's refusals for success."""

    markup: Markup
    limit: int
    """Bytes of text in one post. Where the limit is on the whole request, less its wrapping."""
    per_second: float
    request: Callable[[Chat, str, float], _Post]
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


def _slack(chat: Chat, text: str, now: float) -> _Post:
    return address(chat), {"text": text, "unfurl_links": False, "unfurl_media": False}


def _discord(chat: Chat, text: str, now: float) -> _Post:
    no_embeds = 4
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": no_embeds}
    # Without `wait`, Discord answers before it knows whether it will keep the message.
    return address(chat).copy_set_param("wait", "true"), body


def _telegram(chat: Chat, text: str, now: float) -> _Post:
    body = {"chat_id": chat.chat_id, "text": text, "parse_mode": "HTML"}
    no_previews = {"link_preview_options": {"is_disabled": True}}
    return telegram_method(chat, "sendMessage"), body | no_previews


def _feishu(chat: Chat, text: str, now: float) -> _Post:
    body = {"msg_type": "interactive", "card": {"elements": [{"tag": "markdown", "content": text}]}}
    if chat.secret:
        key = f"{int(now)}\n{chat.secret.get_secret_value()}"
        body |= {"timestamp": str(int(now)), "sign": _signature(key, "")}
    return address(chat), body


def _dingtalk(chat: Chat, text: str, now: float) -> _Post:
    url = address(chat)
    if chat.secret:
        stamp, secret = int(now * 1000), chat.secret.get_secret_value()
        sign = _signature(secret, f"{stamp}\n{secret}")
        url = url.copy_merge_params({"timestamp": stamp, "sign": sign})
    title = text.partition("\n")[0].replace("*", "")[:60]
    return url, {"msgtype": "markdown", "markdown": {"title": title, "text": text}}


def _wecom(chat: Chat, text: str, now: float) -> _Post:
    return address(chat), {"msgtype": "markdown", "markdown": {"content": text}}


def _signature(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


SERVICES = {
    # Slack takes more, but breaks it up where it likes.
    "slack": ChatService(SLACK, 4000, 1, _slack),
    "discord": ChatService(DISCORD, 2000, 2, _discord),
    "telegram": ChatService(TELEGRAM, 4096, _TWENTY_A_MINUTE, _telegram),
    "feishu": ChatService(MARKDOWN, 19_000, 1.5, _feishu, "code", {11232: 5}, (19001,)),
    "dingtalk": ChatService(
        DINGTALK,
        19_000,
        _TWENTY_A_MINUTE,
        _dingtalk,
        "errcode",
        busy={-1: 2, 130101: 600, 410100: 600, 660026: 60},
        unknown_hook=(300001, 300005, 400101),
    ),
    "wecom": ChatService(
        MARKDOWN,
        4096,
        _TWENTY_A_MINUTE,
        _wecom,
        "errcode",
        {-1: 2, 45009: 30, 45033: 2},
        (93000,),
    ),
}


def posts(
    edition: Edition, chat: Chat, templates: Templates, address: Addresses | None = None
) -> list[str]:
    """Each opens with the title, which can serve as the keyword that some robots demand."""
    language = edition.language_for(chat.language)
    service = SERVICES[chat.service]
    page = view(edition, language, templates, most_links=_MOST_LINKS, address=address)
    heading = service.markup.write(_heading(page))
    room = service.limit - _size(f"{heading} (999/999){_BETWEEN_BLOCKS}")
    content = blocks(page, lambda key, **values: templates.say(language, f"report.{key}", **values))
    parts = split(content, service.markup, room)
    counts = [f" ({n}/{len(parts)})" if parts[1:] else "" for n in range(1, len(parts) + 1)]
    return [heading + n + _BETWEEN_BLOCKS + part for n, part in zip(counts, parts, strict=True)]


def invitation(
    edition: Edition, language: str, chat: Chat, templates: Templates, url: str | None
) -> str:
    """Tells the editors' room that an edition waits, and where."""
    page, markup = view(edition, language, templates), SERVICES[chat.service].markup
    spans = [
        _heading(page),
        Span(templates.say(language, "mail.preview_subject", subject=page.subject)),
        Span(templates.say(language, "mail.preview_open"), url)
        if url
        else Span(how_to_approve(edition, language, templates)),
    ]
    return _BETWEEN_BLOCKS.join(map(markup.write, spans))


def split(content: Iterable[Block], markup: Markup, room: int) -> list[str]:
    """A block is broken only if it alone is too long: between lines, spans, then letters."""

    def of_span(span: Span) -> Iterator[str]:
        if _size(text := markup.write(span)) <= room:
            yield text
        elif span.url:
            yield from of_span(Span(span.text))
        else:
            half = len(span.text) // 2
            yield from of_span(span._replace(text=span.text[:half]))
            yield from of_span(span._replace(text=span.text[half:]))

    def of_line(line: Line) -> list[str]:
        return _packed((piece for span in line for piece in of_span(span)), "", room)

    def of_block(block: Block) -> list[str]:
        pieces = (piece.rstrip() for line in block for piece in of_line(line))
        return _packed(pieces, markup.line_break, room)

    return _packed((piece for block in content for piece in of_block(block)), _BETWEEN_BLOCKS, room)


def _heading(page: Page) -> Span:
    return Span(f"{clipped(page.title, 80)} · {clipped(page.dateline[0], 60)}", bold=True)


def _packed(pieces: Iterable[str], joint: str, room: int) -> list[str]:
    packs: list[str] = []
    for piece in filter(None, pieces):
        if packs and _size(packs[-1] + joint + piece) <= room:
            packs[-1] += joint + piece
        else:
            packs.append(piece)
    return packs


def _size(text: str) -> int:
    """Bytes inside a JSON string, which is no less than any service's own count."""
    return len(json.dumps(text, ensure_ascii=False).encode()) - 2


class ChatTransport:
    """A room's address is a secret, and is in no log or message."""

    def __init__(self, name: str, chat: Chat) -> None:
        self._name, self._chat, self._service = name, chat, SERVICES[chat.service]
        self._client: httpx.AsyncClient | None = None
        self._threads: dict[str, str] = {}

    @property
    def is_open(self) -> bool:
        return self._client is not None

    async def open(self) -> Attempt | None:
        try:
            self._client = http_client.client(address(self._chat), TIMEOUT)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return self._unanswered(error)
        return None

    async def close(self) -> None:
        if client := self._client:
            self._client = None
            await client.aclose()

    async def send(self, message: Message) -> Attempt:
        try:
            attempt = self._judge(await self._post(message.text))
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            attempt = self._unanswered(error)
        if attempt.result is not Fate.SENT:
            await self.close()  # The dispatcher waits before it opens a transport again.
        return attempt

    async def _post(self, text: str) -> httpx.Response:
        """A Discord forum takes only threads, so the parts under one title share one."""
        assert self._client
        url, body = self._service.request(self._chat, text, time.time())
        title = text.removeprefix("**").partition("**")[0].replace("\\", "")[:100]
        if thread := self._threads.get(title):
            url = url.copy_set_param("thread_id", thread)
        response = await self._client.post(url, json=body)
        if _fields(response).get("code") == _DISCORD_FORUM:
            response = await self._client.post(url, json=body | {"thread_name": title})
            self._threads[title] = _fields(response).get("channel_id", "")
        return response

    async def check(self) -> str | None:
        """What is wrong, as far as can be seen with a GET, which posts nothing."""
        chat = self._chat
        try:
            url = address(chat)
            if chat.chat_id:
                url = telegram_method(chat, "getChat").copy_set_param("chat_id", chat.chat_id)
            async with http_client.client(url, TIMEOUT) as client:
                response = await client.get(url)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return self._unanswered(error).reason
        attempt = self._judge(response)
        if field := self._service.code_field:
            wrong = _fields(response).get(field) in self._service.unknown_hook
        elif chat.service == "slack":
            wrong = response.status_code in _SLACK_UNKNOWN_HOOK
        else:
            wrong = attempt.result is not Fate.SENT
        return attempt.reason if wrong else None

    def _judge(self, response: httpx.Response) -> Attempt:
        fields, code_field = _fields(response), self._service.code_field
        # Older Feishu servers answer with StatusCode alone.
        code = fields.get(code_field, fields.get("StatusCode")) if code_field else 0
        if response.is_success and code == 0 and fields.get("ok", True):
            return Attempt(Fate.SENT)
        said = f"HTTP {response.status_code} {code or ''} {_words(response)}"
        reason = f"{self._name}: {self._chat.service} answered {self._safe(said)}."
        if isinstance(code, int) and code in self._service.busy:
            return Attempt(Fate.BROKEN, reason, self._service.busy[code])
        # Feishu has one code, 9499, for a bad request and for too many.
        throttled = response.status_code == 429 or "too many request" in said.lower()
        if throttled or response.status_code == 408 or response.is_server_error:
            return Attempt(Fate.BROKEN, reason, _retry_after(response))
        if isinstance(moved := _details(response).get("migrate_to_chat_id"), int):
            return Attempt(Fate.BLOCKED, f"{reason} Set its chat_id to {moved}.")
        return Attempt(Fate.BLOCKED, f"{reason} Check the webhook and its settings.")

    def _unanswered(self, error: Exception) -> Attempt:
        if isinstance(error, http_client.BadProxyError):
            return Attempt(Fate.BLOCKED, f"{self._name}: {error}.")
        result = Fate.BROKEN if isinstance(error, (*_NOT_SENT, httpx.InvalidURL)) else Fate.LOST
        why = f"{self._chat.service} did not answer ({type(error).__name__})"
        return Attempt(result, f"{self._name}: {why}. Check the webhook's address and the network.")

    def _safe(self, text: str) -> str:
        """An error page may quote the address that it was asked for."""
        url = address(self._chat)
        for secret in (*url.path.replace(":", "/").split("/"), *url.params.values()):
            text = text.replace(secret, "…") if len(secret) >= 8 else text
        return one_line(inert(text))[:200].rstrip(".")


def _fields(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(fields := response.json(), dict):
            return fields
    return {}


def _words(response: httpx.Response) -> str:
    fields = _fields(response)
    said = (fields.get(name) for name in ("errmsg", "msg", "description", "message", "error"))
    one_word = response.text if response.text.isidentifier() else ""  # As Slack answers.
    return str(next(filter(None, said), one_word))


def _details(response: httpx.Response) -> dict[str, Any]:
    fields = _fields(response)
    nested = fields.get("parameters")  # Telegram's.
    return nested if isinstance(nested, dict) else fields


def _retry_after(response: httpx.Response) -> float:
    given = _details(response).get("retry_after")
    with suppress(ValueError, TypeError):
        seconds = float(given or http_client.retry_after(response.headers) or 0)
        return max(0, min(seconds, _LONGEST_WAIT))
    return 0
