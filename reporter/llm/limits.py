"""How fast and how much a run may ask."""

import math
import threading
import time
from dataclasses import dataclass, field

from reporter.errors import ModelError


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
