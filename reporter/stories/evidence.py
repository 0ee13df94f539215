"""The numbered source sentences from which an edition is written, cut to a model's budget."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Literal, NamedTuple

from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of
from reporter.language.headlines import clipped_headline
from reporter.language.length import clipped
from reporter.language.names import Glossary
from reporter.records import Evidence, Item, Link, Material, Project, Story, Theme
from reporter.settings.briefing import Briefing
from reporter.stories.accounts import best_accounts, best_passages, size
from reporter.stories.outlets import is_aggregator, is_social, link
from reporter.stories.project_text import description_sentences, release_sentences
from reporter.stories.projects import MOST_PROJECTS


class _Allowance(NamedTuple):
    items: int
    size: int
    """In UTF-8 bytes, about four to a token in either language."""


_FULL = _Allowance(items=4, size=1800)
_BRIEF = _Allowance(items=2, size=480)
_BACKGROUND = _Allowance(items=2, size=0)
_PROJECT_TEXT = 320
_LONGEST_HEADLINE = 300
_ARTICLES_A_STORY = 3
_ARTICLE_OPENING = 2000
_LEAST_SENTENCES = 3


def articles_to_read(stories: Sequence[Story], briefing: Briefing) -> list[str]:
    """The pages of the accounts that `assemble` will quote, the most wanted first."""
    if not briefing.read_articles:
        return []
    urls = (
        item.url
        for story, allowance in _allowances(stories, briefing)
        for item in best_accounts(story, briefing.languages, allowance.items)[:_ARTICLES_A_STORY]
        if (allowance is _FULL or story.brief_only or not item.summary) and _has_article(item)
    )
    return list(dict.fromkeys(urls))


def assemble(
    stories: Sequence[Story],
    background: Sequence[Story],
    projects: Sequence[Project],
    themes: Sequence[Theme],
    articles: Mapping[str, str],
    briefing: Briefing,
    glossary: Glossary,
) -> Material:
    """A project that is attached to a story is part of that entry, and leaves its own section."""
    stories = _with_articles(stories, articles)
    attached = {story.project.repo: story.project for story in stories if story.project}
    listed = [project for project in projects if project.repo not in attached][:MOST_PROJECTS]
    allowances = [*_allowances(stories, briefing), *((story, _BACKGROUND) for story in background)]
    evidence = chain(
        *(_on_story(story, allowance, articles, briefing) for story, allowance in allowances),
        *map(_on_project, [*attached.values(), *listed]),
    )
    return Material(
        stories=tuple(stories),
        background=tuple(background),
        projects=tuple(listed),
        themes=tuple(themes),
        evidence=tuple(sentence.but(id=number) for number, sentence in enumerate(evidence, 1)),
    )


def _with_articles(stories: Sequence[Story], articles: Mapping[str, str]) -> list[Story]:
    """A bare link whose article was read is no longer a brief, and moves up by its score."""
    page: list[Story] = []
    for story in stories:
        openings = (articles.get(item.url, "")[:_ARTICLE_OPENING] for item in story.items)
        if story.brief_only and any(len(news_sentences(o)) >= _LEAST_SENTENCES for o in openings):
            place = sum(not other.brief_only and other.score >= story.score for other in page)
            page.insert(place, story.but(brief_only=False))
        else:
            page.append(story)
    return page


def _allowances(stories: Sequence[Story], briefing: Briefing) -> list[tuple[Story, _Allowance]]:
    full = [story.id for story in stories if not story.brief_only][: briefing.full_stories]
    return [(story, _FULL if story.id in full else _BRIEF) for story in stories]


def _has_article(item: Item) -> bool:
    """A paper's abstract is already its best text."""
    return not (item.kind == "paper" or is_social(item.url) or is_aggregator(item.url))


def _on_story(
    story: Story, allowance: _Allowance, articles: Mapping[str, str], briefing: Briefing
) -> Iterator[Evidence]:
    accounts = best_accounts(story, briefing.languages, allowance.items)
    headlines = [clipped_headline(link(item).title, _LONGEST_HEADLINE) for item in accounts]
    room = allowance.size - size("".join(headlines))
    passages = best_passages(story, accounts, articles, room) if allowance.size else []
    for account, (item, headline) in enumerate(zip(accounts, headlines, strict=True)):
        yield _from_item(story, item, headline, "headline")
        for passage in passages:
            if passage.account == account:
                yield _from_item(story, item, passage.text, "text")


def _from_item(story: Story, item: Item, text: str, kind: Literal["headline", "text"]) -> Evidence:
    return Evidence(
        id=0,
        about=story.id,
        text=text,
        link=link(item),
        kind="social" if is_social(item.url) else kind,
        published=item.published,
    )


def _on_project(project: Project) -> Iterator[Evidence]:
    for text in _opening(description_sentences(project)):
        yield _from_github(project, text, project.url)
    if release := project.release:
        for text in [f"{project.repo} {release.tag}", *_opening(release_sentences(release))]:
            yield _from_github(project, text, release.url).but(published=release.published)


def _opening(texts: Sequence[str]) -> list[str]:
    totals = accumulate(map(size, texts))
    return [text for text, total in zip(texts, totals, strict=True) if total <= _PROJECT_TEXT] or [
        clipped(text, _PROJECT_TEXT) for text in texts[:1]
    ]


def _from_github(project: Project, text: str, url: str) -> Evidence:
    source = Link(url=url, title=project.repo, language=language_of(text), outlet={"en": "GitHub"})
    return Evidence(id=0, about=project.repo, text=text, link=source)
