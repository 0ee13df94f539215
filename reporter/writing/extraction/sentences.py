"""Choosing from the evidence the very words in which a story is told."""

from collections.abc import Sequence
from itertools import chain

from reporter.language.cleaning import clean_headline, news_sentences
from reporter.language.detection import language_of
from reporter.language.length import reading_words
from reporter.records import Evidence, Material, Story
from reporter.stories.sentence_merit import (
    Gist,
    headline_merit,
    is_chatty,
    is_intact,
    is_plain,
    leans_back,
    novelty,
    sentence_merit,
)
from reporter.stories.terms import terms

_STORY_WORDS = 60
_BRIEF_WORDS = 30
_LEAST_NOVELTY = 0.25
_LEAST_NEW_TERMS = 3
_NEARLY_AS_GOOD = 0.7
_GOOD_SECOND = 1.45
_NOVEL_SECOND = 0.5
_LEAST_BEARING = 0.3


def best_headlines(story: Story, material: Material, language: str) -> list[Evidence]:
    """The best, in the reader's language if there is any, and then the other plain ones."""
    evidence = material.evidence_on(story.id)
    first_of_each = {sentence.link.url: sentence for sentence in reversed(evidence)}
    headlines = [one for one in evidence if one.kind == "headline"] or [*first_of_each.values()]
    gist, told = Gist(story), clean_headline(story.told_as)
    merits = {one.id: headline_merit(one.text, gist) - 5 * (one.text == told) for one in headlines}
    ranked = sorted(readable(headlines, language), key=lambda one: (-merits[one.id], one.id))
    others = (one for one in ranked[1:] if merits[one.id] >= merits[ranked[0].id] - _NEARLY_AS_GOOD)
    return [*ranked[:1], *(one for one in others if is_plain(one.text))]


def best_body(
    story: Story, headline: Evidence, material: Material, language: str
) -> list[Evidence]:
    """One sentence that adds to the headline, and a second if there is a good one that fits."""
    gist, subject, leads = Gist(story), terms(headline.text), _leads(story)
    texts = [one for one in material.evidence_on(story.id) if one.kind == "text"]

    def merit(sentence: Evidence, previous: Evidence, said: set[str]) -> float:
        own = set(terms(sentence.text))
        return (
            sentence_merit(sentence.text, _position(sentence, texts), gist)
            + 0.08 * min(len(own - said), 8)
            + 0.5 * bool(own.intersection(subject[:2]))  # A headline opens with who acted.
            + 0.4 * (sentence.text in leads)
            + 0.3 * (sentence.link.url == previous.link.url)
            + 0.3 * _is_next(sentence, previous)
        )

    said = set(subject)
    able = [one for one in texts if _can_follow(one, headline, said) and _bears_on(one, headline)]
    openers = readable(able, language)
    if not openers:
        return []
    first = max(openers, key=lambda one: (not is_chatty(one.text), merit(one, headline, said)))
    said.update(terms(first.text))
    # Sentences of two articles, side by side, would tell the same facts twice.
    seconds = {
        one.id: merit(one, first, said)
        for one in texts
        if one.link.url == first.link.url
        and one.id > first.id
        and _can_follow(one, first, said)
        and reading_words(f"{first.text} {one.text}") <= _STORY_WORDS
        and novelty(one.text, said) >= _NOVEL_SECOND
        and not is_chatty(one.text)
    }
    good = [one for one in texts if seconds.get(one.id, 0) >= _GOOD_SECOND]
    return [first, *sorted(good, key=lambda one: -seconds[one.id])[:1]]


def best_brief(story: Story, headline: Evidence, material: Material) -> Evidence:
    """The headline, unless it only teases and a short opening sentence says what happened."""
    if is_plain(headline.text):
        return headline
    gist, leads = Gist(story), _leads(story)
    plain = (
        one
        for one in material.evidence_on(story.id)
        if one.text in leads
        and one.link.language == headline.link.language
        and reading_words(one.text) <= _BRIEF_WORDS
        and gist.share(one.text) >= 0.5
        and is_intact(one.text)
        and is_plain(one.text)
        and not (is_chatty(one.text) or leans_back(one.text))
    )
    return next(plain, headline)


def _can_follow(sentence: Evidence, previous: Evidence, said: set[str]) -> bool:
    """A whole statement of something new, that points to nothing the reader has not seen."""
    return (
        is_intact(sentence.text)
        and not sentence.text.endswith(("?", "？"))
        and len(set(terms(sentence.text)) - said) >= _LEAST_NEW_TERMS
        and novelty(sentence.text, said) >= _LEAST_NOVELTY
        and (_is_next(sentence, previous) or not leans_back(sentence.text))
    )


def _bears_on(sentence: Evidence, headline: Evidence) -> bool:
    """Another article must take up the headline, for it may tell another angle."""
    if sentence.link.url == headline.link.url or sentence.link.language != headline.link.language:
        return True
    said = set(terms(f"{sentence.link.title} {sentence.text}"))
    return 1 - novelty(headline.text, said) >= _LEAST_BEARING


def _is_next(sentence: Evidence, previous: Evidence) -> bool:
    return sentence.id == previous.id + 1 and sentence.link.url == previous.link.url


def _position(sentence: Evidence, texts: Sequence[Evidence]) -> int:
    return sum(one.link.url == sentence.link.url and one.id < sentence.id for one in texts)


def _leads(story: Story) -> set[str]:
    """The sentences with which the feeds open."""
    found = (news_sentences(item.summary[:1000], item.title)[:1] for item in story.items[:40])
    return set(chain.from_iterable(found))


def readable(evidence: Sequence[Evidence], language: str) -> Sequence[Evidence]:
    """What is in the reader's language, or else all of it."""
    return [one for one in evidence if language_of(one.text) == language] or evidence
