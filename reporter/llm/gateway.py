"""Every model call of a run: its retries, limits, stored replies and counts."""

import json
import logging
import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from reporter.errors import ModelError
from reporter.llm import parsing
from reporter.llm.limits import Budget, RateLimit
from reporter.llm.parsing import ToolCalls
from reporter.llm.request import Answer, Dialect, Request
from reporter.llm.transport import Counts, RequestError, Transport
from reporter.records import Call
from reporter.settings import Llm

log = logging.getLogger(__name__)

ATTEMPTS = 3
MOST_FAILURES = 18
"""Failed attempts, of calls not answered since, after which a run asks nothing more."""
_MOST_AT_ONCE = 12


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
    def __init__(
        self, reason: object, request: Request, *, back_off: bool = False, counts: bool = True
    ) -> None:
        super().__init__(reason)
        self.request, self.back_off, self.counts = request, back_off, counts


class Gateway:
    def __init__(self, llm: Llm, ledger: Ledger, seconds: float = math.inf) -> None:
        self.llm = llm
        deadline = time.monotonic() + min(seconds, llm.time_budget or math.inf)
        self.budget = Budget(llm.token_budget, deadline)
        self._ledger = ledger
        self._transport = Transport(llm)
        self._rate = RateLimit(llm.per_second, llm.burst)
        self._turns = threading.Semaphore(1 if llm.process == "sequential" else _MOST_AT_ONCE)
        self._dialects: dict[str, Dialect] = {}
        self._failures = 0
        self._counting = threading.Lock()
        self._stopped: str | None = None

    def ask(self, request: Request, within: Budget | None = None) -> Answer | ToolCalls | str:
        """Raises ModelError. `within` is a tighter budget for one piece of work."""
        key = request.key
        if stored := self._ledger.find(key):
            with suppress(ValueError):
                return parsing.read(stored.reply, request)
        budgets = [*filter(None, [within]), self.budget]
        attempts = failures = 0
        while True:
            try:
                with self._turn(budgets):
                    answer = self._attempt(request, key, budgets)
            except _RetryError as retry:
                log.warning("%s: %s", request.agent, retry)
                failures += 1
                if self._count_failures(1) >= MOST_FAILURES:
                    self._stopped = self._stopped or f"the model kept failing: {retry}"
                attempts += retry.counts
                if attempts == ATTEMPTS:
                    raise ModelError(str(retry)) from None
                if retry.back_off:
                    time.sleep(max(0, min(attempts, *(b.seconds_left for b in budgets))))
                request = retry.request
            else:
                # A busy provider that answers in the end is not a broken one.
                self._count_failures(-failures)
                return answer

    def _count_failures(self, more: int) -> int:
        with self._counting:
            self._failures += more
            return self._failures

    @contextmanager
    def _turn(self, budgets: Sequence[Budget]) -> Iterator[None]:
        with self._turns:
            if not self._stopped:
                self._rate.wait(min(budget.deadline for budget in budgets))
            if self._stopped:
                raise ModelError(self._stopped)
            yield

    def _attempt(
        self, request: Request, key: str, budgets: Sequence[Budget]
    ) -> Answer | ToolCalls | str:
        dialect = self._dialects.setdefault(request.model, Dialect())
        body = dialect.body(request)
        size = len(json.dumps(body, ensure_ascii=False).encode()) // 4
        call = Call(key=key, agent=request.agent, messages=body["messages"], reply={})
        with _reserved(budgets, size + request.max_tokens) as spent:
            timeout = min(request.timeout, *(budget.seconds_left for budget in budgets))
            try:
                completion = self._transport.post(body, timeout)
            except RequestError as error:
                if error.kind == "final":
                    self._stopped = str(error)
                self._ledger.add(call.but(reply={"error": str(error)}))
                for budget in budgets:
                    budget.require_time()
                raise self._after(error, request, dialect, body) from None
            choice, counts = completion.choices[0], completion.usage or Counts()
            # A server that reports no usage is still held to the budget, by an estimate.
            estimate = size + len(str(choice.message)) // 4
            sent, received = counts.prompt_tokens or 0, counts.completion_tokens or 0
            spent.append(sent + received or estimate)
        call = call.but(reply=choice.message, input_tokens=sent, output_tokens=received)
        try:
            if choice.finish_reason == "length":
                longer = replace(request, max_tokens=request.max_tokens * 2)
                raise _RetryError(f"the reply was cut off at {request.max_tokens} tokens", longer)
            answer = parsing.read(choice.message, request)
            call = call.but(usable=True)
        except ValueError as problem:
            raise _RetryError(f"unusable reply: {problem}", _told(request, problem)) from None
        finally:
            self._ledger.add(call)
        return answer

    def _after(
        self, error: RequestError, request: Request, dialect: Dialect, body: dict[str, object]
    ) -> ModelError:
        if error.kind == "passing":
            if error.retry_after:
                self._rate.close_for(error.retry_after)
            return _RetryError(error, request, back_off=not error.retry_after)
        if error.kind == "refused" and dialect.learn(body, str(error)):
            # Each of the few features can be refused only once, so this is bounded too.
            return _RetryError(error, request, counts=False)
        unexplained = str(error).startswith(("HTTP 400", "HTTP 422"))
        if unexplained and "context" not in str(error) and dialect.learn(body, "response_format"):
            return _RetryError(error, request)
        return ModelError(str(error))


@contextmanager
def _reserved(budgets: Sequence[Budget], tokens: int) -> Iterator[list[int]]:
    spent: list[int] = []
    with ExitStack() as stack:
        for budget in budgets:
            budget.reserve(tokens)
            stack.callback(lambda taken: taken.settle(tokens, sum(spent)), budget)
        yield spent


def _told(request: Request, problem: ValueError) -> Request:
    """The advice joins the last turn, since some chat templates refuse two from the user."""
    advice = f"An earlier reply could not be used: {problem}. Reply exactly as asked."
    *earlier, last = request.messages
    return replace(
        request, messages=[*earlier, last | {"content": f"{last['content']}\n\n{advice}"}]
    )
