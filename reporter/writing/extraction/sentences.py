"""A story in the very words of its best report: the headline and the opening."""

from collections.abc import Sequence

from reporter.language.detection import language_of
from reporter.language.headlines import has_label
from reporter.language.length import reading_words
from reporter.records import Evidence
from reporter.writing.extraction.prose import (
    has,
    is_chatty,
    is_intact,
    is_plain,
    leans_back,
    novelty,
    terms_of,
)

_STORY_WORDS = 60
_LONGEST_SENTENCE = 90
_BRIEF_WORDS = 30
_OPENERS = 3
_LEAST_NOVELTY = 0.3
_LEAST_NEW_TERMS = 3
_BARE_HEADLINE = 3
_NOVEL_SECOND = 0.5
_LEAST_BEARING = 0.4


def quoted(evidence: Sequence[Evidence], language: str, *, brief: bool) -> list[Evidence]:
    """A headline, and unless it is a brief one or two sentences, if any text adds to it."""
    openings = list({one.link.url: one for one in reversed(evidence)}.values())[::-1]
    headlines = readable([one for one in openings if one.kind == "headline"] or openings, language)
    reports = [
        (headline, [s for s in evidence if s.kind == "text" and s.link.url == headline.link.url])
        for headline in sorted(headlines, key=lambda one: not is_plain(one.text))
    ]
    for headline, text in () if brief else reports:
        if body := _body(headline.text, text):
            return [headline, *body]
    return [_brief(*report) for report in reports[:1]]


def _brief(headline: Evidence, text: Sequence[Evidence]) -> Evidence:
    """The headline, unless it only teases and a short first sentence says what happened."""
    if not text or is_plain(headline.text) or has_label(headline.text):
        return headline
    first = text[0].text
    tells = novelty(headline.text, terms_of(first)) <= 0.5 and is_plain(first)
    stands = _is_statement(first) and not leans_back(first)
    return text[0] if tells and stands and reading_words(first) <= _BRIEF_WORDS else headline


def _body(headline: str, text: Sequence[Evidence]) -> Sequence[Evidence]:
    """The first sentence of the report that is news, and the next if that adds to it."""
    said = terms_of(headline)
    if text and text[0].text[0] in "[【(（":
        # What follows a label such as [Satire] must not run without it.
        return text[:1] if is_intact(text[0].text) else []
    # "It" or "the company" is the headline's subject for as long as the text only repeats that.
    repeats = 0
    for position, sentence in enumerate(one.text for one in text[:_OPENERS]):
        if not _is_statement(sentence) or has(sentence, "connectives"):
            continue
        if not _adds(sentence, said):
            repeats += position == repeats and novelty(sentence, said) < _NOVEL_SECOND
        elif _is_on_the_story(sentence, position, said, follows=position == repeats):
            more = any(_goes_on(sentence, one.text, said) for one in text[position + 1 :][:1])
            return text[position : position + 1 + more]
    return []


def readable(evidence: Sequence[Evidence], language: str) -> Sequence[Evidence]:
    """What is in the reader's language, or else all of it."""
    own = [one for one in evidence if language_of(one.text, one.link.language) == language]
    return own or evidence


def _is_on_the_story(text: str, position: int, said: frozenset[str], *, follows: bool) -> bool:
    """Neither a trailer for other news, nor dependent on words that the reader has not seen."""
    shared = len(terms_of(text) & said)
    if follows:
        # A headline such as "Agent 5.2" has next to no words for its text to share.
        return bool(shared or position) or len(said) <= _BARE_HEADLINE
    # After an opening that was passed over, only a sentence that states the news will do.
    least = max(2, _LEAST_BEARING * len(said)) if position else 1
    return shared >= least and not has(text, "refers_back")


def _goes_on(first: str, second: str, said: frozenset[str]) -> bool:
    fits = reading_words(f"{first} {second}") <= _STORY_WORDS
    return fits and _is_statement(second) and _adds(second, said | terms_of(first), _NOVEL_SECOND)


def _is_statement(text: str) -> bool:
    whole = is_intact(text) and reading_words(text) <= _LONGEST_SENTENCE
    return whole and not (is_chatty(text) or has(text, "asides"))


def _adds(text: str, said: frozenset[str], least: float = _LEAST_NOVELTY) -> bool:
    return len(terms_of(text) - said) >= _LEAST_NEW_TERMS and novelty(text, said) >= least
