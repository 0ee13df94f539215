"""Finding what a provider's content filter objects to, and keeping it out of later prompts.

A filter never says what it disliked, so the prompt's data is halved until one piece is left.
"""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from reporter.llm.request import Message, Request

log = logging.getLogger(__name__)

_MOST_PROBES = 60
"""In a run. Finding one story in a hundred takes eight."""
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
        self._searching = threading.Lock()

    def applied(self, request: Request) -> Request:
        def shown(data: str) -> str:
            return _PIECE.sub(lambda piece: "" if _name(piece) in self.withheld else piece[0], data)

        def screened(turn: Message) -> Message:
            if not isinstance(text := turn.get("content"), str):
                return turn
            is_data = turn["role"] == "tool"
            text = shown(text) if is_data else _DATA.sub(lambda data: shown(data[0]), text)
            return turn | {"content": text}

        return replace(request, messages=[screened(turn) for turn in request.messages])

    def search(self, request: Request) -> bool:
        """Whether something in a refused request is now withheld."""
        with self._searching:
            pieces = list(_pieces(request))
            if any(_name(piece) in self.withheld for piece in pieces):
                return True  # A parallel call has found it.
            if not pieces or self._probes >= _MOST_PROBES:
                return False
            if not self._probes and self._is_stopped(request, []):
                self._probes = _MOST_PROBES  # It stops everything.
                return False
            confirmed = False
            while len(pieces) > 1:
                half = len(pieces) // 2
                confirmed = self._is_stopped(request, pieces[:half])
                pieces = pieces[:half] if confirmed else pieces[half:]
            if not (confirmed or self._is_stopped(request, pieces)):
                return False
            self.withheld.add(name := _name(pieces[0]))
            log.warning("The provider's content filter objects to %.80s; it is withheld.", name)
            return True

    def _is_stopped(self, request: Request, pieces: list[re.Match[str]]) -> bool:
        self._probes += 1
        data = "\n".join(piece[0].rstrip() for piece in pieces)
        question = {"role": "user", "content": f"<data>\n{data}\n</data>\nReply only: OK"}
        return self._objects(
            Request(request.agent, request.model, None, 16, request.timeout, [question], probe=True)
        )


def has_data(request: Request) -> bool:
    return any(_pieces(request))


def _pieces(request: Request) -> Iterator[re.Match[str]]:
    for turn in request.messages:
        if isinstance(text := turn.get("content"), str):
            for data in [text] if turn["role"] == "tool" else _DATA.findall(text):
                yield from _PIECE.finditer(data)


def _name(piece: re.Match[str]) -> str:
    return piece[1] or piece[2] or piece[0].strip()
