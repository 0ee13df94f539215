"""The numbered source sentences from which an edition is written, cut to a model's budget."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain

from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of
from reporter.language.length import clipped
from reporter.language.names import Glossary
from reporter.records import Evidence, Item, Link, Material, Project, Story, Theme
from reporter.settings.briefing import Briefing
from reporter.stories.accounts import HEADLINE, Passage, Reports, best_accounts, dates_a_step, size
from reporter.stories.outlets import is_aggregator, is_social, link
from reporter.stories.project_text import description_sentences, release_sentences
from reporter.stories.projects import MOST_PROJECTS

# In UTF-8 bytes, about four to a token in any script.
_FULL = 2600
_BRIEF = 640
_RUNNERS_UP = 12
_PROJECT_TEXT = 320
_ARTICLES = 3
_ARTICLE_OPENING = 2000
_LEAST_SENTENCES = 2


def articles_to_read(stories: Sequence[Story], briefing: Briefing) -> list[str]:
    """The pages of each story's best accounts, the most wanted first."""
    if not briefing.read_articles:
        return []
    full = [story for story in stories if not story.brief_only][: briefing.full_stories]
    urls = (
        item.url
        for story in stories
        for item in best_accounts(story, briefing.languages)[: _ARTICLES if story in full else 2]
        if (story in full or story.brief_only or not item.summary) and _has_article(item)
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
    others = (Reports(story, briefing.languages[:1], {}) for story in background)
    evidence = chain(
        _on_front_page(stories, articles, briefing),
        *(_evidence(reports, reports.in_passing()) for reports in others),
        *map(_on_project, [*attached.values(), *listed]),
    )
    return Material(
        stories=tuple(stories),
        background=tuple(background),
        projects=tuple(listed),
        themes=tuple(themes),
        evidence=tuple(sentence.but(id=number) for number, sentence in enumerate(evidence, 1)),
    )


def can_run_in_full(story: Story, evidence: Sequence[Evidence]) -> bool:
    """One sentence leaves a writer little to add to a headline. Three headlines count as one."""
    kinds = Counter(sentence.kind for sentence in evidence)
    return not story.brief_only and kinds["text"] + (kinds["headline"] > 2) >= 2


def runners_up(others: Sequence[Story]) -> list[Story]:
    """The next best stories, and from further down a few whose headline dates a coming event."""
    fit = [story for story in others if story.on_topic and not story.filler]
    dated = [story for story in fit[_RUNNERS_UP:] if dates_a_step(story.items[0].title)]
    return [*fit[:_RUNNERS_UP], *dated[:3]]


def _with_articles(stories: Sequence[Story], articles: Mapping[str, str]) -> list[Story]:
    """A bare link whose article was read is no longer a brief, and moves up by its score."""
    page: list[Story] = []
    for story in stories:
        openings = (articles.get(item.url, "")[:_ARTICLE_OPENING] for item in story.items)
        bare = story.brief_only and not story.older
        if bare and any(len(news_sentences(o)) >= _LEAST_SENTENCES for o in openings):
            place = sum(not other.brief_only and other.score >= story.score for other in page)
            page.insert(place, story.but(brief_only=False))
        else:
            page.append(story)
    return page


def _has_article(item: Item) -> bool:
    """A paper's abstract is already its best text."""
    return not (item.kind == "paper" or is_social(item.url) or is_aggregator(item.url))


def _on_front_page(
    stories: Sequence[Story], articles: Mapping[str, str], briefing: Briefing
) -> Iterator[Evidence]:
    places = briefing.full_stories
    for story in stories:
        reports = Reports(story, briefing.languages, articles)
        room = _FULL if places > 0 and not story.brief_only else _BRIEF
        evidence = list(_evidence(reports, reports.chosen(room)))
        places -= can_run_in_full(story, evidence)
        yield from evidence


def _evidence(reports: Reports, passages: Sequence[Passage]) -> Iterator[Evidence]:
    core = reports.core(passages)
    for passage in passages:
        item, is_headline = reports.accounts[passage.account], passage.position == HEADLINE
        yield Evidence(
            id=0,
            about=reports.story.id,
            text=passage.text,
            link=link(item),
            kind="social" if is_social(item.url) else "headline" if is_headline else "text",
            published=item.published,
            primary=item == reports.primary,
            core=passage == core,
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
