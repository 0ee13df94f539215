"""Finding what a provider's content filter objects to, and keeping it out of later prompts.

A filter never says what it disliked, so the prompt's data is halved until one piece is left.
"""

import logging
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from reporter.llm.request import Message, Request

log = logging.getLogger(__name__)

Piece = re.Match[str]

_MOST_PROBES = 100
"""In a run. Finding the first story among a hundred takes about ten."""
_MOST_MISSES = 2
_DATA = re.compile(r"(?<=<data>\n).*?(?=\n</data>)", re.DOTALL)
# A story or project is a block under "## ID, kind", or a line "ID | ...". All else goes by lines.
_PIECE = re.compile(r"^## (\S+), .*(?:\n(?!## ).+)*\n?|^(\S+) \| .*\n?|^.+\n?", re.MULTILINE)


class Screen:
    def __init__(self, objects: Callable[[Request], bool]) -> None:
        """`objects` sends a request, and tells whether the filter stopped it."""
        self.withheld: set[str] = set()
        """The ids of stories and projects, and other lines whole."""
        self._objects = objects
        self._probes = 0
        self._passed: set[str] = set()
        self._harmless: set[bytes] = set()
        self._suspect: Counter[bytes] = Counter()
        self._searching = threading.Lock()

    def shown(self, data: str) -> str:
        return _PIECE.sub(lambda piece: "" if _name(piece) in self.withheld else piece[0], data)

    def applied(self, request: Request) -> Request:
        def screened(turn: Message) -> Message:
            if not isinstance(text := turn.get("content"), str):
                return turn
            is_data = turn["role"] == "tool"
            text = (
                self.shown(text) if is_data else _DATA.sub(lambda data: self.shown(data[0]), text)
            )
            return turn | {"content": text}

        return replace(request, messages=[screened(turn) for turn in request.messages])

    def search(self, request: Request) -> bool:
        """Whether something in a refused request is now withheld."""
        with self._searching:
            pieces, before = list(_pieces(request)), len(self.withheld)
            if any(_name(piece) in self.withheld for piece in pieces):
                return True  # A parallel call has found it.
            if pieces and not self._probes and self._is_stopped(request, []):
                self._probes = _MOST_PROBES  # It stops everything.
            self._try_lookalikes(request, pieces)
            if len(self.withheld) == before:
                self._halve(request, self._untried(pieces))
                self._try_lookalikes(request, pieces)
            return len(self.withheld) > before

    def _halve(self, request: Request, pieces: list[Piece]) -> None:
        while pieces and self._probes < _MOST_PROBES:
            first = pieces[: max(len(pieces) // 2, 1)]
            if not self._is_stopped(request, first):
                pieces = pieces[len(first) :]
            elif len(first) == 1:
                return
            else:
                pieces = first

    def _try_lookalikes(self, request: Request, pieces: list[Piece]) -> None:
        """A sensitive subject is in many stories, and a good guess finds each in one request."""

        def likeness(piece: Piece) -> tuple[int, int]:
            shared = [self._suspect[part] for part in _parts(piece[0]) - self._harmless]
            return max(shared, default=0), sum(shared)

        misses = 0
        while misses < _MOST_MISSES and self._probes < _MOST_PROBES:
            likeliest = max(self._untried(pieces), key=likeness, default=None)
            if not (likeliest and any(likeness(likeliest))):
                return
            misses = 0 if self._is_stopped(request, [likeliest]) else misses + 1

    def _untried(self, pieces: list[Piece]) -> list[Piece]:
        return [p for p in pieces if _name(p) not in self.withheld and p[0] not in self._passed]

    def _is_stopped(self, request: Request, pieces: list[Piece]) -> bool:
        """Asks the filter, and takes note. A piece that is stopped on its own is withheld."""
        self._probes += 1
        data = "\n".join(piece[0].rstrip() for piece in pieces)
        question = {"role": "user", "content": f"<data>\n{data}\n</data>\nReply only: OK"}
        stopped = self._objects(
            Request(request.agent, request.model, None, 16, request.timeout, [question], probe=True)
        )
        if not stopped:
            self._passed.update(piece[0] for piece in pieces)
            self._harmless |= _parts(data)
        elif len(pieces) == 1:
            self._suspect.update(_parts(data))
            self.withheld.add(name := _name(pieces[0]))
            log.warning("The provider's content filter objects to %.80s; it is withheld.", name)
        return stopped


def has_data(request: Request) -> bool:
    return any(_pieces(request))


def _pieces(request: Request) -> Iterator[Piece]:
    for turn in request.messages:
        if isinstance(text := turn.get("content"), str):
            for data in [text] if turn["role"] == "tool" else _DATA.findall(text):
                yield from _PIECE.finditer(data)


def _name(piece: Piece) -> str:
    return piece[1] or piece[2] or piece[0].strip()


def _parts(text: str) -> set[bytes]:
    """Runs of six bytes within words: six Latin letters, or two Chinese characters."""
    words = (word.encode() for word in re.findall(r"\w+", text.casefold()))
    return {word[start : start + 6] for word in words for start in range(max(len(word) - 5, 1))}
