"""Names that cross between the languages without the glossary's help."""

import re
from collections.abc import Iterator
from functools import cache

from reporter.language.capitals import HAN, WORD, is_common, plain
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.sentences import sentences
from reporter.resources import CONFIG, read_yaml

_PINYIN = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|i?ao|u?ai|[eu]i|[io]u|[iu][ae]|uo|[aeiou])|an){1,3}"
)
_PLAIN = re.compile(r"[A-Z]{2,4}s?|[A-Z][a-z]{2,}(?:ion|ment|ity|ities|ics|ical|ial|nce|ing)s?")
_NO_SUBJECT = re.compile("^(?:传|曝|消息称|机构|报告|研究|分析师|外媒)")
_SURNAME = re.compile(r"(?<=[\u4e00-\u9fff][·•])[\u4e00-\u9fff]{2}")


def may_be_translated(names: list[str], source: str, glossary: Glossary) -> set[str]:
    """Those of a claim's English names that could stand for one that the source has in Chinese."""
    parts = sentences(source)
    chinese = sum(language_of(part) == "zh" for part in parts)
    if not chinese:
        return set()
    fair = {name for name in names if _is_pinyin(name) or all(map(_is_plain, name.split()))}
    # A firm's English name cannot be told from its Chinese one. Allow that of the story's subject.
    headline = _NO_SUBJECT.sub("_", glossary.without_known(parts[0]))
    if chinese * 2 > len(parts) and HAN.match(headline):
        fair.add(names[0])
    return {name for name in fair if not any(sign.isdigit() for sign in name)}


def _is_pinyin(name: str) -> bool:
    return any(_PINYIN.fullmatch(word) for word in name.lower().split())


def _is_plain(word: str) -> bool:
    """An everyday word, or initials such as English uses for a long Chinese term."""
    return is_common(word, "translated") or bool(_PLAIN.fullmatch(word))


def wrong_transliterations(claim: str, source: str) -> Iterator[str]:
    """A foreign surname in Chinese must be the source's, or open like one of its names."""
    names = {plain(word) for word in WORD.findall(source) if word[0].isupper()}
    for surname in _SURNAME.findall(claim):
        first, second = (_sounds().get(character, "") for character in surname)
        opening = re.compile(f"(?:{first})[aeiouyhwcnmrl]{{0,4}}(?:{second})")
        if surname not in source and not any(map(opening.match, names)):
            yield f"The name “·{surname}…” is not in the source. Spell it as the source does."


@cache
def _sounds() -> dict[str, str]:
    table = read_yaml(CONFIG / "words" / "sounds.yaml")
    return {character: letters for letters, row in table.items() for character in row}
