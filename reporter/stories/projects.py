"""GitHub projects: which belong on the page, and what each says of itself."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from reporter.language.characters import HAN
from reporter.language.cleaning import before_orders, tidied
from reporter.language.names import Glossary
from reporter.language.words import sentences, words
from reporter.records import Project, Release, Story, Told
from reporter.settings.briefing import Briefing
from reporter.stories.features import Phrase, canonical, terms

# Which GitHub projects belong on the page, and which of them are also in the news.

MOST_PROJECTS = 3
PICKED_PROJECTS = 5
"""With spares, since a project that is in the news runs with its story instead."""
REST = timedelta(days=14)

_ON_TOPIC = 1.0
_MOST_CHARACTERS = 2000
_QUALIFIER = re.compile(r"(?<!\S)(?:(?!topic:)-?\w{1,20}:\S+|NOT \S+|-\S+|topic:)")


def rank_projects(
    projects: Sequence[Project],
    briefing: Briefing,
    told: Sequence[Told],
    today: date,
    glossary: Glossary,
) -> list[Project]:
    """Those on topic that have rested or released: releases first, then the fastest growing."""
    resting = {old.repo.lower() for old in told if old.repo and today - old.date < REST}
    announced = {(old.repo.lower(), old.release) for old in told if old.repo}
    topic = _Topic(briefing, glossary)
    ranked = []
    for project in projects:
        repo = project.repo.lower()
        if project.release and (repo, project.release.tag) in announced:
            project = project.but(release=None)
        relevance = topic.relevance(project)
        if relevance >= _ON_TOPIC and (project.release or repo not in resting):
            pace = (project.stars_gained or 0) / (project.gain_days or 1) * min(relevance, 2)
            ranked.append(
                ((not project.release, -pace, -relevance, -(project.stars or 0)), project)
            )
    ranked.sort(key=lambda entry: (entry[0], entry[1].repo))
    return [project for _, project in ranked]


def attach(stories: Sequence[Story], projects: Sequence[Project]) -> list[Story]:
    """Gives each project to the first story that is about it."""
    free = list(projects)
    joined = []
    for story in stories:
        project = next((project for project in free if _is_in_the_news(project, story)), None)
        if project:
            free.remove(project)
        joined.append(story.but(project=project) if project else story)
    return joined


class _Topic:
    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._glossary = glossary
        self._watched = {repo.lower() for repo in briefing.github.releases}
        self._muted = [Phrase(term, words, glossary) for term in briefing.exclude]
        self._only = [Phrase(one, words, glossary) for one in briefing.watch if briefing.watch_only]
        self._keywords = [Phrase(keyword, terms, glossary) for keyword in briefing.keywords]
        self._words = set(terms(canonical(briefing.topic, glossary)))
        self._word_weight = 0.4 if briefing.keywords else 1.0
        asked = [terms(_QUALIFIER.sub("", query)) for query in briefing.github.queries]
        self._asked = set().union(*asked)
        # A search by owner or language alone has no words to check its results against.
        self._search_weight = 0.5 if all(asked) else 1.0

    def relevance(self, project: Project) -> float:
        """A keyword is enough. The topic's own words are often too general to count for as much."""
        if project.repo.lower() in self._watched:
            return _ON_TOPIC
        text = " ".join([project.repo, project.description[:_MOST_CHARACTERS], *project.topics])
        named = canonical(text, self._glossary)
        if any(term.is_in(text, words(named)) for term in self._muted):
            return 0
        if self._only and not any(name.is_in(text, words(named)) for name in self._only):
            return 0
        own = terms(named)
        return (
            sum(keyword.is_in(text, own) for keyword in self._keywords)
            + self._word_weight * len(self._words.intersection(own))
            + 0.5 * len(self._asked.intersection(own))
            + self._search_weight * project.searched
        )


def _is_in_the_news(project: Project, story: Story) -> bool:
    owner, _, name = project.repo.partition("/")
    address = re.compile(rf"(?<![\w-]){re.escape(project.repo)}(?![\w-])", re.I | re.ASCII)
    if any(address.search(f"{item.url} {item.title}") for item in story.items):
        return True
    spelling = "[-_ ]".join(map(re.escape, re.split("[-_]", name)))
    named = re.compile(rf"(?<![\w-]){spelling}(?![\w-])", re.I | re.ASCII)
    titles = [found[0] for item in story.items if (found := named.search(item.title))]
    if not titles or len(titles) * 3 < len(story.items):
        return False
    text = " ".join(f"{item.title} {item.summary[:_MOST_CHARACTERS]}" for item in story.items)
    if address.search(text) or any(re.search("[a-z][A-Z]", title) for title in titles):
        return True
    # A name such as "browser" is also a word, so the story must have more in common with it.
    said = set(terms(text))
    return (
        not all(map(str.islower, titles))
        and set(terms(owner)) <= said
        and (owner.lower() != name.lower() or len(set(terms(project.description)) & said) >= 2)
    )


# What a project says of itself, without the decoration.

_MOST_OF_A_TEXT = 2000

_SHORTCODE = re.compile(r"(?<!\w):[a-z_+-]{2,30}:")
_ADDRESS = re.compile(r"\(?https?://\S{1,500}")
# A slogan, or the same words in the other language, stands beside the description.
_DIVIDER = re.compile(f" [-–—|｜] |(?<=[a-z]) / (?=[{HAN}])|(?<=[{HAN}]) / (?=[A-Za-z]+ [a-z])")
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_MARKUP = re.compile(
    r"<!--[\s\S]{0,1000}?-->|```[\s\S]{0,1000}?```|</?\w[^<>]{0,300}>|!\[[^\]]{0,200}\]\S{0,500}"
    r"|^ {0,3}#.*|^.{0,4}Full Changelog.*|^[ \t]{0,8}(?:[-*+>]|\d{1,2}\.) |\*\*|`"
    r"| by @\S{1,50} in \S{1,200}| \(#\d{1,7}\)",
    re.MULTILINE,
)


def description_sentences(project: Project) -> list[str]:
    text = _DIVIDER.sub("\n\n", project.description[:_MOST_OF_A_TEXT])
    return before_orders(_plain_sentences(text))


def release_sentences(release: Release) -> list[str]:
    """The notes' sentences and list items, without Markdown, headings and credits."""
    text = _LINK.sub(r"\1", _MARKUP.sub("", release.notes[:_MOST_OF_A_TEXT]))
    return before_orders([one for line in text.splitlines() for one in _plain_sentences(line)])


def _plain_sentences(text: str) -> list[str]:
    found = sentences(tidied(_ADDRESS.sub("", _SHORTCODE.sub("", text))))
    return [sentence for sentence in found if any(map(str.isalpha, sentence))]
