"""One request to an OpenAI-compatible endpoint, and what its failure means."""

import asyncio
from contextlib import suppress
from typing import Any, Literal

import httpx
from pydantic import BaseModel, Field, ValidationError

from reporter import http_client
from reporter.errors import ModelError
from reporter.settings import Llm

_MOST_BYTES = 4_000_000
_SHORTEST_SECRET = 8
"""A local server takes any key, and hiding one such as "x" would garble what it says."""
_SPENT = ("insufficient_quota", "insufficient balance", "arrearage", "credit balance")


class RequestError(ModelError):
    def __init__(
        self,
        message: str,
        kind: Literal["passing", "refused", "final"] = "passing",
        retry_after: float | None = None,
    ) -> None:
        """`refused` is about this request; `final` would meet every other one too."""
        super().__init__(message)
        self.kind, self.retry_after = kind, retry_after


class Choice(BaseModel):
    message: dict[str, Any]
    finish_reason: str | None = None


class Counts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Counts | None = None


class Transport:
    def __init__(self, llm: Llm) -> None:
        self._url = f"{llm.base_url}/chat/completions"
        self._key = llm.api_key.get_secret_value()
        self._extra = llm.extra_body

    def post(self, body: dict[str, Any], timeout: float) -> Completion:
        try:
            # One deadline for the whole exchange: some providers drip blank lines while busy.
            response, content = asyncio.run(asyncio.wait_for(self._exchange(body), timeout))
        except TimeoutError:
            raise RequestError(f"no answer within {timeout:.0f} s; raise llm.timeout") from None
        except (httpx.LocalProtocolError, UnicodeEncodeError):
            raise RequestError("llm.api_key has characters that no key has", "final") from None
        except http_client.BadProxyError as error:
            raise RequestError(str(error), "final") from None
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
            raise RequestError(f"no connection ({cause}); check llm.base_url") from None
        with suppress(ValidationError):
            if response.is_success:
                return Completion.model_validate_json(content)
        raise self._failure(response, content.decode(errors="replace"))

    async def _exchange(self, body: dict[str, Any]) -> tuple[httpx.Response, bytes]:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        content = bytearray()
        async with (
            http_client.client(self._url, None) as client,
            client.stream("POST", self._url, json=self._extra | body, headers=headers) as response,
        ):
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MOST_BYTES:
                    raise RequestError(f"the reply is over {_MOST_BYTES:,} bytes")
        return response, bytes(content)

    def _failure(self, response: httpx.Response, text: str) -> RequestError:
        status, lower = response.status_code, text.lower()
        if len(self._key) >= _SHORTEST_SECRET:
            text = text.replace(self._key, "***")
        said = " ".join("".join(c if c.isprintable() else " " for c in text[:2000]).split())[:300]
        # Some gateways pass on their upstream's error with a status of 200.
        if response.is_success and '"error"' not in lower:
            advice = "check that llm.base_url ends in /v1"
            return RequestError(f"the reply is not a chat completion; {advice}")
        if status in (401, 403) or (status == 400 and "api key" in lower):
            # Providers quote part of the key here, so their words are left out.
            return RequestError(f"the key was refused (HTTP {status}); check llm.api_key", "final")
        if status == 402 or any(sign in lower for sign in _SPENT):
            return RequestError(f"the account's quota is spent (HTTP {status}); top it up", "final")
        if status in (404, 405) or response.is_redirect:
            fix = "check llm.model" if "model" in lower else "check that llm.base_url ends in /v1"
            return RequestError(f"HTTP {status}: {said}; {fix}", "refused")
        if status in (200, 408, 409, 429) or status >= 500:
            wait = http_client.retry_after(response.headers)
            return RequestError(f"HTTP {status}: {said}", "passing", wait)
        return RequestError(f"HTTP {status}: {said}", "refused")
