"""Whether the companies, people, products and places that a claim names are in its source."""

import re
from collections import defaultdict
from collections.abc import Iterator

from reporter.checks.foreign_names import may_be_translated, wrong_transliterations
from reporter.checks.unlisted_names import chinese_names, latin_names
from reporter.language.capitals import HAN, WORD, is_common, plain
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.words import words

_TITLE = re.compile(r"\b[A-Z][a-z]{1,20}(?: (?:(?:of|and|for|the) ){0,2}[A-Z][a-z]{1,20}){1,7}")
_VERSION = re.compile(
    r"\b([a-z]?[A-Z][A-Za-z]{2,20})[ -]?[Vv]?(\d{1,2}(?:\.\d{1,3})*+)"
    r"(?![\w%]|,\d|-[a-z]| ?[年月日万亿个名款家])",
    re.ASCII,
)


def wrong_known_names(claim: str, source: str, glossary: Glossary) -> Iterator[str]:
    """Entries of the glossary, which are known in both languages."""
    given = glossary.known(source)
    # 美国国防部 names the United States, so "Pentagon" does too.
    spelled = "\n".join([source, *(glossary.spellings(name)["zh"] for name in given)])
    if HAN.search(source):
        given.add("China")  # The Chinese press leaves it unsaid.
    for name, written in {name: claim[a:b] for name, a, b in glossary.mentions(claim)}.items():
        aliases = glossary.aliases(name)
        if glossary.kind(name) == "people":
            aliases = [*aliases, name.split()[-1]]
        if name not in given and not any(_is_in(alias, spelled) for alias in aliases):
            yield f"The name “{written}” is not in the source."


def wrong_other_names(claim: str, source: str, context: str, glossary: Glossary) -> Iterator[str]:
    """Names that the glossary lacks. Most can be checked only within one language."""
    aliases = [alias for name in glossary.known(source) for alias in glossary.aliases(name)]
    backing = "\n".join([source, context, *aliases])
    given = _Vocabulary(backing)
    rest = glossary.without_known(claim)
    rest = _TITLE.sub(lambda title: "_" if given.abbreviates(title[0]) else title[0], rest)
    names = list(dict.fromkeys(latin_names(rest)))
    missing = [name for name in names if not given.has(name)]
    if language_of(claim) != "zh":
        translated = may_be_translated(names, source, glossary) if missing else set()
        missing = [name for name in missing if name not in translated]
    elif any(language_of(line) == "zh" for line in source.splitlines()):
        missing += [name for name in chinese_names(rest) if name[-2:] not in backing]
    yield from (f"The name “{name}” is not in the source." for name in missing)
    yield from wrong_transliterations(rest, backing)


def wrong_versions(claim: str, source: str) -> Iterator[str]:
    """The 4 of "Lumen 4" may be elsewhere in a source that only knows Lumen 3."""
    given: defaultdict[str, set[str]] = defaultdict(set)
    for name, number in _VERSION.findall(source):
        given[name.lower()] |= {number, number.removesuffix(".0")}
    for version in _VERSION.finditer(claim):
        name, number = version.groups()
        numbers = given[name.lower()]
        if numbers and number not in numbers and not is_common(name):
            yield f"The version “{version[0]}” is not in the source."


def _is_in(alias: str, text: str) -> bool:
    if HAN.search(alias):
        return alias in text
    flags = re.NOFLAG if alias.isupper() and len(alias) <= 4 else re.IGNORECASE
    spelling = re.escape(alias).replace(r"\ ", "(?:['’]s)?[ -]?")
    return bool(re.search(f"(?<![A-Za-z]){spelling}s?(?![A-Za-z])", text, flags))


class _Vocabulary:
    """The words of a source, and the ways in which a writer may fairly respell them."""

    def __init__(self, text: str) -> None:
        written = WORD.findall(text)
        self._letters = plain(text)
        self._stems = set(words(" ".join(written)))
        self._acronyms = {word for word in written if word.isupper() and len(word) > 2}
        self._initials = "".join(word[0] for word in written if word[0].isupper())
        self._by_opening = defaultdict(set)
        for word in map(plain, written):
            self._by_opening[word[:4]].add(word)

    def has(self, name: str) -> bool:
        return all(self._has_word(word) for word in name.split())

    def abbreviates(self, title: str) -> bool:
        """Whether the source has the initials of this title, or of all but its first word."""
        initials = "".join(word[0] for word in title.split())
        forms = (initials.upper(), "".join(filter(str.isupper, initials)))
        return any(form[cut:] in self._acronyms for form in forms for cut in (0, 1))

    def _has_word(self, word: str) -> bool:
        key = plain(word)
        alike = self._by_opening[key[:4]]
        if key in alike or (word.isupper() and word in self._initials):
            return True
        if not word.isalpha() or not (word.istitle() or word.isupper()):
            return key.removesuffix("s") in self._letters  # However it is spaced or hyphenated.
        # Kenyan and Kenya.
        return (word.istitle() and set(words(word)) <= self._stems) or any(
            len(key) > 3
            and other.startswith(key[: max(4, len(key) - 2, len(other) - 3)])
            and len(other) <= len(key) + 3
            for other in alike
        )
