"""What stands above the news: subject, date line and notices."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date, get_timezone_name

from reporter.errors import UsageError
from reporter.language.length import PAGE_WORDS, reading_words
from reporter.records import Correction, Edition, Line
from reporter.render.footer import footer, missing
from reporter.render.page import Frame, Notice, Run
from reporter.render.plain import clipped, joined
from reporter.render.templates import Templates
from reporter.render.wording import Wording

_WORDS_A_MINUTE = PAGE_WORDS / 3
_MINUTES_FOR_HEADINGS = 0.2


def frame(words: Wording) -> Frame:
    edition = words.edition
    title = words.tidy(edition.titles.get(words.language) or edition.briefing)
    day = written_date(words, edition.date, "date_format")
    if edition.kind == "weekly":
        title, day = words.say("weekly.title", title=title), _week(words)
    preheader = joined(words.tidy(line.text) for line in words.lines("preheader"))
    return Frame(
        language=words.language,
        title=title,
        subject=_subject(words, f"{title} · {day}"),
        preheader=clipped(preheader, 200),
        dateline=(day, _cutoff(words), words.say("minutes", count=_minutes(words))),
        notices=tuple(_notices(words)),
        summary=words.passage(words.lines("summary")),
        footer=footer(words),
        missing=missing(words),
    )


def written_date(words: Wording, day: date, key: str) -> str:
    pattern = words.say(key)
    try:
        return words.tidy(format_date(day, pattern, words.locale))
    except (KeyError, ValueError, AttributeError, NotImplementedError):
        path = words.templates.origin(words.language, f"report.{key}")
        raise UsageError(f"{path}: report.{key} is not a date pattern, as d MMMM y is.") from None


def _week(words: Wording) -> str:
    last = words.edition.date
    first = min([last - timedelta(days=6), *words.edition.reviewed])
    days = {"first": written_date(words, first, "day_format")}
    return words.say("weekly.span", **days, last=written_date(words, last, "day_format"))


def _subject(words: Wording, otherwise: str) -> str:
    subject = joined(words.tidy(line.text) for line in words.lines("subject"))
    if subject and words.edition.kind == "weekly":
        subject = words.say("weekly.subject", subject=subject)
    # A mail program would decode "=?...?=" into whatever it spells, line breaks included.
    subject = clipped(subject or otherwise, 150).replace("=?", "= ?")
    if any(words.language in one.notes for one in words.edition.corrections):
        subject = words.say("correction_subject", subject=subject)
    return words.say("sample_subject", subject=subject) if words.edition.sample else subject


def _cutoff(words: Wording) -> str:
    edition = words.edition
    cutoff = edition.cutoff.astimezone(ZoneInfo(edition.timezone))
    time = f"{cutoff:%H:%M}"
    if cutoff.date() != edition.date:
        time = f"{written_date(words, cutoff.date(), 'day_format')} {time}"
    if words.templates.has(words.language, f"report.zones.{edition.timezone}"):
        zone = words.say(f"zones.{edition.timezone}")
    else:
        zone = get_timezone_name(cutoff, locale=words.locale)
    return words.say("cutoff", time=time, zone=zone)


def _minutes(words: Wording) -> int:
    prose = " ".join(line.text for line in words.page if line.role not in ("subject", "preheader"))
    listed = (event.link_for(words.language) for event in words.edition.watched if event.fits)
    prose = " ".join([prose, *(link.title for link in listed)])
    return max(1, round(reading_words(prose) / _WORDS_A_MINUTE + _MINUTES_FOR_HEADINGS))


def _notices(words: Wording) -> Iterator[Notice]:
    edition = words.edition
    if edition.sample:
        sample = Line(role="note", text=words.say("sample_notice"))
        yield Notice(label=words.say("sample"), text=words.passage([sample]))
    yield from filter(None, (_correction(words, one) for one in edition.corrections))
    if notes := words.lines("note", ""):
        yield Notice(label=words.say("note"), text=words.passage(notes))


def _correction(words: Wording, correction: Correction) -> Notice | None:
    if note := correction.notes.get(words.language):
        label, line = "correction", Line(role="note", text=note, by="editor")
    elif words.language in correction.changed:
        label, line = "changed", Line(role="note", text=words.say("changed_notice"))
    else:
        return None
    text = words.passage([line])
    if correction.at:
        at = correction.at.astimezone(ZoneInfo(words.edition.timezone))
        when = f"{written_date(words, at.date(), 'day_format')} {at:%H:%M}"
        text = text.but(runs=(*text.runs, Run(text="", mark=words.say("mark", mark=when))))
    return Notice(label=words.say(label), text=text)


def corrections_by_story(
    revisions: Sequence[Edition], language: str, templates: Templates
) -> dict[str, list[Notice]]:
    """The last revision's notices, each under the stories that changed with it.

    A notice that came with no change may be about any story.
    """
    words = Wording(revisions[-1], language, templates)

    def said(corrections: int) -> set[tuple[str, str]]:
        """By the last revision that had no more corrections than that."""
        then = [one for one in revisions if len(one.corrections) <= corrections]
        return {(x.about, x.text) for one in then[-1:] for x in one.pages.get(language, ())}

    found: dict[str, list[Notice]] = {line.about: [] for line in words.page}
    for number, correction in enumerate(words.edition.corrections):
        changed = {about for about, _ in said(number) ^ said(number + 1)} or set(found)
        if notice := _correction(words, correction):
            for about in changed.intersection(found):
                found[about].append(notice)
    return found
