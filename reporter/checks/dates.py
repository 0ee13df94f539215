"""Whether a claim's dates are its source's."""

from collections.abc import Iterator, Sequence

from reporter.checks.texts import Text
from reporter.language.dates import Date, dates
from reporter.language.local_figures import in_english
from reporter.records import Finding, doubt, veto


def wrong_dates(
    claim: Text, source: tuple[Text, ...], context: tuple[Text, ...]
) -> Iterator[Finding]:
    """A date is vetoed if it is the source's day in another month, and otherwise doubted."""
    if not (claimed := _dates([claim])):
        return
    stated = _dates(source)
    given = {date.key for date in (*stated, *_dates(context))}
    days = [(month, day) for kind, month, day in given if kind == "date"]
    given |= {("date", month, 0) for month, _ in days} | {("date", 0, day) for _, day in days}
    used = {date.key for date in claimed}
    unused = {date.key[2]: date for date in stated if all(date.key) and date.key not in used}
    for date in claimed:
        kind, month, day = date.key
        # Chinese and Japanese reports often give the day alone.
        if date.key in given or (kind == "date" and (0, day) in days):
            continue
        message = f"The {kind} “{date.text.strip()}”"
        if month and (rival := unused.get(day)) and kind == rival.key[0] == "date":
            yield veto("date", f"{message} is not in the source. It has “{rival.text.strip()}”.")
        else:
            yield doubt("date", f"{message} was not found in the source.")


def _dates(pieces: Sequence[Text]) -> list[Date]:
    return [date for piece in pieces for date in dates(in_english(*piece))]
