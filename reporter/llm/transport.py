"""One request to an OpenAI-compatible endpoint, and what a refusal of it means."""

import asyncio
import re
from contextlib import suppress
from datetime import date
from typing import Any, Literal

import httpx
from pydantic import AliasPath, BaseModel, Field, ValidationError

from reporter import http_client
from reporter.errors import ModelError
from reporter.monitoring import inert
from reporter.settings import Llm

Kind = Literal["passing", "throttled", "filtered", "invalid", "refused", "final"]
"""`filtered` is about something in the prompt. `refused` is about this request, and `invalid`
perhaps only about how it is put. `final` would meet every other request too."""

_FILTERED = re.compile(
    r"content exists risk|data_?inspection_?failed|content_?filter|content_policy"
    r"|prohibited_content|flagged|requires moderation"
)
_SPENT = re.compile(
    r"insufficient[_ ](quota|balance)|exceeded_current_quota|arrearage|credit balance|余额不足"
    r"|freetieronly|credits are depleted"
)
_DAILY = re.compile(r"per-?day")
# DashScope words its limit by the minute as OpenAI words an empty account, but for this link.
_BY_THE_MINUTE = "#token-limit"
_RETRY_DELAY = re.compile(r"retrydelay\W+(\d+(?:\.\d+)?)s")  # Gemini's, in place of a header.
_SHORTEST_SECRET = 8
"""A local server takes any key, and hiding one such as "x" would garble what it says."""
_MOST_BYTES = 4_000_000
_OVERRUN = re.compile(rb"output limit was reached|higher max_|max_tokens_exceeded")
"""How OpenAI, Azure and OpenRouter may say that thinking has spent the cap."""


class RequestError(ModelError):
    def __init__(self, message: str, kind: Kind = "passing", wait: float | None = None) -> None:
        super().__init__(message)
        self.kind, self.wait = kind, wait


class FilteredError(ModelError):
    """The provider's content filter objected to the prompt, or to the reply."""


def judge(response: httpx.Response, text: str, secrets: list[str]) -> RequestError:
    """Providers share few codes, so their own words have to decide."""
    status, lower = response.status_code, text.lower()
    said = f"HTTP {status}: {_excerpt(text, secrets)}"
    delay = _RETRY_DELAY.search(lower)
    wait = float(delay[1]) if delay else http_client.retry_after(response.headers)
    # Some gateways pass on their upstream's error with a status of 200.
    if response.is_success and '"error"' not in lower:
        advice = "check that llm.base_url ends in /v1"
        return RequestError(f"the reply is not a chat completion; {advice}")
    # First, since a filter may quote the news, and the news may hold any of the signs below.
    if status in (200, 400, 403, 422, 451) and _FILTERED.search(lower):
        return RequestError(f"the provider's content filter refused it (HTTP {status})", "filtered")
    if status == 429 and _DAILY.search(lower):
        return RequestError(f"the account's quota for the day is spent ({said})", "final")
    spent = wait is None if status == 402 else _SPENT.search(lower) and _BY_THE_MINUTE not in lower
    if spent:
        return RequestError(f"the account's quota is spent ({said})", "final")
    if status in (401, 403) or (status == 400 and "api key" in lower):
        return RequestError(f"{said}; check llm.api_key" if status == 401 else said, "final")
    # One request that is over a whole minute's tokens will never fit, however long it waits.
    if status in (402, 429) and "request too large" not in lower:
        return RequestError(said, "throttled", wait)
    if status in (404, 405) or response.is_redirect:
        fix = "check llm.model" if "model" in lower else "check that llm.base_url ends in /v1"
        return RequestError(f"{said}; {fix}", "refused")
    if status in (200, 408, 409) or status >= 500:
        return RequestError(said, "passing", wait)
    if "context" in lower:
        return RequestError(f"{said}; set llm.context to the model's window", "refused")
    return RequestError(said, "invalid" if status in (400, 422) else "refused")


def _excerpt(text: str, secrets: list[str]) -> str:
    """Providers quote a key whole, in part, or with its middle left out."""

    def shown(word: re.Match[str]) -> str:
        runs = (word[0][n : n + _SHORTEST_SECRET] for n in range(len(word[0])))
        quoted = any(len(run) == _SHORTEST_SECRET and run in s for run in runs for s in secrets)
        return "***" if quoted or re.search(r"\*\*|\.\.\.\w", word[0]) else word[0]

    return " ".join(re.sub(r"[\w*.+/=-]+", shown, inert(text[:2000]), flags=re.ASCII).split())[:300]


class Choice(BaseModel):
    message: dict[str, Any] = {}
    finish_reason: str | None = None

    @property
    def is_filtered(self) -> bool:
        stopped = (self.finish_reason or "").startswith(("content_filter", "sensitive", "refusal"))
        return stopped or bool(self.message.get("refusal"))


class Counts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    reasoning_tokens: int | None = Field(
        None, validation_alias=AliasPath("completion_tokens_details", "reasoning_tokens")
    )

    @property
    def sent(self) -> int:
        return self.prompt_tokens or 0

    @property
    def received(self) -> int:
        """Gemini bills its thinking, and shows it only in the total."""
        return max(self.completion_tokens or 0, (self.total_tokens or 0) - self.sent)

    @property
    def shows_thinking(self) -> bool:
        return bool(self.reasoning_tokens) or self.received > (self.completion_tokens or 0)


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Counts | None = None


class _Model(BaseModel):
    id: str
    shutdown_date: date | None = None


class _Models(BaseModel):
    data: list[_Model]


class Endpoint:
    def __init__(self, llm: Llm) -> None:
        self._llm, self._key = llm, llm.api_key.get_secret_value()
        self._headers = {name: value.get_secret_value() for name, value in llm.headers.items()}

    def post(self, body: dict[str, Any], timeout: float) -> Completion:
        response, content = self._send("chat/completions", self._llm.extra_body | body, timeout)
        with suppress(ValidationError):
            completion = Completion.model_validate_json(content)
            # OpenRouter has sent its status by the time that a model breaks off.
            if response.is_success and completion.choices[0].finish_reason != "error":
                return completion
        if response.status_code == 400 and _OVERRUN.search(content):
            return Completion(choices=[Choice(finish_reason="length")])
        secrets = [self._key, *self._headers.values()]
        raise judge(response, content.decode(errors="replace"), secrets)

    def shutdown_date(self, model: str) -> date | None:
        """The day on which the provider means to retire a model, if it tells."""
        with suppress(RequestError, ValidationError):
            _, content = self._send("models", None, min(self._llm.timeout, 10))
            listed = _Models.model_validate_json(content).data
            return next((one.shutdown_date for one in listed if one.id == model), None)
        return None

    def _send(self, path: str, body: object, timeout: float) -> tuple[httpx.Response, bytes]:
        try:
            # One deadline for the whole exchange: some providers drip blank lines while busy.
            return asyncio.run(asyncio.wait_for(self._exchange(path, body), timeout))
        except TimeoutError:
            raise RequestError(f"no answer within {timeout:.0f} s; raise llm.timeout") from None
        except (httpx.LocalProtocolError, UnicodeEncodeError):
            raise RequestError("llm.api_key has characters that no key has", "final") from None
        except http_client.BadProxyError as error:
            raise RequestError(str(error), "final") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error) or type(error).__name__
            raise RequestError(f"no connection ({cause}); check llm.base_url") from None

    async def _exchange(self, path: str, body: object) -> tuple[httpx.Response, bytes]:
        base = httpx.URL(self._llm.base_url)
        # Azure's portal shows the whole address of the call, with a query, and people paste it.
        root = base.path.rstrip("/").removesuffix("/chat/completions")
        url = base.copy_with(path=f"{root}/{path}")
        headers = httpx.Headers({"Authorization": f"Bearer {self._key}"} if self._key else {})
        if self._key and "api-version" in url.params:
            headers["api-key"] = self._key  # Where Azure's dated API looks for it.
        headers.update(self._headers)
        method, content = "POST" if body else "GET", bytearray()
        async with (
            http_client.client(url, None) as client,
            client.stream(method, url, json=body, headers=headers) as response,
        ):
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MOST_BYTES:
                    raise RequestError(f"the reply is over {_MOST_BYTES:,} bytes")
        return response, bytes(content)
