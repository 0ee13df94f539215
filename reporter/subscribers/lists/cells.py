"""What the cells of a row mean. A row in doubt raises an error; it is never guessed at."""

import re
from collections.abc import Iterable, Iterator

from reporter.errors import UsageError
from reporter.store.subscribers import LEFT, State
from reporter.subscribers.lists.addresses import as_meant
from reporter.subscribers.lists.table import Header
from reporter.subscribers.lists.vocabulary import ANSWERS, LANGUAGES, STATES, Role, plain

Cells = list[tuple[Role, str]]
"""What a row says of one person."""
_CAUTION: tuple[State, ...] = ("active", "pending", "bounced", "unsubscribed")


def table_row(cells: list[str] | None, header: Header) -> Iterator[Cells]:
    if cells is None:
        raise UsageError("A quotation mark is not closed, or a cell is too long.")
    cells = [cell.strip() for cell in cells]
    found = [cell for cell in cells if "@" in as_meant(cell)]
    if not found and not any(map(plain, cells)):
        return
    if any(cells[len(header.names) :]) and set(header.roles.values()) != {"email"}:
        raise UsageError("There are more cells than columns. Quote a cell that holds a delimiter.")
    known: Cells = [(role, cells[i] if i < len(cells) else "") for i, role in header.roles.items()]
    if "email" not in header.roles.values():
        if len(found) > 1:
            raise UsageError("There are several addresses. Head the right column `email`.")
        known += [("email", cell) for cell in found]
    if not any(text for role, text in known if role == "email"):
        raise UsageError("There is no address.")
    yield known


def loose_row(line: str) -> Iterator[Cells]:
    """With no header: one address among other cells, or several as a mail program lists them."""
    cells = [cell.strip() for cell in re.findall(r'(?:"[^"@]*"|[^,;|\t])+', line) if cell.strip()]
    found = [part for cell in cells if "@" in cell for part in _apart(cell)]
    others = [cell for cell in cells if "@" not in cell]
    if not found:
        raise UsageError(f"{line.strip()[:80]!r} is not an address. It has no @ sign.")
    if len(found) > 1 and others and not all("<" in cell for cell in found):
        raise UsageError("There are several addresses. Add a header that names one column `email`.")
    words = dict.fromkeys(map(plain, others))
    known: Cells = [("status", word) for word in words if word in STATES]
    known += [("language", word) for word in words if _is_language(word)]
    for cell in found:
        remark = re.split(r"[>(]", cell)[-1]
        noted: Cells = [("status", remark)] if remark != cell and plain(remark) in STATES else []
        yield [("email", cell), *known, *noted]


def _apart(cell: str) -> list[str]:
    words = cell.split()
    return words if "<" not in cell and all("@" in word for word in words) else [cell]


def _is_language(word: str) -> bool:
    return word in LANGUAGES or word in LANGUAGES.values()


def state_of(role: Role, text: str) -> State:
    if role in ("email", "briefing", "language", "paused", "receives"):
        return "active"
    word = _word(text)
    if role == "status" and word:
        if word not in STATES:
            raise UsageError(f"The status {text[:40]!r} is unknown. Write active or unsubscribed.")
        return STATES[word]
    if role == "subscribed":
        return STATES.get(word) or ("active" if answer(text) else "unsubscribed")
    if role in LEFT and word and ANSWERS.get(word, STATES.get(word) != "active"):
        return "bounced" if role == "bounced" else "unsubscribed"
    return "active"


def answer(text: str) -> bool:
    if (word := _word(text)) not in ANSWERS:
        raise UsageError(f"{text[:40]!r} is neither yes nor no.")
    return ANSWERS[word]


def _word(text: str) -> str:
    """Spreadsheets write yes as a tick, or as 1.0."""
    return "yes" if set(text) & set("✓✔√☑✅") else plain(re.sub(r"\.0+$", "", text))


def most_cautious(states: Iterable[State]) -> State:
    return max(states, key=_CAUTION.index)
