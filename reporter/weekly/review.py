"""The way of a weekly review: from the week's editions, through the gate, to publication."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import partial

from reporter.errors import ReporterError
from reporter.gate.loop import Draft, draft_of
from reporter.language.detection import language_of
from reporter.making.assembly import assembled
from reporter.making.checkpoints import News, Projects
from reporter.making.steps import Steps
from reporter.parallel import each
from reporter.records import Edition, Line, Material, Picks, Story
from reporter.store import teaching
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.stories.watchlist import Watchlist
from reporter.weekly.affairs import Affair, found_again, judged, linked, weighed, weightiest
from reporter.weekly.week import published_in_week, watched_in
from reporter.writing import answers, prompt_data
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.desk import Desk
from reporter.writing.extraction import subject
from reporter.writing.layout import unfit_subjects, within_limit

_MOST_STEPS = 4


def review_week(steps: Steps) -> None:
    """The editions are read again by every run, so that a correction made meanwhile counts."""
    briefing, kept, desk, now = steps.briefing, steps.checkpoints, steps.desk, steps.cutoff
    with kept.step("read_editions"), steps.db.read() as connection:
        week, chapters = published_in_week(connection, steps.row, now)
        marks = [one for one in teaching.marks_of(connection, desk.name) if one.weight(now)]
    with kept.step("pick_news"):
        chapters = list(weighed(chapters, marks, desk.glossary, now))
        # What is sent back keeps its affairs, as the editor left them.
        picks = kept.read("picks", Picks) if steps.row.note else None
        affairs = list(found_again(picks.stories if picks else (), chapters))
        if chapters and not affairs:
            ask = partial(judged, chapters=chapters, marks=marks, language=briefing.languages[0])
            affairs = desk.attempt("pick_news", ask) or weightiest(linked(chapters, desk.glossary))
        rest = [one for one in chapters if all(one not in a.chapters for a in affairs)]
        known = tuple(a.story for a in (*affairs, *linked(rest, desk.glossary)) if a.story.items)
        material = _material(affairs, now)
        kept.keep("news", news := News(items=len(chapters), candidates=known, answered=1))
        kept.keep("picks", Picks(stories=tuple(one for one in material.stories if one.items)))
    watched = watched_in(week, chapters, briefing.watch, Watchlist(briefing.watch, desk.glossary))
    if not (affairs or watched):
        steps.stand_down(news, Projects(answered=1))
        return
    with kept.step("write"):
        drafts = each(
            partial(_draft, desk, affairs, material), briefing.languages if affairs else ()
        )
    with kept.step("review"):
        checked = desk.checked(drafts, material)
    with kept.step("render"):
        pages: dict[str, list[Line]] = {code: [] for code in briefing.languages}
        unfit = unfit_subjects(checked, material)
        pages |= {draft.language: _page(draft, affairs, unfit) for draft in checked}
        barred = [one.entry for a in affairs if a.story.id in unfit for one in a.chapters]
        watched = [event for event in watched if not event.is_among(barred)]
        edition = assembled(desk, steps.row.date, material, checked, pages, watched)
        edition = steps.finished(_as_review(edition, affairs, [one.date for one in week]))
        steps.render(edition)
    with kept.step("publish"):
        steps.publish(edition, material, news)


def tell_affair(
    db: Database, desk: Desk, row: EditionRow, review: Edition, story: Story
) -> Edition:
    """A review of that affair alone, for an editor who swaps it in."""
    with db.read() as connection:
        affairs = list(found_again([story], published_in_week(connection, row, review.cutoff)[1]))
    if not affairs:
        raise ReporterError("Its stories have been taken out of their editions since.")
    pages = {code: _printed(affairs[0], code) for code in review.pages}
    edition = assembled(desk, row.date, _material(affairs, review.cutoff), (), pages)
    return _as_review(edition, affairs, review.reviewed)


def _material(affairs: Sequence[Affair], cutoff: datetime) -> Material:
    evidence = (x.but(about=a.story.id) for a in affairs for c in a.chapters for x in c.evidence)
    return Material(stories=tuple(a.story for a in affairs), evidence=(*evidence,), cutoff=cutoff)


def _as_review(edition: Edition, affairs: Sequence[Affair], days: Sequence[date]) -> Edition:
    entries = {affair.entry.id: affair.entry for affair in affairs}
    stories = tuple(entries[one.id] for one in edition.stories)
    return edition.but(kind="weekly", stories=stories, reviewed=tuple(days))


def _draft(desk: Desk, affairs: Sequence[Affair], material: Material, language: str) -> Draft:
    ids = [affair.story.id for affair in affairs]

    def shown(affair: Affair) -> Iterator[str]:
        yield f"## {affair.story.id}, affair"
        for one in affair.chapters:
            own = {line.cites[0] for line in one.lines_in(language) if line.role != "note"}
            yield f"Told on {one.telling.date:%a %d %b}"
            yield prompt_data.evidence((x for x in one.evidence if x.id in own), material.zone)

    def check(week: answers.Week) -> None:
        answers.require_known([affair.id for affair in week.affairs], ids)

    def write(agents: Agents) -> list[Line]:
        parts = ("\n".join(shown(affair)) for affair in affairs)
        data = prompt_data.blocks(*parts, prompt_data.now(material.cutoff))
        style = desk.style(material, language)
        week = agents.do("write_weekly", answers.Week, check=check, data=data, **style)
        lines = [*week.subject.lines("subject"), *week.preheader.lines("preheader")]
        lines += week.summary.lines("summary")
        for id, one in {one.id: one for one in week.affairs if one.id in ids}.items():
            lines += one.headline.lines("headline", id)
            lines += (line for step in one.steps[:_MOST_STEPS] for line in step.lines("step", id))
            lines += one.standing.lines("body", id)
        return [*map(within_limit, lines)]

    return draft_of(desk.attempt("write", write) or (), language)


def _page(draft: Draft, affairs: Sequence[Affair], unfit: set[str]) -> list[Line]:
    """An affair that lost a line is told as it was printed, since the rest might mislead."""
    passed, cut, told = draft.lines("passed"), {x.about for x in draft.lines("cut")}, list[Line]()
    for affair in affairs:
        id, printed = affair.story.id, _printed(affair, draft.language)
        own = [line for line in passed if line.about == id and id not in cut]
        if own and own[0].role == "headline":
            own = own if own[1:] else [own[0].but(role="brief")]
            told += [*own, *(line for line in printed if line.role == "note")]
        elif id not in unfit:
            told += printed
    top = [line for line in passed if not line.about]
    if all(line.role != "subject" for line in top):
        top = [*subject(told, draft.language), *(x for x in top if x.role == "summary")]
    return [*top, *told]


def _printed(affair: Affair, language: str) -> list[Line]:
    """Each day's best headline is a step, and the last day's text says where things stand."""
    best = sorted(affair.chapters, key=lambda one: -one.story.score)
    stories = [[x for x in one.lines_in(language) if x.role != "note"] for one in best]
    # A story whose headline goes to the top should have text left to be dated.
    lead = max(stories, key=lambda x: (language_of(x[0].text, language) == language, len(x) > 1))
    days, said = dict[date, list[Line]](), {lead[0].text}
    for one, lines in zip(best, stories, strict=True):
        if left := [line for line in lines if line.text not in said]:
            said.update(line.text for line in days.setdefault(one.telling.date, left))
    *earlier, last = [days[day] for day in sorted(days)] or [[]]
    steps = [lines[0] for lines in earlier]
    if last[1:] and last[0].role != "body":
        steps, last = [*steps, last[0]], last[1:2]
    notes = [x for one in affair.chapters for x in one.lines_in(language) if x.role == "note"]
    parts = {"headline" if last else "brief": lead[:1], "step": steps, "body": last, "note": notes}
    return [x.but(role=role, about=affair.story.id) for role, own in parts.items() for x in own]
