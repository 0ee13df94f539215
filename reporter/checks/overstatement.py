"""Claims that say more than their source, or the opposite, as far as words alone can show."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from reporter.checks.polarity import Passage, as_written, reversals
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.numerals import HAN_NUMERALS
from reporter.language.sentences import sentences
from reporter.language.words import words
from reporter.resources import CONFIG, read_yaml

# Honest paraphrase changes a word here and there. An addition brings a whole clause of new ones.
_NEW_IN_A_ROW = 5
_NEW_IN_A_SENTENCE = 9
_ROOT = 5
_MOST_IN_ANOTHER_LANGUAGE = 0.15


def wrong_wording(claim: str, source: str, glossary: Glossary) -> Iterator[str]:
    passages = [Passage(text, words(text)) for text in sentences(source)]
    roots = {word[:_ROOT] for passage in passages for word in passage.words} | _framing()
    language = language_of(claim)
    foreign = sum(len(each.words) for each in passages if language_of(each.text) != language)
    if foreign > _MOST_IN_ANOTHER_LANGUAGE * sum(len(each.words) for each in passages):
        return  # Any word may be a translation.
    for sentence in sentences(claim):
        said = [word for word in words(glossary.without_known(sentence)) if _is_content(word)]
        if new := _addition(said, roots):
            listed = ", ".join(as_written(stem, sentence) for stem in new)
            yield f"The source says nothing of “{listed}”. Keep to its facts."
        yield from reversals(sentence, passages)


def _is_content(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word[0] not in HAN_NUMERALS


def _addition(said: list[str], roots: set[str]) -> list[str]:
    runs = [list(run) for old, run in groupby(said, lambda word: word[:_ROOT] in roots) if not old]
    new = [word for run in runs for word in run]
    longest = max(runs, key=len, default=[])
    if len(longest) >= _NEW_IN_A_ROW:
        return longest
    return new if len(new) >= _NEW_IN_A_SENTENCE else []


@cache
def _framing() -> set[str]:
    listed = " ".join(read_yaml(CONFIG / "words" / "framing.yaml").values())
    return {word[:_ROOT] for word in words(listed)}
