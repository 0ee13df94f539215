"""Every model call of a run: its retries, limits, stored replies and counts."""

import json
import logging
import math
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

from reporter.errors import ModelError
from reporter.llm.request import (
    Dialect,
    Message,
    Reply,
    Request,
    format_of,
    read_reply,
    without_thoughts,
)
from reporter.llm.screening import Screen, has_data
from reporter.llm.transport import Counts, Endpoint, FilteredError, RequestError
from reporter.records import Call
from reporter.settings import Llm

log = logging.getLogger(__name__)

ATTEMPTS = 3
MOST_FAILURES = 18
"""Failed attempts, of calls not answered since, after which a run asks nothing more."""
_MOST_AT_ONCE = 12
_PATIENCE = 3600
"""For work that has no deadline of its own."""
_LONGEST_GUESS = 30
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W\u3040-\u9fff]+")
_LEAST_KEPT = 1000
"""No server cuts a prompt shorter, so a lower count of its tokens is only a placeholder."""


@dataclass
class Budget:
    """Shared by parallel calls. A call reserves its worst case, so that they cannot overshoot."""

    tokens: float = math.inf
    deadline: float = math.inf
    """On the monotonic clock."""
    calls: float = math.inf
    name: str = "the run's"
    _reserved: int = 0
    _changed: threading.Condition = field(default_factory=threading.Condition)

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def require_time(self) -> None:
        if self.seconds_left <= 0:
            raise ModelError(f"{self.name} time budget is spent")

    def reserve(self, tokens: int) -> None:
        with self._changed:
            # Calls in flight usually spend less than they reserved, so wait for them to settle.
            self._changed.wait_for(lambda: tokens <= self.tokens or not self._reserved)
            self.require_time()
            for kind, enough in (("step", self.calls > 0), ("token", tokens <= self.tokens)):
                if not enough:
                    raise ModelError(f"{self.name} {kind} budget is spent")
            self.calls -= 1
            self.tokens -= tokens
            self._reserved += tokens

    def settle(self, reserved: int, spent: int) -> None:
        with self._changed:
            self.tokens += reserved - spent
            self._reserved -= reserved
            self._changed.notify_all()


class RateLimit:
    """A token bucket over every attempt, which a throttling provider closes for all callers."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._due = self._closed_until = -math.inf
        self._why = ""
        self._lock = threading.Lock()

    def close_for(self, seconds: float, why: object) -> None:
        with self._lock:
            self._why = f" ({why})"
            self._closed_until = max(self._closed_until, time.monotonic() + seconds)

    def wait(self, deadline: float) -> None:
        while True:
            with self._lock:
                now = time.monotonic()
                opens = max(self._due - self._slack, self._closed_until)
                if opens <= now:
                    self._due = max(self._due, now) + self._interval
                    return
            if opens > deadline:
                raise ModelError(f"the rate limit would outlast the time budget{self._why}")
            time.sleep(opens - now)


class Ledger(Protocol):
    def find(self, key: str) -> Call | None: ...

    def add(self, call: Call) -> None: ...


class MemoryLedger:
    """A ledger for work that is not resumed."""

    def __init__(self) -> None:
        self.calls: list[Call] = []

    def find(self, key: str) -> Call | None:
        return None

    def add(self, call: Call) -> None:
        self.calls.append(call)


class _RetryError(ModelError):
    def __init__(self, reason: object, request: Request, *, counts: bool = True) -> None:
        super().__init__(reason)
        self.request, self.counts = request, counts


class Gateway:
    def __init__(
        self, llm: Llm, ledger: Ledger, seconds: float = math.inf, patience: float = _PATIENCE
    ) -> None:
        """`patience` is the longest that one call waits for the provider's rate limit."""
        self.llm, self._patience = llm, patience
        deadline = time.monotonic() + min(seconds, llm.time_budget or math.inf)
        self.budget = Budget(llm.token_budget, deadline)
        self.screen = Screen(self._objects_to)
        self._ledger = ledger
        self._transport = Endpoint(llm)
        self._rate = RateLimit(llm.per_second, llm.burst)
        self._turns = threading.Semaphore(1 if llm.process == "sequential" else _MOST_AT_ONCE)
        self._dialects: dict[str, Dialect] = {}
        self._failures = 0
        self._counting = threading.Lock()
        self._stopped: str | None = None

    def ask(self, request: Request, within: Budget | None = None) -> Reply:
        """Raises ModelError. `within` is a tighter budget for one piece of work."""
        key = request.key
        if stored := self._ledger.find(key):
            with suppress(ValueError):
                return self._read(stored.reply, self.screen.applied(request))
        while True:
            shown = self.screen.applied(request)
            if has_data(request) and not has_data(shown):
                raise FilteredError("the provider's content filter objects to all of it")
            try:
                return self._answer(shown, key, [*filter(None, [within]), self.budget])
            except FilteredError:
                if not self.screen.search(shown):
                    raise

    def _objects_to(self, request: Request) -> bool:
        try:
            self._answer(request, request.key, [self.budget])
        except ModelError as error:
            return isinstance(error, FilteredError)
        return False

    def _answer(self, request: Request, key: str, budgets: Sequence[Budget]) -> Reply:
        attempts = failures = throttles = 0
        waited = 0.0
        while True:
            try:
                with self._turn(budgets, self._patience - waited):
                    answer = self._attempt(request, key, budgets)
            except (_RetryError, RequestError) as error:
                log.warning("%s: %s", request.agent, error)
                if isinstance(error, RequestError) and error.kind == "throttled":
                    throttles += 1
                    waited += self._hold_back(error, throttles)
                    continue
                failures += 1
                if self._count_failures(1) >= MOST_FAILURES:
                    self._stopped = self._stopped or f"the model kept failing: {error}"
                attempts += isinstance(error, RequestError) or error.counts
                if attempts == ATTEMPTS:
                    raise ModelError(str(error)) from None
                if isinstance(error, _RetryError):
                    request = error.request
                elif error.wait:
                    self._rate.close_for(error.wait, error)
                else:
                    time.sleep(max(0, min(attempts, *(b.seconds_left for b in budgets))))
            else:
                # A busy provider that answers in the end is not a broken one.
                self._count_failures(-failures)
                return answer

    def _hold_back(self, error: RequestError, throttles: int) -> float:
        """For as long as was asked. Where nothing was, or it has not helped, longer each time."""
        guess = min(2.0 ** min(throttles - (6 if error.wait else 1), 9), _LONGEST_GUESS)
        seconds = max(error.wait or 0, guess)
        self._rate.close_for(seconds, error)
        return seconds

    def _count_failures(self, more: int) -> int:
        with self._counting:
            self._failures += more
            return self._failures

    @contextmanager
    def _turn(self, budgets: Sequence[Budget], patience: float) -> Iterator[None]:
        with self._turns:
            if not self._stopped:
                self._rate.wait(min(time.monotonic() + patience, *(b.deadline for b in budgets)))
            if self._stopped:
                raise ModelError(self._stopped)
            yield

    def _dialect(self, request: Request) -> Dialect:
        return self._dialects.setdefault(request.model, Dialect(self.llm, request.model))

    def _attempt(self, request: Request, key: str, budgets: Sequence[Budget]) -> Reply:
        dialect = self._dialect(request)
        cap = dialect.cap(request, _tokens(request.messages))
        body = dialect.body(request, cap)
        size = _tokens(body)
        call = Call(key=key, agent=request.agent, messages=body["messages"], reply={})
        with _reserved(budgets, size + cap) as spent:
            timeout = min(request.timeout, *(budget.seconds_left for budget in budgets))
            try:
                completion = self._transport.post(body, timeout)
            except RequestError as error:
                if error.kind == "final":
                    self._stopped = str(error)
                self._ledger.add(call.but(reply={"error": str(error)}))
                for budget in budgets:
                    budget.require_time()
                raise self._after(error, request, body, cap) from None
            choice, counts = completion.choices[0], completion.usage or Counts()
            # A server that reports no usage is still held to the budget, by an estimate.
            written = cap if choice.finish_reason == "length" else _tokens(choice.message)
            spent.append(counts.sent + counts.received or size + written)
        dialect.refused |= request.without
        if counts.shows_thinking:
            dialect.make_room()
        call = call.but(
            reply=choice.message, input_tokens=counts.sent, output_tokens=counts.received
        )
        try:
            if choice.is_filtered:
                raise FilteredError("the provider's content filter stopped the reply")
            if request.probe:
                return ""
            if _LEAST_KEPT < counts.sent < _words(body["messages"]):
                raise ModelError(
                    f"the server cut a prompt of about {size:,} tokens to {counts.sent:,}; "
                    f"give it a window of llm.context ({self.llm.context:,}) tokens, "
                    "as with OLLAMA_CONTEXT_LENGTH, or lower llm.context to its window"
                )
            if choice.finish_reason == "length":
                longer = self._with_room(request, choice.message, cap)
                raise _RetryError(f"the reply was cut off at {cap} tokens", longer)
            answer = self._read(choice.message, request)
            call = call.but(usable=True)
        except ValueError as problem:
            raise _RetryError(f"unusable reply: {problem}", _told(request, problem)) from None
        finally:
            self._ledger.add(call)
        return answer

    def _read(self, reply: Message, request: Request) -> Reply:
        answer = read_reply(reply, request)
        if isinstance(answer, list):
            self._dialect(request).keep_thoughts(request, reply, answer)
        return answer

    def _with_room(self, request: Request, reply: Message, cap: int) -> Request:
        """Little to show for the cap means thinking, which every other call will need room for."""
        dialect = self._dialect(request)
        if _tokens(without_thoughts(reply.get("content"))) * 2 < cap:
            dialect.refused.discard("room")
            dialect.make_room(too_little=cap - request.max_tokens)
        return replace(request, max_tokens=request.max_tokens * 2)

    def _after(
        self, error: RequestError, request: Request, body: dict[str, object], cap: int
    ) -> ModelError:
        if error.kind in ("passing", "throttled"):
            return error
        if error.kind == "filtered":
            return FilteredError(str(error))
        if error.kind == "final":
            return ModelError(str(error))
        if self._dialect(request).learn(body, str(error)):
            # Each of the few features can be refused only once, so this is bounded too.
            return _RetryError(error, request, counts=False)
        cramped = cap > request.max_tokens and re.search("token|context", str(error).lower())
        if guess := "room" if cramped else error.kind == "invalid" and format_of(body):
            return _RetryError(error, replace(request, without=request.without | {guess}))
        return ModelError(str(error))


def _tokens(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode()) // 4


def _words(messages: Sequence[Message]) -> int:
    """Fewer than any model's count of their tokens, in any language."""
    return sum(len(_WORD.findall(str(turn.get("content") or ""))) for turn in messages)


@contextmanager
def _reserved(budgets: Sequence[Budget], tokens: int) -> Iterator[list[int]]:
    spent: list[int] = []
    with ExitStack() as stack:
        for budget in budgets:
            budget.reserve(tokens)
            stack.callback(lambda taken: taken.settle(tokens, sum(spent)), budget)
        yield spent


def _told(request: Request, problem: ValueError) -> Request:
    advice = f"An earlier reply could not be used: {problem}. Reply exactly as asked."
    return replace(request, advice=f"{request.advice}\n\n{advice}")
