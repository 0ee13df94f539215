"""Reading a file into people, bad rows and notes for the operator."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reporter.errors import UsageError
from reporter.settings import Settings
from reporter.store.subscribers import Receives, State, Subscriber
from reporter.subscribers.lists.addresses import address_in, as_meant
from reporter.subscribers.lists.cells import (
    Cells,
    answer,
    loose_row,
    most_cautious,
    state_of,
    table_row,
)
from reporter.subscribers.lists.table import Header, find_header, rows_under
from reporter.subscribers.lists.vocabulary import LANGUAGES, RECEIVES, STATES, plain

LARGEST = 100_000_000
# Mailchimp writes a file for each status, and not all of them say so inside.
_MAILCHIMP_FILE = re.compile(r"(unsubscribed|nonsubscribed|cleaned)_\w*export", re.IGNORECASE)
_NOT_TEXT = (
    "Name its encoding with --encoding, such as gb18030, cp1252 or utf-16. "
    "Unpack a zip file first, and save a workbook as CSV."
)
_LISTMONK = (
    "A listmonk export does not say who left a single list. Export those subscribers too, "
    "and import that file with --unsubscribed."
)


@dataclass
class Reading:
    people: dict[tuple[str, str], Subscriber] = field(default_factory=dict)
    """By folded address and briefing."""
    repeats: int = 0
    bad_rows: list[tuple[int, str]] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    """In order, each once."""


def read_list(
    path: Path,
    settings: Settings,
    *,
    briefing: str | None = None,
    encoding: str = "utf-8",
    unsubscribed: bool = False,
) -> Reading:
    """`briefing` takes precedence over a column of that name."""
    named = _MAILCHIMP_FILE.match(path.name)
    state = "unsubscribed" if unsubscribed else STATES[named[1].lower()] if named else "active"
    lines = _lines(path, encoding)
    header = find_header(lines)
    if briefing or not (header and "briefing" in header.roles.values()):
        briefing = settings.briefing_named(briefing)
    reader = _Reader(settings, briefing, state)
    if header:
        reader.pass_over(lines[: header.row.first])
    if header and len(header.names) > 1:
        reader.read_table(lines, header)
    else:
        reader.read_lines(lines, header.row.last if header else 0)
    return reader.reading


def _lines(path: Path, encoding: str) -> list[str]:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise UsageError(f"{path} is over {LARGEST // 10**6} MB. Import it in parts.")
        text = content.decode(encoding)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    except LookupError:
        raise UsageError(f"--encoding: {encoding!r} is unknown. Try gb18030 or cp1252.") from None
    except UnicodeError:
        raise UsageError(f"{path} is not {encoding.upper()} text. {_NOT_TEXT}") from None
    if "\0" in text:
        raise UsageError(f"{path} has NUL bytes, so it is UTF-16 or is not text. {_NOT_TEXT}")
    return io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()


@dataclass
class _Reader:
    settings: Settings
    briefing: str | None
    state: State
    reading: Reading = field(default_factory=Reading)

    def read_table(self, lines: Sequence[str], header: Header) -> None:
        if {"uuid", "attributes"} <= set(header.names) and self.state == "active":
            self.reading.notes[_LISTMONK] = None
        for row, current in rows_under(header, lines):
            self._take(row.first, table_row(row.cells, current))

    def read_lines(self, lines: Sequence[str], skip: int) -> None:
        """A status on a line of its own is a heading over the addresses that follow."""
        heading: Cells = []
        started = False
        for number, line in enumerate(map(as_meant, lines[skip:]), skip + 1):
            if "@" not in line and plain(line) in STATES:
                heading = [("status", line)]
            elif line.lstrip().startswith("#") or not any(map(str.isalnum, line)):
                continue
            elif started := started or "@" in line:
                self._take(number, (cells + heading for cells in loose_row(line)))
            else:
                self.reading.notes[f"Line {number} was taken for a title."] = None

    def pass_over(self, titles: Sequence[str]) -> None:
        for number, line in enumerate(titles, 1):
            if "@" in as_meant(line):
                self.reading.bad_rows.append((number, "This is above the header."))

    def _take(self, number: int, entries: Iterable[Cells]) -> None:
        try:
            for cells in entries:
                self._take_one(number, cells)
        except UsageError as error:
            self.reading.bad_rows.append((number, str(error)))

    def _take_one(self, number: int, cells: Cells) -> None:
        try:
            person = self._person(cells)
        except UsageError as error:
            self.reading.bad_rows.append((number, str(error)))
            return
        key = person.email.lower(), person.briefing
        if earlier := self.reading.people.get(key):
            self.reading.repeats += 1
            person = earlier._replace(
                state=most_cautious([earlier.state, person.state]),
                language=earlier.language or person.language,
                receives=earlier.receives or person.receives,
            )
        self.reading.people[key] = person

    def _person(self, cells: Cells) -> Subscriber:
        # Where two columns have one role, the first that is filled in counts.
        given = {role: text for role, text in reversed(cells) if text}
        email = address_in(given.get("email", ""))
        briefing = self.briefing or self.settings.briefing_named(given.get("briefing"))
        state = most_cautious([self.state, *(state_of(role, text) for role, text in cells)])
        paused = "paused" in given and answer(given["paused"])
        language = self._language(given["language"], briefing) if "language" in given else None
        receives = self._receives(given["receives"]) if "receives" in given else None
        return Subscriber(email, briefing, language, state, paused, receives)

    def _receives(self, text: str) -> Receives | None:
        if plain(text) not in RECEIVES:
            note = f"{text[:40]!r} is not daily, weekly or both; those readers get the daily."
            self.reading.notes[note] = None
        return RECEIVES.get(plain(text))

    def _language(self, text: str, briefing: str) -> str | None:
        code = plain(re.split(r"[-_(（]", text)[0])
        code = LANGUAGES.get(code, code)
        if code in self.settings.briefings[briefing].languages:
            return code
        note = f"{briefing} is not written in {text[:40]!r}; those readers get its default."
        self.reading.notes[note] = None
        return None
