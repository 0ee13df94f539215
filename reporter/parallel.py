"""Doing slow things side by side."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def each(work: Callable[[T], R], tasks: Iterable[T]) -> tuple[R, ...]:
    """The results in order. The gateway decides how many model calls really run at once."""
    with ThreadPoolExecutor(max_workers=16) as pool:
        futures = [pool.submit(copy_context().run, work, task) for task in tasks]
        return tuple(future.result() for future in futures)


def batches(things: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few and as even as can be, since the longest answer sets the pace."""
    count = -(-len(things) // most)
    return [things[len(things) * n // count : len(things) * (n + 1) // count] for n in range(count)]
