"""A week's stories, sorted into affairs and weighed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from reporter.editions.published_week import Published, chapters_of
from reporter.language.names import Glossary
from reporter.records import Entry, Line, Story
from reporter.stories.storylines import affairs
from reporter.writing.weekly import Affair, Chapter

_FEWEST, _MOST = 5, 8
# An affair after the fifth runs if it has this share of the fifth's weight.
_NEARLY = 0.6
# Each further story of an affair adds less, or many small ones would outweigh a great one.
_FADING = 0.85
_ENOUGH_CHAPTERS, _MOST_CHAPTERS = 3, 5


def affairs_of(week: Sequence[Published], glossary: Glossary) -> list[Affair]:
    """The weightiest first, with ids and evidence numbers of their own."""
    chapters = [chapter for one in week for chapter in chapters_of(one)]
    if not chapters:
        return []
    updates = (number for number, chapter in enumerate(chapters) if chapter.entry.update)
    stories = [chapter.story.items for chapter in chapters]
    found = [
        (_faded(chapters[n].weight for n in group), [chapters[n] for n in group])
        for group in affairs(stories, updates, glossary)
    ]
    found.sort(key=lambda one: -one[0])
    numbers = count(1)
    return [_affair(f"s{place}", *one, numbers) for place, one in enumerate(found, 1)]


def that_mattered(ranked: Sequence[Affair]) -> list[Affair]:
    least = _NEARLY * min((affair.story.score for affair in ranked[:_FEWEST]), default=0)
    return [affair for affair in ranked[:_MOST] if affair.story.score >= least]


def _faded(weights: Iterable[float]) -> float:
    return sum(one * _FADING**place for place, one in enumerate(sorted(weights, reverse=True)))


def _affair(id: str, weight: float, chapters: Sequence[Chapter], numbers: Iterator[int]) -> Affair:
    weightiest = sorted(chapters, key=lambda chapter: -chapter.weight)
    days = sorted({chapter.telling.date for chapter in chapters})
    links = {link.url: link for chapter in weightiest for link in chapter.entry.links}
    outlets = len({(link.origin or link.outlet)["en"] for link in links.values()})
    story = Story(
        id=id,
        items=tuple(item for chapter in weightiest for item in chapter.story.items),
        score=weight,
        outlets=outlets,
        why=f"Stories: {len(chapters)}. Outlets: {outlets}. Told on {', '.join(map(str, days))}.",
    )
    told = _turning_points(weightiest)
    # The sort is stable, so each day's link is to the story that the review takes from it.
    tellings = sorted((chapter.telling for chapter in weightiest), key=lambda one: one.date)
    return Affair(
        story=story,
        entry=Entry(id=id, links=tuple(links.values()), earlier=tuple(tellings)),
        chapters=tuple(_renumbered(chapter, id, numbers) for chapter in told),
    )


def _turning_points(weightiest: Sequence[Chapter]) -> list[Chapter]:
    """The best story of the first day and of the last, then of other days, then any others."""
    # Where there are enough, one outlet's story on the fringe must not have the last word.
    confirmed = [chapter for chapter in weightiest if chapter.entry.links[1:]]
    weightiest = confirmed if len(confirmed) >= _ENOUGH_CHAPTERS else weightiest
    best = {chapter.telling.date: chapter for chapter in reversed(weightiest)}

    def need(chapter: Chapter) -> tuple[bool, bool]:
        leads = chapter is best[chapter.telling.date]
        return not leads, chapter.telling.date not in (min(best), max(best))

    chosen = sorted(weightiest, key=need)[:_MOST_CHAPTERS]
    return sorted(chosen, key=lambda chapter: (chapter.telling.date, chapter.weight))


def _renumbered(chapter: Chapter, id: str, numbers: Iterator[int]) -> Chapter:
    new = {one.id: next(numbers) for one in chapter.evidence}

    def moved(line: Line) -> Line:
        return line.but(about=id, cites=tuple(new[n] for n in line.cites if n in new))

    return chapter._replace(
        story=chapter.story.but(id=id),
        lines={language: tuple(map(moved, own)) for language, own in chapter.lines.items()},
        evidence=tuple(
            one.but(id=new[one.id], about=id, told=chapter.telling) for one in chapter.evidence
        ),
    )
