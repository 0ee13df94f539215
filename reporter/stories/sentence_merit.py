"""How well a source's headline or sentence would serve, lifted out of its article."""

import re
from collections import Counter
from functools import lru_cache

from reporter.language.cleaning import is_finished
from reporter.language.detection import language_of
from reporter.language.headlines import clean_headline
from reporter.language.length import reading_words
from reporter.language.rules import rules
from reporter.records import Story
from reporter.stories.cues import cues
from reporter.stories.terms import roots, terms

_MOST_ITEMS = 40

_TEASING = re.compile(r"[?？!！…]|\.\.\.")
_TWO_PARTS = re.compile(r"\w{2}[.:;] | [-–—|] |—|[，：；｜]")
_QUOTED = re.compile(r"(?:^| )['‘\"“„«]")
_SPEAKING = re.compile(r"[?？!！]|^[\"“‘'„«「–—-]")
# Paragraphs run together, a heading run into its text, an address or code.
_GARBLED = re.compile(
    r" [a-z]{4,30}[A-Z][a-z]{0,30} | [A-Z][a-z]{1,30} (?:The|This|That|In|It|To|For|When|If) "
    r"|https?://|[{}|=]|：[^：“]{1,80}："
)


class Gist:
    """The terms on which a story's headlines agree."""

    def __init__(self, story: Story) -> None:
        titles = [clean_headline(item.title) for item in story.items[:_MOST_ITEMS]]
        self._counts = Counter(term for title in titles for term in terms_of(title))
        self._core = sum(sorted(count**2 for count in self._counts.values())[-6:]) or 1

    def share(self, text: str) -> float:
        """How much of the gist the text has, from 0 to 1."""
        return min(1, sum(self._counts[term] ** 2 for term in terms_of(text)) / self._core)


@lru_cache(maxsize=1024)  # Choosing a quotation compares the same few sentences many times.
def terms_of(text: str) -> frozenset[str]:
    return frozenset(roots(terms(text, language_of(text))))


def headline_merit(headline: str, gist: Gist) -> float:
    """Highest for a short, plain statement of what other outlets report, with its actor first."""
    length = reading_words(headline)
    return (
        1.5 * gist.share(headline)
        + 0.4 * gist.share(" ".join(headline.split()[:3])[:24])
        - 1.0 * (not is_plain(headline))
        - 0.2 * len(_TWO_PARTS.findall(headline))
        - 0.2 * bool(_QUOTED.search(headline))
        - 0.04 * max(0, length - 11)
        - 0.2 * max(0, 5 - length)
    )


def is_plain(headline: str) -> bool:
    """Neither a teaser nor an opinion."""
    teases = _TEASING.search(headline) or has(headline, "teasers")
    return not (teases or cues(headline) - {"event"})


def sentence_merit(sentence: str, position: int, gist: Gist) -> float:
    """Highest for an early, factual sentence on the story's own subject."""
    length = reading_words(sentence)
    return (
        1.2 * gist.share(sentence)
        + 1.0 / (1 + position / 2)
        + 0.25 * any(map(str.isdigit, sentence))
        - 0.5 * has(sentence, "asides")
        - 0.9 * is_chatty(sentence)
        - 0.9 * (not is_intact(sentence))
        - 0.1 * max(0, 9 - length)
        - 0.02 * max(0, length - 42)
    )


def is_chatty(sentence: str) -> bool:
    """In the writer's or a speaker's own voice, which the briefing would seem to adopt."""
    return bool(_SPEAKING.search(sentence)) or has(sentence, "chatty")


def is_intact(sentence: str) -> bool:
    """Finished, and not a piece of a longer quotation."""
    paired = sum(map(sentence.count, '"“”„«»「」')) % 2 == 0
    return paired and is_finished(sentence) and not _GARBLED.search(sentence)


def leans_back(sentence: str) -> bool:
    """Makes sense only after the sentence before it."""
    return has(sentence, "connectives") or has(sentence, "refers_back")


def has(text: str, kind: str) -> bool:
    """Whether it matches the patterns of that kind in its language's file."""
    return rules(language_of(text)).pattern(kind).search(text) is not None


def novelty(text: str, said: set[str] | frozenset[str]) -> float:
    """The share of the text's terms that are not among those already `said`."""
    own = terms_of(text)
    return len(own - said) / len(own) if own else 0
