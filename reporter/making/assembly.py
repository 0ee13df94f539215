"""An edition from its material and its pages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime

from reporter.errors import ReporterError
from reporter.gate.loop import Draft
from reporter.parallel import each
from reporter.records import Edition, Entry, Line, Link, Material, Story, Watched
from reporter.settings.sections import Fetch
from reporter.sources.articles import read_articles
from reporter.stories.evidence import to_read, with_evidence
from reporter.stories.outlets import link
from reporter.stories.watchlist import Watchlist
from reporter.writing.answers import NO_ANALYSIS
from reporter.writing.desk import Desk
from reporter.writing.extraction import subject
from reporter.writing.layout import unfit_subjects


class NothingPassedError(ReporterError):
    """The gate left no line of a story."""


def told_alone(
    desk: Desk,
    fetch: Fetch,
    story: Story,
    cutoff: datetime,
    languages: Sequence[str],
    articles: Mapping[str, str] = {},
) -> Edition:
    """An edition of this one story, written and checked as a run does its own."""
    material = Material(stories=(story,), places=1, cutoff=cutoff.astimezone(desk.briefing.zone))
    if desk.briefing.read_articles and not articles:
        articles = read_articles(to_read(material, languages), fetch)
    material = with_evidence(material, articles, languages, desk.room)
    written = each(lambda code: desk.write(material, NO_ANALYSIS, code, alone=True), languages)
    drafts = desk.checked(written, material)
    pages = desk.pages(drafts, material)
    for code, page in pages.items():
        pages[code] = [line for line in page if line.about == story.id]
        if not pages[code]:
            raise NothingPassedError(f"Nothing of this story passed the checks on the {code} page.")
    told = assembled(desk, cutoff.date(), material, drafts, pages)
    return told.but(articles_read=len(articles))


def assembled(
    desk: Desk,
    day: date,
    material: Material,
    drafts: Sequence[Draft],
    pages: Mapping[str, Sequence[Line]],
    watched: Sequence[Watched] = (),
) -> Edition:
    """It keeps only the evidence that it cites. `watched` adds to the material's watchlist."""
    assert material.cutoff
    briefing, unfit = desk.briefing, unfit_subjects(drafts, material)
    lines = [line for page in pages.values() for line in page]
    on_page, cited = {line.about for line in lines}, {n for line in lines for n in line.cites}
    stories = tuple(_entry(story) for story in material.stories if story.id in on_page)
    # A draft that is sent back may have a name that has since left the settings.
    events = [e for e in (*_watched(desk, material.watched), *watched) if e.name in briefing.watch]
    events = _in_turns([e for e in events if e.id not in unfit and not e.is_among(stories)])
    sized = [one.but(fits=place < briefing.watch_lines) for place, one in enumerate(events)]

    def watchlists_subject(language: str) -> list[Line]:
        titles = (event.link_for(language).title for event in events[:4])
        return subject([Line(role="watched", text=one, by="source") for one in titles], language)

    return Edition(
        briefing=desk.name,
        titles={language: briefing.title_in(language) for language in pages},
        date=day,
        cutoff=material.cutoff.astimezone(UTC),
        timezone=briefing.timezone,
        pages={code: tuple(page or watchlists_subject(code)) for code, page in pages.items()},
        stories=stories,
        watched=tuple(sorted(sized, key=lambda event: briefing.watch.index(event.name))),
        projects=material.projects,
        evidence=tuple(sentence for sentence in material.evidence if sentence.id in cited),
        verdicts=tuple(verdict for draft in drafts for verdict in draft.verdicts),
        written_by="model" if any(line.by == "model" for line in lines) else "extraction",
        stand_ins=desk.stand_ins,
    )


def _entry(story: Story) -> Entry:
    return Entry(
        id=story.id,
        links=_links(story),
        update=story.update,
        project=story.project,
        earlier=story.continues.tellings if story.continues else (),
    )


def _watched(desk: Desk, events: Sequence[Story]) -> list[Watched]:
    if not events:
        return []
    names = Watchlist(desk.briefing.watch, desk.glossary)
    return [
        Watched(id=e.id, name=e.watched, spellings=names.spellings(e.watched), links=_links(e))
        for e in events
    ]


def _links(story: Story) -> tuple[Link, ...]:
    return tuple({item.url: link(item) for item in story.items}.values())


def _in_turns(events: Sequence[Watched]) -> list[Watched]:
    """The names take turns, so that a busy one crowds out no other."""
    seen: Counter[str] = Counter()

    def turn(event: Watched) -> int:
        seen[event.name] += 1
        return seen[event.name]

    return sorted(events, key=turn)
