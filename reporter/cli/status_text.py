"""The status, for a terminal."""

from collections.abc import Iterator, Sequence

from reporter.editions.status import BriefingStatus, EditionStatus, Status, WeeklyStatus

_COLUMNS = ("Date", "State", "Written by", "Items", "Stories", "Calls", "Tokens", "Cost", "Mail")


def as_text(status: Status) -> str:
    lines = [line for briefing in status.briefings for line in (*_briefing(briefing), "")]
    lines.append(f"Messages owed: {status.owed}")
    # Errors quote remote servers, which must not drive the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _briefing(status: BriefingStatus) -> Iterator[str]:
    yield from _editions(status.briefing, status)
    failing = [source for source in status.sources if source.failing_since]
    yield f"  Sources: {len(status.sources)}, of which {len(failing)} failing"
    for source in failing:
        yield f"    {source.source} since {source.failing_since:%Y-%m-%d}: {source.error}"
    if status.weekly:
        yield from _editions(f"{status.briefing}, weekly review", status.weekly)


def _editions(name: str, status: BriefingStatus | WeeklyStatus) -> Iterator[str]:
    when = status.next_run
    yield f"{name}: " + (
        f"next run {when:%a %Y-%m-%d %H:%M} {when.tzinfo}" if when else "not scheduled"
    )
    if status.editions:
        yield from _table([_COLUMNS, *map(_cells, status.editions)])
    else:
        yield "  No editions yet."
    for edition in status.editions:
        if edition.reason:
            yield f"  {edition.date} {edition.state}: {edition.reason}"
        for step, why in edition.stand_ins.items():
            yield f"  {edition.date} extraction stood in for {step}: {why}"
    if timed := next((edition for edition in status.editions if edition.step_seconds), None):
        times = (f"{step} {took:.1f} s" for step, took in timed.step_seconds.items() if took >= 0.1)
        yield f"  Steps of {timed.date}: {', '.join(times) or 'each under 0.1 s'}"


def _cells(edition: EditionStatus) -> Sequence[str]:
    return (
        str(edition.date),
        edition.state,
        edition.written_by or "-",
        str(edition.items),
        str(edition.stories),
        str(edition.llm.requests),
        f"{edition.llm.input_tokens + edition.llm.output_tokens:,}",
        f"{edition.cost.amount:.4f} {edition.cost.currency}" if edition.cost else "-",
        ", ".join(f"{count} {state}" for state, count in edition.mail if count) or "-",
    )


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
