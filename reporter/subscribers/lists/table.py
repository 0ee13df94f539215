"""From the lines of a file to rows of cells: finding the header and the delimiter."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from reporter.subscribers.lists.addresses import as_meant
from reporter.subscribers.lists.vocabulary import COLUMNS, STATES, Role, plain

_DELIMITERS = ",;\t|，；"
_HEAD = 50
_LONGEST_HEADER = 20_000
_TALLEST_ROW = 100
_ABOUT_MAIL = re.compile(r"e-?mail|邮箱|郵箱", re.IGNORECASE)
_REMARK = re.compile(r"[(（][^()（）]*[)）]")


class Row(NamedTuple):
    first: int
    last: int
    """Line numbers: a quoted cell may span lines."""
    cells: list[str] | None
    """None where a quotation mark is left open."""


class Header(NamedTuple):
    row: Row
    delimiter: str
    names: list[str]
    roles: dict[int, Role]
    """By position. Columns that mean nothing here are absent."""


def find_header(lines: Sequence[str]) -> Header | None:
    """Titles may name a column too, so the line that names the most is the header."""
    found: list[Header] = []
    below_an_address = False
    for index, line in islice(((i, line) for i, line in enumerate(lines) if line.strip()), _HEAD):
        if "@" in as_meant(line):
            if found:
                break
            below_an_address = True
        elif len(line) <= _LONGEST_HEADER:
            readings = (_header(next(_rows(lines, index, mark)), mark) for mark in _DELIMITERS)
            for header in readings:
                could_be_data = below_an_address or len(header.names) == 1
                if "email" in header.roles.values() or (header.roles and not could_be_data):
                    found.append(header)
    best = max(found, key=_likeness, default=None)
    return best and _without_provinces(best, lines)


def rows_under(header: Header, lines: Sequence[str]) -> Iterator[tuple[Row, Header]]:
    """Files are pasted together, so a later header takes over from the first."""
    provinces = "state" in header.names and header.names.index("state") not in header.roles
    names = set(header.names) - {""}
    for row in _rows(lines, header.row.last, header.delimiter):
        if row.cells and "@" not in as_meant("".join(row.cells)):
            later = _header(row, header.delimiter)
            if len(set(later.names) & names) > 1:
                header = _without("state", later) if provinces else later
                continue
        yield row, header


def _rows(lines: Sequence[str], done: int, delimiter: str) -> Iterator[Row]:
    """A stray quotation mark spoils its own line, and not those that follow."""
    while done < len(lines):
        within_reach = lines[done : done + (_TALLEST_ROW if '"' in lines[done] else 1)]
        reader = csv.reader(within_reach, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
            row = Row(done + 1, done + reader.line_num, cells)
        except csv.Error:
            row = Row(done + 1, done + 1, _leniently(lines[done], delimiter))
        yield row
        done = row.last


def _leniently(line: str, delimiter: str) -> list[str] | None:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _header(row: Row, delimiter: str) -> Header:
    cells = row.cells or []
    names = [plain(_REMARK.sub("", cell)) for cell in cells]
    roles = {index: COLUMNS[name] for index, name in enumerate(names) if name in COLUMNS}
    about_mail = [i for i, cell in enumerate(cells) if i not in roles and _ABOUT_MAIL.search(cell)]
    if "email" not in roles.values() and len(about_mail) == 1 < sum(map(bool, names)):
        roles[about_mail[0]] = "email"
    return Header(row, delimiter, names, roles)


def _likeness(header: Header) -> tuple[int, int, int, int]:
    known = sum(name in COLUMNS for name in header.names)
    return known, sum(map(bool, header.names)), len(header.names), header.row.first


def _without_provinces(header: Header, lines: Sequence[str]) -> Header:
    """`State` is a status in some lists, and part of a postal address in others."""
    if "state" in header.names:
        index = header.names.index("state")
        for row in _rows(lines, header.row.last, header.delimiter):
            if row.cells and len(row.cells) > index and plain(row.cells[index]) in STATES:
                return header
    return _without("state", header)


def _without(name: str, header: Header) -> Header:
    kept = {index: role for index, role in header.roles.items() if header.names[index] != name}
    return header._replace(roles=kept)
