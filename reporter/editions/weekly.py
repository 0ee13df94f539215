"""The way of a weekly review: from the week's editions, through the gate, to publication."""

from collections.abc import Sequence

from reporter.editions.affairs import affairs_of, that_mattered
from reporter.editions.assembly import assembled
from reporter.editions.findings import News, Projects
from reporter.editions.published_week import published_in_week, watched_in
from reporter.editions.steps import Steps
from reporter.errors import ReporterError
from reporter.parallel import each
from reporter.records import Edition, Line, Material, Picks, Story
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.writing.desk import Desk
from reporter.writing.weekly import Affair, WeeklyWriter


def review_week(steps: Steps) -> None:
    """The editions are read again by every run, so that a correction made meanwhile counts."""
    briefing, kept = steps.briefing, steps.checkpoints
    with kept.step("read_editions"):
        with steps.db.read() as connection:
            week = published_in_week(connection, steps.row, steps.cutoff)
        ranked = affairs_of(week, steps.desk.glossary)
        # What is sent back keeps its affairs, as the editor left them.
        picks = kept.read("picks", Picks) if steps.row.note else None
        affairs = _among(ranked, picks.stories if picks else ()) or that_mattered(ranked)
        watched = watched_in(week, briefing.watch, steps.desk.glossary)
        told = sum(len(one.edition.stories) for one in week)
        news = News(items=told, candidates=tuple(one.story for one in ranked), answered=1)
        material = Material(
            stories=tuple(affair.story for affair in affairs),
            evidence=tuple(sentence for affair in affairs for sentence in affair.evidence),
            cutoff=steps.cutoff.astimezone(briefing.zone),
        )
        kept.keep("news", news)
        kept.keep("picks", Picks(stories=material.stories))
    if not (affairs or watched):
        steps.stand_down(news, Projects(answered=1))
        return
    writer = WeeklyWriter(steps.desk)
    with kept.step("write"):
        languages = briefing.languages if affairs else ()
        drafts = each(lambda code: writer.draft(affairs, material, code), languages)
    with kept.step("review"):
        drafts = steps.desk.checked(drafts, material)
    with kept.step("render"):
        pages: dict[str, tuple[Line, ...]] = dict.fromkeys(briefing.languages, ())
        pages |= {draft.language: writer.laid_out(draft, affairs, material) for draft in drafts}
        on_page = {line.about for page in pages.values() for line in page}
        edition = assembled(steps.desk, steps.row.date, material, drafts, pages, watched).but(
            kind="weekly",
            written_by="model" if any(d.lines("passed") for d in drafts) else "extraction",
            stories=tuple(affair.entry for affair in affairs if affair.story.id in on_page),
            reviewed=tuple(one.edition.date for one in week),
        )
        edition = steps.finished(edition)
        steps.render(edition)
    with kept.step("publish"):
        steps.publish(edition, material, news)


def tell_affair(
    db: Database,
    desk: Desk,
    row: EditionRow,
    review: Edition,
    story: Story,
) -> Edition:
    """A review of that affair alone, for an editor who swaps it in."""
    with db.read() as connection:
        week = published_in_week(connection, row, review.cutoff)
    if not (found := _among(affairs_of(week, desk.glossary), [story])):
        raise ReporterError("Its stories have been taken out of their editions since.")
    affair, writer = found[0], WeeklyWriter(desk)
    return review.but(
        pages={
            code: tuple(line.but(about=story.id) for line in writer.printed(affair, code))
            for code in review.pages
        },
        stories=(affair.entry.but(id=story.id),),
        evidence=tuple(sentence.but(about=story.id) for sentence in affair.evidence),
        verdicts=(),
    )


def _among(affairs: Sequence[Affair], stories: Sequence[Story]) -> list[Affair]:
    """By their links, since a correction may have changed the ids."""
    by_url = {item.url: affair for affair in reversed(affairs) for item in affair.story.items}
    found = (next((by_url[i.url] for i in s.items if i.url in by_url), None) for s in stories)
    return list({affair.story.id: affair for affair in found if affair}.values())
