"""What a provider's error means. They share few codes, so their own words have to decide."""

import re
from typing import Literal

import httpx

from reporter import http_client
from reporter.errors import ModelError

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


class RequestError(ModelError):
    def __init__(self, message: str, kind: Kind = "passing", wait: float | None = None) -> None:
        super().__init__(message)
        self.kind, self.wait = kind, wait


class FilteredError(ModelError):
    """The provider's content filter objected to the prompt, or to the reply."""


def judge(response: httpx.Response, text: str, secrets: list[str]) -> RequestError:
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

    printable = "".join(c if c.isprintable() else " " for c in text[:2000])
    return " ".join(re.sub(r"[\w*.+/=-]+", shown, printable, flags=re.ASCII).split())[:300]
