"""Leaving out the points that code can tell would add nothing. None is worth a revision."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from reporter.language.calendar import is_dated
from reporter.records import Line, Material
from reporter.stories.sentence_merit import novelty, terms_of
from reporter.writing.answers import Analysis, Upcoming

_HORIZON = timedelta(days=92)
_LEAST_NOVELTY = 0.4


def trimmed(analysis: Analysis, material: Material, full: Sequence[str]) -> Analysis:
    """The lead runs in full whatever the analyst thinks of it."""
    thin = [id for id in full[1:] if id in analysis.thin]
    coming = [event for event in analysis.upcoming if _is_coming(event, material)][:3]
    return Analysis(
        thin=thin,
        impacts=[impact for impact in analysis.impacts if impact.text.strip()],
        trends=[t for t in analysis.trends if is_trend(t.cites, material, {*full} - {*thin})][:2],
        upcoming=sorted(coming, key=lambda event: event.date),
        actions=analysis.actions[:2],
    )


def is_trend(cites: Collection[int], material: Material, full: Collection[str]) -> bool:
    """Two events, of which the reader has not just read both at the top of the page."""
    story_of = {story.project.repo: story.id for story in material.stories if story.project}
    events = {story_of.get(s.about, s.about) for s in material.evidence if s.id in cites}
    return len(events) >= 2 and not events.issubset(full)


def restates(why: Line, story: Sequence[Line]) -> bool:
    said = {term for line in story for term in terms_of(line.text)}
    return novelty(why.text, said) < _LEAST_NOVELTY


def _is_coming(event: Upcoming, material: Material) -> bool:
    try:
        day = date.fromisoformat(event.date)
    except ValueError:
        return False
    today = material.cutoff.date() if material.cutoff else day
    cited = (sentence for sentence in material.evidence if sentence.id in event.cites)
    return today <= day <= today + _HORIZON and any(
        is_dated(sentence.text, sentence.link.language) for sentence in cited
    )
