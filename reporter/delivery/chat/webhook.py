"""Requests to a room's webhook. Its address is a secret, and is in no log or message."""

import time
from contextlib import suppress
from typing import Any

import httpx

from reporter import http_client
from reporter.delivery.chat.services import SERVICES, address, telegram_method
from reporter.delivery.transport import Attempt, Result
from reporter.settings import Chat
from reporter.store.leases import Message

TIMEOUT = 15
_LONGEST_WAIT = 3600
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)
_SLACK_UNKNOWN_HOOK = (301, 302, 403, 404, 410)
_DISCORD_FORUM = 220001


class ChatTransport:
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
        if attempt.result is not Result.SENT:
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
            wrong = attempt.result is not Result.SENT
        return attempt.reason if wrong else None

    def _judge(self, response: httpx.Response) -> Attempt:
        fields, code_field = _fields(response), self._service.code_field
        # Older Feishu servers answer with StatusCode alone.
        code = fields.get(code_field, fields.get("StatusCode")) if code_field else 0
        if response.is_success and code == 0 and fields.get("ok", True):
            return Attempt(Result.SENT)
        said = f"HTTP {response.status_code} {code or ''} {_words(response)}"
        reason = f"{self._name}: {self._chat.service} answered {self._safe(said)}."
        if isinstance(code, int) and code in self._service.busy:
            return Attempt(Result.BROKEN, reason, self._service.busy[code])
        # Feishu has one code, 9499, for a bad request and for too many.
        throttled = response.status_code == 429 or "too many request" in said.lower()
        if throttled or response.status_code == 408 or response.is_server_error:
            return Attempt(Result.BROKEN, reason, _retry_after(response))
        if isinstance(moved := _details(response).get("migrate_to_chat_id"), int):
            return Attempt(Result.BLOCKED, f"{reason} Set its chat_id to {moved}.")
        return Attempt(Result.BLOCKED, f"{reason} Check the webhook and its settings.")

    def _unanswered(self, error: Exception) -> Attempt:
        if isinstance(error, http_client.BadProxyError):
            return Attempt(Result.BLOCKED, f"{self._name}: {error}.")
        result = Result.BROKEN if isinstance(error, (*_NOT_SENT, httpx.InvalidURL)) else Result.LOST
        why = f"{self._chat.service} did not answer ({type(error).__name__})"
        return Attempt(result, f"{self._name}: {why}. Check the webhook's address and the network.")

    def _safe(self, text: str) -> str:
        """An error page may quote the address that it was asked for."""
        url = address(self._chat)
        for secret in (*url.path.replace(":", "/").split("/"), *url.params.values()):
            text = text.replace(secret, "…") if len(secret) >= 8 else text
        return "".join(filter(str.isprintable, " ".join(text.split())))[:200].rstrip(".")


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
