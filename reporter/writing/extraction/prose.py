"""Whether a source's headline or sentence still reads well when it is lifted out of its article."""

import re
from functools import lru_cache

from reporter.language.cleaning import is_finished
from reporter.language.detection import language_of
from reporter.language.rules import rules
from reporter.stories.cues import cues
from reporter.stories.terms import roots, terms

_TEASING = re.compile(r"[?？!！…]|\.\.\.")
_SPEAKING = re.compile(r"[?？!！]|^[\"“‘'„«「–—-]")
# Paragraphs run together, a heading run into its text, an address or code.
_GARBLED = re.compile(
    r" [a-z]{4,30}[A-Z][a-z]{0,30} | [A-Z][a-z]{1,30} (?:The|This|That|In|It|To|For|When|If) "
    r"|https?://|[{}|=]|：[^：“]{1,80}："
)


@lru_cache(maxsize=1024)  # Choosing a quotation compares the same few sentences many times.
def terms_of(text: str) -> frozenset[str]:
    return frozenset(roots(terms(text, language_of(text))))


def is_plain(headline: str) -> bool:
    """Neither a teaser nor an opinion."""
    teases = _TEASING.search(headline) or has(headline, "teasers")
    return not (teases or cues(headline) - {"event"})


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
