"""The reports that an edition is written from, numbered by sentence."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, chain, groupby
from typing import TypeVar

from reporter.language.characters import clipped
from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of, report_language
from reporter.records import Evidence, Item, Link, Material, Project, Story
from reporter.stories.outlets import is_aggregator, is_social, link
from reporter.stories.projects import MOST_PROJECTS, description_sentences, release_sentences

T = TypeVar("T")

MOST_READ = 4
_MOST_REPORTS = 24
# In characters.
_READ = 6000
_UNREAD = 1000
_HEADLINE = 300
_PROJECT_TEXT = 320
# In bytes, what a prompt spends around a sentence and around a report.
_NUMBER, _HEADING = 7, 50


def to_read(material: Material, languages: Sequence[str]) -> list[Item]:
    """The items whose articles are wanted. A paper's abstract is already its best text."""
    return [
        item
        for place, story in enumerate(material.stories)
        for item in _reports(story, languages)[: _read(story, place < material.places)]
        if not (item.kind == "paper" or is_social(item.url) or is_aggregator(item.url))
    ]


def with_evidence(
    material: Material,
    articles: Mapping[str, str],
    languages: Sequence[str],
    room: float = math.inf,
) -> Material:
    """As much of the reports as fits in `room` bytes."""
    # A project that is attached to a story is part of that entry, and leaves its own section.
    attached = {story.project.repo for story in material.stories if story.project}
    listed = [one for one in material.projects if one.repo not in attached][:MOST_PROJECTS]
    material = material.but(projects=tuple(listed))
    evidence: list[Evidence] = []
    for story in (*material.stories, *material.watched):
        items = _reports(story, languages) if story in material.stories else story.items[:2]
        for number, item in enumerate(items):
            article = articles.get(item.url, "")
            evidence += _report(story, item, article, _characters(material, story.id, number))
    evidence += chain(*map(_on_project, material.every_project))
    numbered = tuple(one.but(id=n) for n, one in enumerate(evidence, 1))
    return within(material.but(evidence=numbered), room)


def within(material: Material, room: float, wanted: Collection[int] = ()) -> Material:
    """Cut to `room` bytes. Each report loses the same share from its end, the `wanted` lines last.

    The headlines of a story's first reports always stay, as does what is said of projects.
    """
    depth: dict[int, float] = {}
    wanted = set(wanted)
    repos = {project.repo for project in material.every_project}
    for about in {one.about for one in material.evidence} - repos:
        reports = groupby(material.evidence_on(about), key=lambda one: one.link.report)
        for number, (_, (headline, *body)) in enumerate(reports):
            characters = _characters(material, about, number)
            # The later a report is listed, the sooner it goes altogether.
            end = depth[headline.id] = max(0, number + 1 - MOST_READ) / 100
            for one in body:
                end = depth[one.id] = end + len(one.text) / characters
            if any(one.id in wanted for one in body):
                wanted.add(headline.id)
    spare = [one for one in material.evidence if depth.get(one.id)]
    spare.sort(key=lambda one: (one.id in wanted, -depth[one.id]))
    excess, cut = size(material) - room, set()
    for one in spare:
        if excess <= 0:
            break
        excess -= _size(one)
        cut.add(one.id)
    return material.but(evidence=tuple(one for one in material.evidence if one.id not in cut))


def first_to_fit(things: Sequence[T], room: float, measure: Callable[[T], int]) -> list[T]:
    totals = accumulate(map(measure, things))
    return [one for one, total in zip(things, totals, strict=True) if total <= room]


def size(material: Material) -> int:
    """The bytes that its reports take in a prompt."""
    return sum(map(_size, material.evidence))


def can_run_in_full(story: Story, material: Material) -> bool:
    """It takes more than headlines and social posts."""
    return not story.brief_only and any(s.kind == "text" for s in material.evidence_on(story.id))


def _read(story: Story, in_full: bool) -> int:
    return len(story.read) or (3 if in_full else 1)


def _size(sentence: Evidence) -> int:
    return len(sentence.text.encode()) + _NUMBER + _HEADING * (sentence.kind == "headline")


def _characters(material: Material, about: str, number: int) -> int:
    """How much is worth reading of the report of this number: half for what runs as one line."""
    for place, story in enumerate(material.stories):
        if story.id == about:
            in_full = place < material.places
            return (_READ if number < _read(story, in_full) else _UNREAD) // (2 - in_full)
    return _UNREAD // 2


def _reports(story: Story, languages: Sequence[str]) -> list[Item]:
    """Each once: those to be read, the best in each of the readers' languages, then the rest."""
    articles = [item for item in story.items if not is_social(item.url)]
    firsts = {report_language(i.title, i.summary): i for i in reversed(articles)}
    leading = {firsts.get(language) for language in languages}
    reports: list[Item] = []
    for item in sorted(story.items, key=lambda i: (i.url not in story.read, i not in leading)):
        reprinted = (one for one in reports if one.title == item.title)
        is_new = all(len(item.summary) > len(one.summary) for one in reprinted)
        if is_new and all(item.url != one.url for one in reports) and len(reports) < _MOST_REPORTS:
            reports.append(item)
    return reports


def _report(story: Story, item: Item, article: str, characters: int) -> list[Evidence]:
    source = link(item)
    headline = Evidence(
        id=0,
        about=story.id,
        text=clipped(source.title, _HEADLINE),
        link=source,
        kind="social" if is_social(item.url) else "headline",
        published=item.published,
    )
    # From the article, unless the feed has more: a paywall's stub is shorter than a summary.
    texts = (
        news_sentences(text[: characters + _UNREAD], item.title, item.url)
        for text in (article, item.summary)
    )
    sentences = max(texts, key=lambda found: len("".join(found)))
    titles = {title.rstrip(".。") for title in (item.title, source.title)}
    news = [one for one in sentences if one.rstrip(".。") not in titles]
    body = first_to_fit(news, characters, len)
    kind = "social" if headline.kind == "social" else "text"
    return [headline, *(headline.but(text=text, kind=kind) for text in body)]


def _on_project(project: Project) -> Iterator[Evidence]:
    def opening(texts: Sequence[str]) -> list[str]:
        return first_to_fit([clipped(one, _PROJECT_TEXT - 1) for one in texts], _PROJECT_TEXT, len)

    def evidence(text: str, url: str) -> Evidence:
        github = {"en": "GitHub"}
        source = Link(url=url, title=project.repo, language=language_of(text), outlet=github)
        return Evidence(id=0, about=project.repo, text=text, link=source)

    yield from (evidence(text, project.url) for text in opening(description_sentences(project)))
    if release := project.release:
        for text in [f"{project.repo} {release.tag}", *opening(release_sentences(release))]:
            yield evidence(text, release.url).but(published=release.published)
