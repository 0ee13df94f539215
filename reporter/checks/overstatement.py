"""Claims that say more than their source, or the opposite, as far as words alone can show."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from reporter.checks.polarity import Passage, as_written, reversals
from reporter.checks.texts import Text, joined
from reporter.language.capitals import HAN
from reporter.language.names import Glossary
from reporter.language.numerals import HAN_NUMERALS
from reporter.language.sentences import sentences
from reporter.language.words import words
from reporter.records import Finding, doubt
from reporter.resources import CONFIG, read_yaml

# Honest paraphrase changes a word here and there. An addition brings a whole clause of new ones.
_NEW_IN_A_ROW = 5
_NEW_IN_A_SENTENCE = 9
_ROOT = 5
_MOST_IN_ANOTHER_LANGUAGE = 0.15


def wrong_wording(claim: Text, source: tuple[Text, ...], glossary: Glossary) -> Iterator[Finding]:
    """Only within one language, and one whose words of framing are listed."""
    foreign = sum(len(piece.text) for piece in source if piece.language != claim.language)
    if claim.language not in _framing() or foreign > _MOST_IN_ANOTHER_LANGUAGE * len(
        joined(source)
    ):
        return
    passages = [Passage(text, words(text)) for text in sentences(joined(source), claim.language)]
    roots = {word[:_ROOT] for each in passages for word in each.words} | _framing()[claim.language]
    # Chinese makes its words, and their synonyms, from the same few characters.
    characters = set(HAN.findall(joined(source)))
    for sentence in sentences(*claim):
        said = [word for word in words(glossary.without_known(sentence)) if _is_content(word)]
        if new := _addition(said, roots | {word for word in said if characters >= set(word)}):
            listed = ", ".join(as_written(stem, sentence) for stem in new)
            yield doubt("wording", f"The source seems to say nothing of “{listed}”.")
        yield from (doubt("wording", problem) for problem in reversals(sentence, passages))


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
def _framing() -> dict[str, set[str]]:
    listed = read_yaml(CONFIG / "words" / "framing.yaml")
    return {language: {word[:_ROOT] for word in words(row)} for language, row in listed.items()}
