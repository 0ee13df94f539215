"""Choosing from the evidence the very words in which a story is told."""

from collections.abc import Sequence
from typing import NamedTuple

from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of
from reporter.language.headlines import clean_headline, has_label
from reporter.language.length import reading_words
from reporter.records import Evidence, Material, Story
from reporter.stories.sentence_merit import (
    Gist,
    has,
    headline_merit,
    is_chatty,
    is_intact,
    is_plain,
    leans_back,
    novelty,
    sentence_merit,
    terms_of,
)

_STORY_WORDS = 60
_BRIEF_WORDS = 30
_FEED_OPENING = 2000
_OPENERS = 3
_LEAST_NOVELTY = 0.3
_LEAST_NEW_TERMS = 3
_BARE_HEADLINE = 3
_NOVEL_SECOND = 0.5
_LEAST_BEARING = 0.4
_NEARLY_AS_GOOD = 0.9
_BORROWING_COST = 1.0


class _Sentence(NamedTuple):
    evidence: Evidence
    position: int
    """In its source, of which the evidence may have left some out."""


class Quoting:
    """One story's evidence, for readers of one language."""

    def __init__(self, story: Story, material: Material, language: str) -> None:
        self._story, self._gist = story, Gist(story)
        self._evidence = material.evidence_on(story.id)
        first_of_each = {one.link.url: one for one in reversed(self._evidence)}
        headlines = [one for one in self._evidence if one.kind == "headline"]
        offered = readable(headlines or [*reversed(first_of_each.values())], language)
        self.headlines = sorted(offered, key=lambda one: -self._headline_merit(one))
        self._texts = {one.link.url: self._text_of(one.link.url) for one in self.headlines}

    def full(self) -> list[Evidence]:
        """A headline and one or two sentences, or nothing if no text adds to a headline."""
        least = max(map(self._headline_merit, self.headlines), default=0) - _NEARLY_AS_GOOD
        offers = [
            (self._merit(headline, body), [headline, *(one.evidence for one in body)])
            for headline in self.headlines
            if self._headline_merit(headline) >= least
            for source in self.headlines
            if _may_stand_under(source, headline) and (body := self._body(headline, source))
        ]
        return max(offers, key=lambda offer: offer[0])[1] if offers else []

    def brief(self) -> Evidence:
        """The headline, unless it only teases and a short first sentence says what happened."""
        headline = self.headlines[0]
        if is_plain(headline.text) or has_label(headline.text):
            return headline
        plain = (
            one
            for one, position in self._texts[headline.link.url]
            if position == 0
            and reading_words(one.text) <= _BRIEF_WORDS
            and self._gist.share(one.text) >= 0.5
            and _is_statement(one.text)
            and is_plain(one.text)
            and not leans_back(one.text)
        )
        return next(plain, headline)

    def _body(self, headline: Evidence, source: Evidence) -> list[_Sentence]:
        """The first sentence of the source that is news, and the next if that adds to it."""
        said, text = terms_of(headline.text), self._texts[source.link.url]
        if text and text[0].evidence.text[0] in "[【(（":
            # What follows a label such as [Satire] must not run without it.
            return text[:1] if is_intact(text[0].evidence.text) else []
        # "It" or "the company" is the headline's subject for as long as the text only repeats that.
        repeats = 0
        for place, (evidence, position) in enumerate(text):
            wording = evidence.text
            if position >= _OPENERS or not _is_statement(wording) or has(wording, "connectives"):
                continue
            if not _adds(wording, said):
                repeats += position == repeats and novelty(wording, said) < _NOVEL_SECOND
                continue
            own = source is headline and position == repeats
            if _is_on_the_story(wording, position, said | terms_of(source.text), follows=own):
                return [text[place], *_second(text[place], text[place + 1 :], said)]
        return []

    def _merit(self, headline: Evidence, body: Sequence[_Sentence]) -> float:
        first, position = body[0]
        new = set().union(*(terms_of(one.evidence.text) for one in body)) - terms_of(headline.text)
        return (
            1.5 * self._headline_merit(headline)
            + sentence_merit(first.text, position, self._gist)
            + 0.04 * min(len(new), 12)
            - 0.3 * leans_back(first.text)
            - _BORROWING_COST * (first.link.url != headline.link.url)
        )

    def _headline_merit(self, headline: Evidence) -> float:
        told = self._story.told_as and clean_headline(self._story.told_as) in headline.text
        return headline_merit(headline.text, self._gist) - 5 * bool(told)

    def _text_of(self, url: str) -> list[_Sentence]:
        item = next(item for item in self._story.items if item.url == url)
        in_feed = news_sentences(item.summary[:_FEED_OPENING], item.title, url)
        own = [one for one in self._evidence if one.kind == "text" and one.link.url == url]
        if not all(one.text in in_feed for one in own):  # They are from the article.
            return [_Sentence(one, place) for place, one in enumerate(own)]
        return [_Sentence(one, in_feed.index(one.text)) for one in own]


def readable(evidence: Sequence[Evidence], language: str) -> Sequence[Evidence]:
    """What is in the reader's language, or else all of it."""
    own = [one for one in evidence if language_of(one.text, one.link.language) == language]
    return own or evidence


def _may_stand_under(source: Evidence, headline: Evidence) -> bool:
    """Another outlet's text must be on the same angle, and would lose its own headline's label."""
    if source is headline:
        return True
    bearing = 1 - novelty(headline.text, terms_of(source.text))
    return bearing >= _LEAST_BEARING and not (has_label(source.text) or has_label(headline.text))


def _is_on_the_story(text: str, position: int, said: frozenset[str], *, follows: bool) -> bool:
    """Neither a trailer for other news, nor dependent on words that the reader has not seen."""
    shared = len(terms_of(text) & said)
    if follows:
        # A headline such as "Agent 5.2" has next to no words for its text to share.
        return bool(shared or position) or len(said) <= _BARE_HEADLINE
    # After an opening that was passed over, only a sentence that states the news will do.
    least = max(2, _LEAST_BEARING * len(said)) if position else 1
    return shared >= least and not has(text, "refers_back")


def _second(first: _Sentence, rest: Sequence[_Sentence], said: frozenset[str]) -> list[_Sentence]:
    opening = first.evidence.text
    return [
        one
        for one in rest[:1]
        if one.position == first.position + 1
        and _is_statement(text := one.evidence.text)
        and _adds(text, said | terms_of(opening), _NOVEL_SECOND)
        and reading_words(f"{opening} {text}") <= _STORY_WORDS
    ]


def _is_statement(text: str) -> bool:
    return is_intact(text) and not (is_chatty(text) or has(text, "asides"))


def _adds(text: str, said: frozenset[str], least: float = _LEAST_NOVELTY) -> bool:
    return len(terms_of(text) - said) >= _LEAST_NEW_TERMS and novelty(text, said) >= least
