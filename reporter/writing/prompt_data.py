"""What each agent is shown: short ids and numbered sentences, and never a link."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from reporter.checks.gate import Slot
from reporter.checks.urls import sayable
from reporter.records import Evidence, Line, Mark, Material, Project, Story
from reporter.stories.outlets import link
from reporter.writing.answers import NO_ANALYSIS, Analysis, Cited

_URL = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)
_OPINION = ("why", "trend", "action")
_KINDS = {"headline": " (headline)", "social": " (social post)", "text": ""}
_TWO_HEADLINES_UNTIL = 40
_MARKS_A_SIDE = 6
_OUTLINE_HEADLINES = 3
_OTHER_NEWS = "Other news, for trends and upcoming events only"


def inert(text: str, most: int | None = 1000) -> str:
    """One line that cannot close the <data> block or pose as another entry."""
    flat = " ".join(_URL.sub("(link)", text).split())
    return flat.replace("<", "‹").replace(">", "›")[:most]


def shortlist(candidates: Sequence[Story], told: Sequence[str], marks: Sequence[Mark]) -> str:
    lines = []
    for place, story in enumerate(candidates):
        outlets = list(dict.fromkeys(link(item).outlet["en"] for item in story.items))
        titles = list(dict.fromkeys(inert(item.title, 120) for item in story.items))
        first = min((item.published for item in story.items if item.published), default=None)
        columns = (
            story.id,
            f"{story.outlets}: {inert(', '.join(outlets[:3]), 50)}",
            " / ".join(titles[: 2 if place < _TWO_HEADLINES_UNTIL else 1])
            + " (follows a story already told)" * story.update
            + " (from an earlier day)" * story.older
            + " (added by the editor)" * story.added,
            f"{first.day} {first:%b}" if first else "undated",
            _amount_of_text(story),
        )
        lines.append(" | ".join(column.replace("|", "/") for column in columns))
    if told:
        lines += ["", "Already told:", *(f"- {inert(title, 100)}" for title in told)]
    for word in ("more", "less"):
        if recent := [mark for mark in marks if mark.word == word][:_MARKS_A_SIDE]:
            lines += ["", f"Marked “{word}”:", *(f"- {inert(m.title, 100)}" for m in recent)]
    return "\n".join(lines)


def _amount_of_text(story: Story) -> str:
    if story.brief_only and not story.older:
        return "none"
    return "much" if sum(len(item.summary.encode()) for item in story.items) > 500 else "little"


def repositories(projects: Sequence[Project]) -> str:
    def line(project: Project) -> str:
        facts = [project.repo, f"{project.stars} stars" if project.stars is not None else ""]
        if project.stars_gained is not None:
            facts.append(f"+{project.stars_gained} in {project.gain_days} d")
        if project.release:
            facts.append(f"released {project.release.tag}")
        return inert(" | ".join(filter(None, [*facts, project.description])), 240)

    return "\n".join(map(line, projects))


def evidence(sentences: Iterable[Evidence]) -> str:
    lines = []
    for _, group in groupby(sentences, key=lambda sentence: sentence.link.url):
        item = list(group)
        source, published = item[0].link, item[0].published
        outlet = " via ".join(sayable(one["en"]) for one in (source.origin, source.outlet) if one)
        when = f", {published:%a %d %b %Y}" if published else ""
        lines.append(inert(f"{outlet}{when}", 100) + " (primary source)" * item[0].primary + ":")
        lines += [f"[{s.id}]{_KINDS[s.kind]} {inert(s.text)}" for s in item]
    return "\n".join(lines)


def front_page(
    material: Material,
    stories: Sequence[Story],
    full: Collection[str],
    *,
    in_outline: bool = False,
    also: Collection[int] = (),
    analysis: Analysis = NO_ANALYSIS,
    language: str = "",
) -> str:
    """A full story's outline is its core fact, its first headlines and the lines in `also`."""
    blocks = []
    for story in stories:
        sentences = material.evidence_on(story.id)
        ids = {sentence.id for sentence in sentences}
        if in_outline and story.id in full:
            headlines = [s for s in sentences if s.kind == "headline"][:_OUTLINE_HEADLINES]
            sentences = [s for s in sentences if s.core or s in headlines or s.id in also]
        heading = f"## {story.id}, {'full' if story.id in full else 'brief'}"
        earlier = [
            f"We printed on {one.date:%a %d %b}: "
            + inert(one.texts.get(language) or next(iter(one.texts.values())), 400)
            for one in material.earlier
            if one.about == story.id
        ]
        if story.update:
            heading += ", an update" if earlier else f", an update to: {inert(story.told_as, 120)}"
        notes = [
            f"Analyst's note: {note(one)}" for one in analysis.impacts if one.story == story.id
        ]
        coming = [
            f"Under “What to watch”: {note(e)}" for e in analysis.upcoming if ids & {*e.cites}
        ]
        blocks.append(_block(heading, *earlier, evidence(sentences), *notes[:1], *coming))
    return "\n\n".join(blocks)


def background(material: Material) -> str:
    ids = {story.id for story in material.background}
    others = [
        f"[{s.id}] {inert(s.text)}"
        + (f" ({s.published:%a %d %b})" if s.published and s.core else "")
        for s in material.evidence
        if s.about in ids
    ]
    rising = [
        f"{inert(theme.name['en'])}: {theme.count} stories, usually {theme.usual:.0f}"
        for theme in material.themes
    ]
    return _blocks(_listed(_OTHER_NEWS, others), _listed("Rising", rising), now(material))


def frame(material: Material, full: Collection[str], analysis: Analysis, language: str) -> str:
    points: dict[str, Sequence[Cited]] = {
        "trends": analysis.trends,
        "upcoming": analysis.upcoming,
        "actions": analysis.actions,
    }
    cited = {number for notes in points.values() for note in notes for number in note.cites}
    ids = {story.id for story in material.background}
    others = [s for s in material.items_cited(cited) if s.about in ids]
    projects = [
        _block(f"## {project.repo}, project", evidence(material.evidence_on(project.repo)))
        for project in material.every_project
    ]
    return _blocks(
        front_page(
            material, material.stories, full, in_outline=True, also=cited, language=language
        ),
        *projects,
        _listed(_OTHER_NEWS, [evidence(others)] if others else []),
        *(_listed(f"The analyst's {kind}", [*map(note, notes)]) for kind, notes in points.items()),
        now(material),
    )


def now(material: Material) -> str:
    return f"## It is now {material.cutoff:%a %d %b %Y, %H:%M}" if material.cutoff else ""


def note(cited: Cited) -> str:
    return f"{inert(cited.text)} {cited.cites}"


def sentences(slots: Sequence[Slot], material: Material) -> str:
    """Lines, numbered from 1, each after its evidence. No evidence is shown twice.

    A story's lines bring all of its evidence, so that outlets that disagree are seen. The others
    bring what they cite and the headlines over that, or the whole items if they have a problem.
    """
    blocks: list[str] = []
    seen: set[int] = set()
    for about, group in groupby(enumerate(slots, 1), key=lambda pair: pair[1].line.about):
        numbered = list(group)
        wanted = {sentence.id for sentence in material.evidence_on(about)} | {
            sentence.id
            for _, slot in numbered
            for sentence in material.items_cited(slot.line.cites)
            if slot.problems or sentence.id in slot.line.cites or sentence.kind == "headline"
        }
        new = [s for s in material.evidence if s.id in wanted and s.id not in seen]
        seen |= wanted
        rows = [row for number, slot in numbered for row in _sentence(number, slot)]
        shown = [evidence(new)] if new else []
        if about and new:
            blocks.append(_listed("Evidence", [*shown, *rows]))
        else:  # These lines rest on other blocks too, so they stand under no one item.
            blocks += [_listed("Evidence", shown), _listed("On any of the evidence above", rows)]
    return _blocks(*blocks)


def sentence(number: int, line: Line) -> str:
    kind = f"{line.role}, opinion" if line.role in _OPINION else line.role
    return f"Sentence {number} ({kind}; cites {list(line.cites)}): {inert(line.text, None)}"


def _sentence(number: int, slot: Slot) -> Iterator[str]:
    yield sentence(number, slot.line)
    for place, problem in enumerate(slot.problems, 1):
        label = "Stopped because" if slot.state == "sent_back" else f"Doubt {place}"
        yield f"  {label}: {inert(problem.message)}"


def _listed(heading: str, rows: Sequence[str]) -> str:
    return _block(f"## {heading}", *rows) if rows else ""


def _block(*rows: str | None) -> str:
    return "\n".join(filter(None, rows))


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
