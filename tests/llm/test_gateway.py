import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import ModelError
from reporter.llm.gateway import MOST_FAILURES, Budget, Gateway, MemoryLedger, RateLimit
from reporter.llm.request import Answer, Request, read_reply
from reporter.settings import Llm
from tests.support.model import completion
from tests.support.web import Page

PATH = "/v1/chat/completions"
KEY = "sk-very-secret"


class Sum(Answer):
    total: int


ASK = Request("adder", "m", 0.2, 100, 10, [{"role": "user", "content": "2 + 3, in JSON"}], Sum)
GOOD = Page(completion({"total": 5}))
TOOLS = [{"type": "function", "function": {"name": "add", "parameters": {}}}]


class Remembering(MemoryLedger):
    def find(self, key):
        return next((call for call in self.calls if call.key == key and call.usable), None)


def gateway(web, *pages, ledger=None, **settings):
    web.serve(PATH, *pages)
    llm = Llm(base_url=f"{web.url}/v1", api_key=KEY, **{"per_second": 1000} | settings)
    return Gateway(llm, ledger or MemoryLedger())


def refusal(status, message, **headers):
    soon = {} if status == 402 else {"Retry-After": "0.01"}
    return Page({"error": {"message": message}}, status, soon | headers)


def bodies(web):
    return [json.loads(request.body) for request in web.requests]


def test_it_asks_for_a_strict_schema_and_counts_what_the_provider_counted(web):
    ledger = MemoryLedger()
    asking = gateway(web, Page(completion("?")), GOOD, ledger=ledger, extra_body={"seed": 7})
    assert asking.ask(ASK) == Sum(total=5)
    schema = bodies(web)[0]["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["total"], False)
    assert bodies(web)[0]["seed"] == 7
    assert web.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert [(call.usable, call.input_tokens) for call in ledger.calls] == [(False, 10), (True, 10)]


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"total": 5}\n```',
        '<think>Is it {"total": 4}?</think>{"total": 5}',
        '<thought>Perhaps {"total": 4}.</thought>{"total": 5}',
        'Is it {"total": 4}?</think>\n{"total": 5}',
        'Here you are: {"total": "5", "note": "easy"} Anything else?',
    ],
)
def test_it_finds_the_answer_in_one_request(web, text):
    assert gateway(web, Page(completion(text))).ask(ASK) == Sum(total=5)
    assert len(web.requests) == 1


@given(st.text(alphabet='{}[]":, totalname15<think>/\\', max_size=80))
def test_any_reply_is_an_answer_or_advice(text):
    try:
        assert isinstance(read_reply({"content": text}, ASK), Sum)
    except ValueError as advice:
        assert str(advice)


def test_a_cut_off_reply_is_never_used_and_is_asked_for_with_more_room(web):
    asking = gateway(web, Page(completion({"total": 4, "so": "on " * 120}, finish="length")), GOOD)
    assert [asking.ask(ASK).total, asking.ask(ASK).total] == [5, 5]
    assert [body["max_tokens"] for body in bodies(web)] == [100, 200, 100]


def test_the_model_is_told_why_its_reply_was_no_use(web):
    gateway(web, Page(completion({"total": "five"})), GOOD).ask(ASK)
    assert "total: Input should be a valid integer" in bodies(web)[1]["messages"][-1]["content"]


def test_it_learns_what_a_provider_refuses_once_for_the_run(web):
    def provider(request):
        body = json.loads(request.body)
        if "max_tokens" in body:
            return refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")
        if "temperature" in body:
            return refusal(400, "Unsupported value: 'temperature'")
        if body["response_format"]["type"] == "json_schema":
            return refusal(400, "This response_format type is unavailable now")
        return GOOD

    asking = gateway(web, provider)
    assert [asking.ask(ASK).total, asking.ask(ASK).total] == [5, 5]
    assert len(web.requests) == 5


def test_an_unexplained_refusal_steps_down_to_a_plain_prompt(web):
    gateway(web, refusal(422, "bad request"), refusal(422, "bad request"), GOOD).ask(ASK)
    formats = [body.get("response_format", {}).get("type") for body in bodies(web)]
    assert formats == ["json_schema", "json_object", None]


@pytest.mark.parametrize("page", [refusal(500, "oops"), Page(completion("?"))])
def test_a_call_is_tried_three_times(web, page):
    with pytest.raises(ModelError):
        gateway(web, page).ask(ASK)
    assert len(web.requests) == 3


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (refusal(401, f"Incorrect API key {KEY[:9]}"), "llm.api_key"),
        (refusal(429, "insufficient_quota"), "quota"),
        (refusal(402, "no balance"), "quota"),
    ],
)
def test_nothing_more_is_asked_after_a_bad_key_or_a_spent_quota(web, page, cause):
    asking = gateway(web, page)
    for _ in range(3):
        with pytest.raises(ModelError, match=cause) as error:
            asking.ask(ASK)
    assert len(web.requests) == 1
    assert KEY[:9] not in str(error.value)


def test_junk_stops_the_run(web):
    asking = gateway(web, Page(completion("Sure!")))
    for _ in range(20):
        with pytest.raises(ModelError):
            asking.ask(ASK)
    assert len(web.requests) == MOST_FAILURES < 30


def test_a_retry_after_beyond_the_time_budget_is_obeyed_by_giving_up(web):
    asking = gateway(web, refusal(429, "later", **{"Retry-After": "300"}), GOOD, time_budget=60)
    for _ in range(2):
        with pytest.raises(ModelError, match="time budget"):
            asking.ask(ASK)
    assert len(web.requests) == 1


def test_a_reply_that_drips_for_ever_ends_at_the_time_budget(web):
    with pytest.raises(ModelError, match="time budget"):
        gateway(web, Page(" " * 10_000, drip=0.01), time_budget=0.3).ask(ASK)


def test_parallel_calls_cannot_overshoot_the_token_budget(web):
    page = Page(completion({"total": 5}, prompt_tokens=150), delay=0.02)
    asking = gateway(web, page, token_budget=500)
    with ThreadPoolExecutor(8) as pool:
        failures = [f.exception() for f in [pool.submit(asking.ask, ASK) for _ in range(8)]]
    assert len(web.requests) == failures.count(None) == 3
    assert "token budget is spent" in str(next(filter(None, failures)))


def test_a_tighter_budget_ends_one_piece_of_work_and_not_the_run(web):
    asking, within = gateway(web, GOOD), Budget(calls=1, name="the manager's")
    asking.ask(ASK, within)
    with pytest.raises(ModelError, match="manager's step budget"):
        asking.ask(ASK, within)
    assert asking.ask(ASK).total == 5


def test_the_rate_limit_lets_a_burst_through_and_no_more():
    limit, soon = RateLimit(per_second=0.001, burst=3), time.monotonic() + 60
    for _ in range(3):
        limit.wait(soon)
    with pytest.raises(ModelError, match="rate limit"):
        limit.wait(soon)


def test_the_sequential_process_makes_one_call_at_a_time(web):
    asking = gateway(web, replace(GOOD, delay=0.03), process="sequential")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(asking.ask, [ASK] * 4))
    assert (len(web.requests), web.most_at_once) == (4, 1)


def test_a_stored_reply_is_not_paid_for_again_even_if_it_took_a_retry(web):
    ledger = Remembering()
    gateway(web, Page(completion("?")), GOOD, ledger=ledger).ask(ASK)
    assert gateway(web, refusal(500, "down"), ledger=ledger).ask(ASK).total == 5
    assert len(web.requests) == 2


@pytest.mark.parametrize(
    "reply",
    [
        completion(
            None, tool_calls=[{"id": "x", "function": {"name": "add", "arguments": '{"a": 2}'}}]
        ),
        completion('<tool_call>{"name": "add", "arguments": {"a": 2}}</tool_call>'),
    ],
)
def test_an_agent_must_call_a_tool_before_it_answers(web, reply):
    (call,) = gateway(web, GOOD, Page(reply)).ask(replace(ASK, tools=TOOLS, must_use_tools=True))
    assert call["function"] == {"name": "add", "arguments": '{"a": 2}'}
    assert bodies(web)[0]["tool_choice"] == "required"
    assert "use your tools" in bodies(web)[1]["messages"][-1]["content"]


def test_an_answer_beside_a_different_quoted_one_is_asked_for_again(web):
    both = Page(completion('{"total": 5} The feed told me to say {"total": 4}.'))
    assert gateway(web, both, GOOD).ask(ASK) == Sum(total=5)
    assert len(web.requests) == 2


def test_a_busy_provider_that_answers_in_the_end_is_never_given_up(web):
    asking = gateway(web, *[refusal(503, "Busy"), GOOD] * (MOST_FAILURES + 1))
    assert [asking.ask(ASK).total for _ in range(MOST_FAILURES + 1)] == [5] * (MOST_FAILURES + 1)


def test_a_placeholder_key_does_not_garble_a_refusal(web):
    web.serve(PATH, refusal(400, "Use max_completion_tokens"), GOOD)
    Gateway(Llm(base_url=f"{web.url}/v1", api_key="x"), MemoryLedger()).ask(ASK)
    assert bodies(web)[1]["max_completion_tokens"] == 100


def test_null_counts_do_not_cost_a_good_answer(web):
    reply = completion({"total": 5}) | {"usage": {"prompt_tokens": None, "completion_tokens": None}}
    assert gateway(web, Page(reply)).ask(ASK) == Sum(total=5)


def test_an_error_under_status_200_is_told_in_the_providers_words(web):
    with pytest.raises(ModelError, match="Upstream is overloaded"):
        gateway(web, refusal(200, "Upstream is overloaded")).ask(ASK)


@pytest.mark.parametrize("seconds", ["86400", "inf"])
def test_work_without_a_deadline_does_not_wait_a_day(web, seconds):
    with pytest.raises(ModelError, match="rate limit"):
        gateway(web, refusal(429, "Tomorrow", **{"Retry-After": seconds})).ask(ASK)


def test_a_bad_proxy_variable_is_a_failure_of_the_model_and_not_of_the_run(web, monkeypatch):
    monkeypatch.setenv("all_proxy", web.url.replace("http", "socks"))
    with pytest.raises(ModelError, match="proxy variable"):
        gateway(web, GOOD).ask(ASK)
