"""Mocks that answer as each provider is documented or reported to."""

import json
import re
from dataclasses import replace

import pytest

from reporter.errors import ModelError
from reporter.llm import gateway as gateway_module
from reporter.llm.gateway import Gateway, MemoryLedger
from reporter.llm.request import Answer
from reporter.llm.transport import FilteredError
from reporter.settings import Llm
from tests.llm.test_gateway import ASK, GOOD, KEY, TOOLS, bodies, gateway
from tests.support.model import completion
from tests.support.web import Page

CALL = {"id": "", "function": {"name": "add", "arguments": "{}"}}


def error(status, headers=None, **fields):
    return Page({"error": fields}, status, headers or {})


def gemini_429(quota):
    details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": "37s"}]
    return Page(
        [{"error": {"message": "You exceeded your current quota", "details": details}}], 429
    )


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(gateway_module, "time", clock)
    return clock


def luna(request):
    body = json.loads(request.body)
    if "max_tokens" in body:
        return error(400, message="'max_tokens' is not supported. Use 'max_completion_tokens'.")
    if body.get("reasoning_effort") != "none":
        if "temperature" in body:
            return error(400, message="Unsupported value", param="temperature")
        if "tools" in body:
            return error(400, message="To use function tools, set reasoning_effort to 'none'.")
    return Page(completion(None, tool_calls=[CALL])) if "tools" in body else GOOD


@pytest.mark.parametrize(("model", "requests"), [(Llm().model, 2), ("my-azure-deployment", 5)])
def test_a_reasoning_model_answers_and_calls_tools(web, model, requests):
    asking = gateway(web, luna, extra_body={"reasoning_effort": "low"})
    assert asking.ask(replace(ASK, model=model)).total == 5
    assert asking.ask(replace(ASK, model=model, tools=TOOLS))[0]["function"]["name"] == "add"
    assert len(web.requests) == requests


@pytest.mark.parametrize(
    ("page", "least", "most"),
    [
        (gemini_429("GenerateRequestsPerMinutePerProjectPerModel"), 6 * 37, 6 * 38),
        (error(429, message="Slow down"), 60, 70),
        (error(429, code="insufficient_quota", message="See error-code#token-limit"), 60, 70),
        (error(402, {"Retry-After": "9"}, message="Credits are held by other requests"), 54, 55),
    ],
)
def test_a_rate_limit_is_waited_out(web, clock, page, least, most):
    assert gateway(web, *[page] * 6, GOOD, time_budget=500).ask(ASK).total == 5
    assert least <= clock.now <= most


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "0"}, {"Retry-After": "0.01"}])
def test_a_limit_that_never_lifts_costs_the_time_budget_and_few_requests(web, clock, headers):
    with pytest.raises(ModelError, match=r"time budget.*Slow down"):
        gateway(web, error(429, headers, message="Slow down"), time_budget=200).ask(ASK)
    assert 170 <= clock.now <= 200
    assert len(web.requests) < 20


def test_a_daily_quota_is_not_waited_for(web, clock):
    asking = gateway(web, gemini_429("GenerateRequestsPerDayPerProjectPerModel-FreeTier"))
    for _ in range(2):
        with pytest.raises(ModelError, match="for the day"):
            asking.ask(ASK)
    assert len(web.requests) == 1


def test_a_request_too_large_for_any_minute_costs_only_itself(web, clock):
    asking = gateway(web, error(429, message="Request too large on tokens per min"), GOOD)
    with pytest.raises(ModelError, match="too large"):
        asking.ask(ASK)
    assert asking.ask(ASK).total == 5


def thinker(request):
    if json.loads(request.body)["max_tokens"] < 5000:
        return Page(completion(None, finish="length"))
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 4015}
    return Page(completion({"total": 5}) | {"usage": usage})


def test_room_for_thinking_is_learned_once_and_the_thinking_is_counted(web):
    ledger = MemoryLedger()
    asking = gateway(web, thinker, ledger=ledger)
    assert [asking.ask(ASK).total for _ in range(3)] == [5] * 3
    assert [call.output_tokens for call in ledger.calls] == [0, 4005, 4005, 4005]


def test_room_for_thinking_is_given_up_where_the_context_is_too_small(web):
    usage = {"completion_tokens": 50, "completion_tokens_details": {"reasoning_tokens": 45}}
    too_much = error(400, message="This model's maximum context length is 8192 tokens")
    asking = gateway(web, Page(completion({"total": 5}) | {"usage": usage}), too_much, GOOD)
    assert [asking.ask(ASK).total for _ in range(2)] == [5, 5]
    assert [body["max_tokens"] for body in bodies(web)] == [100, 8100, 100]


def test_a_thought_signature_survives_a_call_that_took_a_second_try(web):
    signature = {"google": {"thought_signature": "abc"}}
    signed = Page(completion(None, tool_calls=[CALL | {"extra_content": signature}]))
    asking = gateway(web, GOOD, signed, GOOD)
    (call,) = asking.ask(replace(ASK, tools=TOOLS, must_use_tools=True))
    stripped = {"role": "assistant", "tool_calls": [CALL | {"id": call["id"]}]}
    asking.ask(replace(ASK, messages=[*ASK.messages, stripped, {"role": "tool", "content": "5"}]))
    assert bodies(web)[-1]["messages"][1]["tool_calls"][0]["extra_content"] == signature


def test_a_refusal_that_a_plainer_format_does_not_mend_leaves_the_format_on(web):
    asking = gateway(web, *[error(400, message="No")] * 3, GOOD)
    with pytest.raises(ModelError):
        asking.ask(ASK)
    asking.ask(ASK)
    assert bodies(web)[-1]["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_azure_gets_its_query_after_the_path_and_no_defaults(web, tail):
    class Titled(Answer):
        total: int
        title: str | None = None

    web.serve("/openai/v1/chat/completions", GOOD)
    llm = Llm(base_url=f"{web.url}/openai/v1{tail}?api-version=preview", api_key=KEY)
    Gateway(llm, MemoryLedger()).ask(replace(ASK, shape=Titled))
    (request,) = web.requests
    assert (request.query, request.headers["api-key"]) == ({"api-version": "preview"}, KEY)
    title = bodies(web)[0]["response_format"]["json_schema"]["schema"]["properties"]["title"]
    assert title == {"anyOf": [{"type": "string"}, {"type": "null"}]}


def about(data):
    return replace(ASK, messages=[{"role": "user", "content": f"Add.\n<data>\n{data}\n</data>"}])


def filtering(refusal):
    return lambda request: refusal if b"taboo" in request.body else GOOD


SHORTLIST = "\n".join(f"s{n} | 2 | {'taboo' if n in (7, 31) else 'news'}" for n in range(40))
RISK = error(400, message="Content Exists Risk")


@pytest.mark.parametrize(
    "refusal",
    [
        RISK,
        error(400, code="data_inspection_failed"),
        error(400, code="content_filter"),
        error(403, message="Your input was flagged", metadata={"input": "its credit balance"}),
        Page({"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
    ],
)
def test_a_content_filter_costs_only_what_it_objects_to(web, refusal):
    asking = gateway(web, filtering(refusal))
    assert asking.ask(about(SHORTLIST)).total == 5
    last = bodies(web)[-1]
    assert len(re.findall(r"^s\d+ \| 2 \| news$", last["messages"][0]["content"], re.M)) == 38
    assert last["response_format"]["type"] == "json_schema"
    assert len(web.requests) <= 18

    web.requests.clear()
    asking.ask(about("## s6, full\n[1] news\n\n## s7, full\nWire:\n[2] taboo\n\n## Rising\nmore"))
    (shown,) = (body["messages"][0]["content"] for body in bodies(web))
    assert re.findall(r"news|Wire|more", shown) == ["news", "more"]
    with pytest.raises(FilteredError):
        asking.ask(about("## s31, full\n[3] taboo"))
    assert len(web.requests) == 1


@pytest.mark.parametrize("subject", ["Ruritania", "甲乙丙"])
def test_a_subject_that_is_in_many_stories_takes_about_a_request_for_each(web, subject):
    rows = [f"s{n} | 2 | Talks on {subject if n % 5 == 3 else 'trade'} go on" for n in range(100)]
    asking = gateway(web, lambda request: RISK if subject.encode() in request.body else GOOD)
    assert asking.ask(about("\n".join(rows))).total == 5
    assert asking.screen.withheld == {f"s{n}" for n in range(3, 100, 5)}
    assert len(web.requests) <= 32


def test_a_filter_that_stops_everything_is_not_searched(web):
    asking = gateway(web, RISK)
    for _ in range(2):
        with pytest.raises(FilteredError):
            asking.ask(about(SHORTLIST))
    assert (len(web.requests), asking.screen.withheld) == (3, set())


@pytest.mark.parametrize(
    ("text", "tokens"),
    [("The board met on Monday. " * 800, 4800), ("董事会周一开会讨论了收购。" * 700, 4900)],
    ids=["en", "zh"],
)
def test_a_prompt_that_the_server_cut_is_a_failed_call(web, text, tokens):
    ledger = MemoryLedger()
    whole, cut = (Page(completion({"total": 5}, prompt_tokens=n)) for n in (tokens, 2050))
    asking = gateway(web, whole, cut, ledger=ledger, context=16000)
    assert asking.ask(about(text)).total == 5
    with pytest.raises(ModelError, match=r"cut a prompt .* to 2,050.*llm.context \(16,000\)"):
        asking.ask(about(text))
    assert [call.usable for call in ledger.calls] == [True, False]


def test_headers_are_sent_and_their_values_are_never_shown(web):
    headers = {"anthropic_workspace_id": "wrkspc_01abc", "authorization": "Basic YTpi"}
    with pytest.raises(ModelError, match=r"No workspace \*\*\*"):
        gateway(web, error(404, message="No workspace wrkspc_01abc"), headers=headers).ask(ASK)
    sent = {name.lower(): value for name, value in web.requests[0].headers.items()}
    assert (sent["anthropic-workspace-id"], sent["authorization"]) == ("wrkspc_01abc", "Basic YTpi")


OVERRUN = error(
    400,
    message="Could not finish the message because max_tokens or model output limit was reached. "
    "Please try again with higher max_tokens.",
)


def caps(web):
    return [body.get("max_tokens") or body["max_completion_tokens"] for body in bodies(web)]


@pytest.mark.parametrize("model", [Llm().model, f"openai/{Llm().model}"])
def test_a_reasoning_model_starts_with_room_and_an_overrun_gives_it_more(web, model):
    asking = gateway(web, OVERRUN, GOOD)
    assert [asking.ask(replace(ASK, model=model)).total for _ in range(2)] == [5, 5]
    assert caps(web) == [8100, 16200, 16100]


def test_room_for_thinking_stays_within_the_window(web):
    gateway(web, GOOD, context=4000).ask(replace(ASK, model=Llm().model))
    assert 3800 < caps(web)[0] < 4000


def test_a_prompt_too_long_for_the_server_names_the_setting_and_costs_no_room(web):
    too_long = error(400, message="request (9000 tokens) exceeds the available context size")
    asking, ask = gateway(web, too_long, too_long, GOOD), replace(ASK, model=Llm().model)
    with pytest.raises(ModelError, match=r"9000 tokens.*llm\.context"):
        asking.ask(ask)
    asking.ask(ask)
    assert caps(web) == [8100, 100, 8100]


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        (error(403, code="AllocationQuota.FreeTierOnly"), "quota is spent.*FreeTierOnly"),
        (error(429, message="Your prepayment credits are depleted."), "quota is spent"),
        (error(402, message="Your prepayment credits are depleted."), "quota is spent"),
        (error(400, message="This API key needs anthropic-workspace-id"), 'workspace-id"}}$'),
        (error(403, message="Your country is not supported"), 'not supported"}}$'),
        (error(401, message=f"Bad key: {KEY[:5]}****{KEY[-4:]}"), r'Bad key: \*\*\*".*api_key'),
    ],
)
def test_a_lasting_refusal_is_told_at_once_in_the_providers_words(web, clock, page, shown):
    asking = gateway(web, page)
    for _ in range(2):
        with pytest.raises(ModelError, match=shown):
            asking.ask(ASK)
    assert len(web.requests) == 1


def test_prose_that_broke_off_with_an_error_is_not_used(web, clock):
    asking = gateway(web, Page(completion("The sum", finish="error")), Page(completion("Five.")))
    assert asking.ask(replace(ASK, shape=None)) == "Five."
