"""Entries as lines of JSON: from a program of the operator's, or from a file."""

import asyncio
import logging
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from reporter.language.characters import one_line
from reporter.records import Item, Record
from reporter.resources import json_lines, read_json_lines
from reporter.settings.sources import Command
from reporter.sources.dates import moment
from reporter.sources.fetcher import Fetcher
from reporter.sources.plain_text import (
    NAME_LENGTH,
    TEXT_LENGTH,
    from_html,
    paragraphs,
    short_line,
    title_from_html,
    with_headline,
)
from reporter.sources.polling import AdvisedError, Fetched, Source
from reporter.sources.urls import site, tidy
from reporter.store.sources import Validators

log = logging.getLogger(__name__)

_HARMLESS = re.compile(r"PATH|HOME|USER|LANG|LC_[A-Z]+|TZ|TMPDIR|SSL_CERT_(?:FILE|DIR)")
_PROXY = re.compile(r"(?:https?|all|no)_proxy", re.I)
# Ends its process group once its input closes, which also happens if this process is killed.
_WATCHER = "import os; os.read(0, 1); os.killpg(0, 9)"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MOST_REPORTED = 10
_FIX = "Run the command by hand, in this folder. It gets only the variables named in its `env`."


class _Line(Record, coerce_numbers_to_str=True):
    title: str
    url: str | None = None
    source: str | None = None
    published: str | None = None
    summary: str | None = None


@dataclass(frozen=True)
class Program(Source[Item]):
    command: Command

    async def ask(self, fetcher: Fetcher, known: Validators) -> Fetched[Item]:
        output, errors = bytearray(), bytearray()
        async with fetcher.deadline():
            with _started(self.command) as process:
                code = None
                # Its exit ends this, not the pipes' closing: a child may keep those open.
                while code is None:
                    await asyncio.sleep(0.01)
                    code = process.poll()
                    for pipe, kept in ((process.stdout, output), (process.stderr, errors)):
                        for chunk in _waiting(pipe):
                            kept += chunk
                            fetcher.check_size(len(kept))
        if code:
            ending = f"exited with code {code}" if code > 0 else f"was ended by signal {-code}"
            said = errors[-4000:].decode(errors="replace").strip().rpartition("\n")[2]
            for secret in filter(None, map(os.environ.get, self.command.env)):
                said = said.replace(secret, "***")
            raise AdvisedError(f"it {ending}: {one_line(said, 200)}".removesuffix(": "), _FIX)
        return Fetched(lambda: read_lines(bytes(output), self.command))


@contextmanager
def _started(command: Command) -> Iterator["subprocess.Popen[bytes]"]:
    """Whatever the program starts is ended with it."""
    if os.name != "posix":
        raise AdvisedError("commands do not run on Windows", "Use the container, or WSL.")
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in command.env
        or _HARMLESS.fullmatch(name)
        or (_PROXY.fullmatch(name) and "@" not in value)
    }
    watch = [sys.executable, "-I", "-S", "-c", _WATCHER]
    with subprocess.Popen(
        watch, stdin=subprocess.PIPE, env=environment, process_group=0
    ) as watcher:
        try:
            process = subprocess.Popen(
                command.run,
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                process_group=watcher.pid,
            )
        except OSError as error:
            fix = "Write `run` as a list: the program, then each argument. There is no shell."
            raise AdvisedError(f"it could not be started: {error.strerror}", fix) from None
        with process:
            try:
                yield process
            finally:
                process.kill()


def _waiting(pipe: IO[bytes] | None) -> Iterator[bytes]:
    assert pipe
    os.set_blocking(pipe.fileno(), False)
    while chunk := pipe.read(1 << 16):
        yield chunk


def read_lines(output: bytes, command: Command) -> list[Item]:
    """Bad lines are logged by number. Raises SourceError if there are no others."""
    items, problems = [], []
    for number, line in json_lines(output, _Line):
        if isinstance(line, str):
            problems.append(f"line {number} {line}")
            continue
        item = _item(line, command.name or site(line.url or ""))
        if not (item.url and (item.title or item.summary)):
            problems.append(f'line {number} needs a "title" and an http(s) "url"')
            continue
        if line.published and not item.published:
            problems.append(f'line {number} counts as undated: write "published" as in ISO 8601')
        items.append(with_headline(item))
    if len(problems) > _MOST_REPORTED:
        problems[_MOST_REPORTED:] = [f"and {len(problems) - _MOST_REPORTED:,} more lines"]
    if problems and not items:
        fix = 'Print one JSON object a line, in UTF-8, with a "title" and a "url".'
        raise AdvisedError("; ".join(problems), fix)
    for problem in problems:
        log.warning("%s: %s", command.known_as(""), problem)
    return items


def read_items(file: Path) -> list[Item]:
    """Only the title is required, and the text may hold a feed's markup."""
    return [
        _item(line, "").but(
            title=title_from_html(line.title), summary=from_html(line.summary or "")
        )
        for line in read_json_lines(file, _Line)
    ]


def _item(line: _Line, source: str) -> Item:
    # As `fetch` prints it, a summary has one paragraph a line.
    summary = (line.summary or "")[: 4 * TEXT_LENGTH].replace("\n", "\n\n")
    return Item(
        source=one_line(line.source or "", NAME_LENGTH) or source,
        title=short_line(_COLOUR.sub("", line.title)),
        url=tidy(line.url or ""),
        published=_time((line.published or "").strip()),
        summary=paragraphs(summary),
    )


def _time(written: str) -> datetime | None:
    if unix := re.fullmatch(r"(\d{10})(?:\d{3}|\.\d+)?", written):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    return moment(written)
