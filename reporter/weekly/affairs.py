"""Which of a week's stories form an affair, and which affairs mattered."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from reporter.language.names import Glossary
from reporter.records import Entry, Mark, Story
from reporter.stories.features import features
from reporter.stories.memory import gathered
from reporter.stories.merit import Feedback
from reporter.stories.outlets import link
from reporter.weekly.week import Chapter
from reporter.writing import answers
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.picking import marked
from reporter.writing.prompt_data import blocks, inert, listed, room

_FEWEST, _MOST = 5, 8
# An affair after the fifth runs if it has this share of the fifth's weight.
_NEARLY = 0.6
# Each further story of an affair adds less, or many small ones would outweigh a great one.
_FADING = 0.85


class Affair(NamedTuple):
    story: Story
    entry: Entry
    chapters: Sequence[Chapter]
    """Oldest first."""


def affair_of(chapters: Sequence[Chapter], id: str = "", why: str = "") -> Affair:
    """Its id comes from its first story, whatever its rank and whatever follows."""
    best = sorted(chapters, key=lambda one: -one.story.score)
    # The sort is stable, so each day's link is to its weightiest story.
    tellings = sorted((one.telling for one in best), key=lambda one: one.date)
    first = f"{chapters[0].telling.date} {chapters[0].telling.story}"
    days = ", ".join(dict.fromkeys(str(one.date) for one in tellings))
    story = Story(
        id=id or "s" + hashlib.sha256(first.encode()).hexdigest()[:7],
        items=tuple(item for one in best for item in one.story.items),
        score=sum(one.story.score * _FADING**place for place, one in enumerate(best)),
        feedback=best[0].story.feedback,
        why=f"Stories: {len(best)}. Told on {days}. {why or best[0].story.why.strip()}".strip(),
    )
    links = {one.url: one for chapter in best for one in chapter.entry.links}
    return Affair(story, Entry(id=story.id, links=(*links.values(),), earlier=tellings), chapters)


def found_again(stories: Iterable[Story], chapters: Sequence[Chapter]) -> Iterator[Affair]:
    """The affairs of an earlier run, as far as their stories are still in their editions."""
    for story in stories:
        own = {link(item).report for item in story.items}
        if found := [one for one in chapters if any(x.report in own for x in one.entry.links)]:
            chapters = [one for one in chapters if one not in found]
            yield affair_of(found, story.id)


def weighed(
    chapters: Sequence[Chapter], marks: Sequence[Mark], glossary: Glossary, now: datetime
) -> Iterator[Chapter]:
    """As the editor's marks rate each."""
    texts = [features(item, glossary) for one in chapters for item in one.story.items]
    feedback, places = Feedback(marks, texts, glossary, now), iter(range(len(texts)))
    for one in chapters:
        own = list(islice(places, len(one.story.items)))
        yield one._replace(story=feedback.weighed(one.story, own)[0]) if own else one


def linked(chapters: Sequence[Chapter], glossary: Glossary) -> list[Affair]:
    """By what each story continues, then by likeness. The weightiest first."""
    threads: dict[int, list[int]] = {}
    thread_of: dict[tuple[date, str], int] = {}
    for place, one in enumerate(chapters):
        own = [(told.date, told.story) for told in (*one.entry.earlier, one.telling)]
        thread = next((thread_of[key] for key in own if key in thread_of), place)
        thread_of |= dict.fromkeys(own, thread)
        threads.setdefault(thread, []).append(place)
    places = list(threads.values())
    items = [[item for n in thread for item in chapters[n].story.items] for thread in places]
    groups = (
        sorted(n for one in group for n in places[one]) for group in gathered(items, glossary)
    )
    affairs = (affair_of([chapters[n] for n in group]) for group in groups)
    # What the editor wants less of comes last, however widely it was reported.
    return sorted(affairs, key=lambda one: (one.story.feedback <= -0.5, -one.story.score))


def weightiest(ranked: Sequence[Affair]) -> list[Affair]:
    least = _NEARLY * min((affair.story.score for affair in ranked[:_FEWEST]), default=0)
    return [affair for affair in ranked[:_MOST] if affair.story.score >= least]


def judged(
    agents: Agents, chapters: Sequence[Chapter], marks: Sequence[Mark], language: str
) -> list[Affair]:
    """The model's choice. A story goes to the first affair that names it."""
    free = dict(enumerate(chapters, 1))
    space = room(agents.gateway.llm, 16_000)
    share = space // len(free)

    def row(number: int, one: Chapter) -> str:
        text = inert(" / ".join(line.text for line in one.lines_in(language))).encode()[:share]
        facts = f"{number} | {one.telling.date:%a %d %b} | {one.story.outlets}"
        return f"{facts} | {text.decode(errors='ignore')}"

    def check(answer: answers.ChosenAffairs) -> None:
        answers.require_known([n for one in answer.affairs for n in one.stories], free)

    data = blocks(*marked(marks, space // 4), listed("Stories", map(row, free, chapters)))
    answer = agents.do("pick_affairs", answers.ChosenAffairs, check=check, data=data, marks=marks)
    return [
        affair_of(own, why=f"The news researcher: {inert(one.affair, 200)}")
        for one in answer.affairs
        if (own := [free.pop(n) for n in sorted(one.stories) if n in free])
    ][:_MOST]
