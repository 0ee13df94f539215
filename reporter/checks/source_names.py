"""The names in a source, and the ways in which a writer may fairly respell them."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache

import regex

from reporter.checks.texts import Text, joined
from reporter.checks.unlisted_names import spelled_by_sound, unlisted_names
from reporter.language.capitals import HAN, plain
from reporter.language.dictionary import english_names, english_words
from reporter.language.names import Glossary
from reporter.language.places import places
from reporter.language.respelling import is_respelled, looks_like_pinyin, pinyin, sounds_alike
from reporter.language.vocabulary import UNSPACED
from reporter.language.words import words

_WORD = regex.compile(rf"[^\W\d_{UNSPACED}][^\W_{UNSPACED}]*")
# These leave a name in Latin letters as it is.
_UNINFLECTED = {"en", "zh", "ja", "ko"}
_OPENING = regex.compile(r"\p{Han}{2}|\p{Lu}\w+")
_SHORTENED = re.compile(r"\b([A-Z][a-z]{1,5})\.")


def listed_names(text: Text, glossary: Glossary) -> tuple[dict[str, set[str]], str]:
    """The glossary's entries and the places, each as written with its keys; and the other text."""
    letters, found = list(text.text), {}
    spans = [*glossary.mentions(text.text), *places(*text)]
    # The longer of two that overlap counts: 都柏林 is Dublin, and 柏林 is Berlin.
    for key, start, end in sorted(spans, key=lambda span: span[1] - span[2]):
        if "_" not in letters[start:end]:
            letters[start:end] = "_" * (end - start)
            found[text.text[start:end]] = {key, *_as_a_place(key, glossary)}
    return found, "".join(letters)


@lru_cache(maxsize=2000)
def _as_a_place(name: str, glossary: Glossary) -> set[str]:
    aliases = glossary.aliases(name) if glossary.kind(name) == "places" else []
    return {
        place.meaning
        for alias in aliases
        for place in places(alias, "zh" if HAN.search(alias) else "en")
        if place.end - place.start == len(alias)
    }


class SourceNames:
    def __init__(self, source: tuple[Text, ...], context: tuple[Text, ...], glossary: Glossary):
        self._source, self._pieces, self._glossary = source, (*source, *context), glossary
        self.languages = {piece.language for piece in source}
        read = [listed_names(piece, glossary) for piece in self._pieces]
        self._rest = [
            Text(rest, piece.language) for piece, (_, rest) in zip(self._pieces, read, strict=True)
        ]
        self._keys = {key for listed, _ in read for keys in listed.values() for key in keys}
        self.countries = {key for key in self._keys if len(key) == 2 and not glossary.kind(key)}
        spelled = [alias for key in self._keys for alias in glossary.aliases(key)]
        # 美国国防部 names the United States, so "Pentagon" does too.
        known = {name for name in self._keys if glossary.kind(name) not in ("places", None)}
        self._unlisted = "\n".join(
            [
                *(piece.text for piece in self._rest),
                *(glossary.spellings(name)["zh"] for name in known),
            ]
        )
        self.text = "\n".join([joined(self._pieces), *spelled])
        written = _WORD.findall(self.text)
        self._words = set(written)
        self._letters = plain(self.text)
        self._stems = set(words(" ".join(self._words)))
        self._acronyms = {word for word in written if word.isupper() and len(word) > 2}
        self._initials = "".join(word[0] for word in written if word[0].isupper())
        self._shortened = set(_SHORTENED.findall(self.text))
        self._by_opening = defaultdict(set)
        for word in map(plain, self._words):
            self._by_opening[word[:4]].add(word)

    @cached_property
    def subjects(self) -> set[str]:
        """The names in the text, and the headline's first word if the text repeats it as a name."""
        headline, _, text = joined(self._source).partition("\n")
        told = {name.split()[0] for piece in self._source for name in unlisted_names(piece)}
        first = _OPENING.match(headline)
        repeated = first and first[0] in text and words(first[0], self._source[0].language)
        return told | {first[0]} if first and repeated else told

    def has_listed(self, keys: set[str]) -> bool:
        glossary, inflects = self._glossary, not self.languages <= _UNINFLECTED
        aliases = [alias for key in keys if glossary.kind(key) for alias in glossary.aliases(key)]
        aliases += [key.split()[-1] for key in keys if glossary.kind(key) == "people"]
        return bool(keys & self._keys) or any(
            _is_in(alias, self._unlisted)
            or (inflects and len(alias) > 4 and alias.isascii() and self._has_respelled(alias))
            for alias in aliases
        )

    def has(self, name: str, language: str) -> bool:
        """Whether the source has this name, which a text in that language gives."""
        if not _WORD.match(name):
            return name in self._unlisted or self._has_original(name, language)
        # Spaces come and go: "Al Jazeera" is aljazeera.com.
        if " " in name and plain(name) in self._letters:
            return True
        inflects = not {language, *self.languages} <= _UNINFLECTED
        return all(
            self._has_word(word)
            or (word.istitle() and self._has_by_sound(word))
            or ("zh" in self.languages and language == "en" and self._has_translated(word))
            or (word.istitle() and inflects and self._has_respelled(word))
            for word in name.split()
        )

    def abbreviates(self, title: str) -> bool:
        """Whether the source has the initials of this title, or of all but its first word."""
        initials = "".join(word[0] for word in title.split())
        forms = (initials.upper(), "".join(filter(str.isupper, initials)))
        return any(form[cut:] in self._acronyms for form in forms for cut in (0, 1))

    def _has_original(self, name: str, language: str) -> bool:
        """Of a name that is translated, or spelled by its sound as some ordinary words are too."""
        if self.languages == {language}:
            return False
        known = english_names(name) if language == "zh" else []
        if any(self.has(word, "en") for one in known for word in one.split() if word[0].isupper()):
            return True
        # Only an English source is sure to spell a name as the dictionary does.
        exactly = bool(known) and self.languages <= {"en", "zh"}
        return any(
            sounds_alike(name, word, exactly=exactly or (word.islower() and language == "zh"))
            for word in self._words
            if word[0].isupper() or len(word) > 5
        )

    def _has_respelled(self, name: str) -> bool:
        return all(
            any(is_respelled(part, word) for word in self._words if word[0].isupper())
            for part in name.split()
        )

    def _has_word(self, word: str) -> bool:
        key = plain(word)
        alike = self._by_opening.get(key[:4], set())
        if key in alike or (word.isupper() and word in self._initials):
            return True
        if word.isupper() and len(word) > 2 and re.search(_spelled_out(word), self.text):
            return True
        if not word.isalpha() or not (word.istitle() or word.isupper()):
            return key.removesuffix("s") in self._letters  # However it is spaced or hyphenated.
        if word.istitle() and set(words(word)) <= self._stems:
            return True
        # "Dept." and "Department".
        if any(
            re.match(".*".join(short), word) and word[:3] == short[:3] for short in self._shortened
        ):
            return True
        # Kenyan and Kenya.
        return any(
            len(key) > 3
            and other.startswith(key[: max(4, len(key) - 2, len(other) - 3)])
            and len(other) <= len(key) + 3
            for other in alike
        )

    def _has_translated(self, word: str) -> bool:
        return bool(stems := set(words(word))) and stems <= self._translation

    @cached_property
    def _translation(self) -> set[str]:
        chinese = "\n".join(piece.text for piece in self._source if piece.language == "zh")
        return set(words(" ".join(english_words(chinese))))

    def _has_by_sound(self, word: str) -> bool:
        if f" {pinyin(word)} " in self._pinyin:
            return True
        if self._pinyin.strip() and looks_like_pinyin(word):
            return False
        return any(sounds_alike(word, name) for name in self._by_sound)

    @cached_property
    def _by_sound(self) -> set[str]:
        return {name for piece in self._rest for name in spelled_by_sound(piece)}

    @cached_property
    def _pinyin(self) -> str:
        """Every run of up to four syllables."""
        syllables = [pinyin(sign) for sign in HAN.findall(joined(self._pieces))]
        runs = ("".join(syllables[n : n + k]) for n in range(len(syllables)) for k in (1, 2, 3, 4))
        return f" {' '.join(runs)} "


source_names = lru_cache(maxsize=32)(SourceNames)
"""A story's lines all ask about the same items."""


def _spelled_out(acronym: str) -> str:
    """ARR is "annual recurring revenue"."""
    return r"(?i)\b" + "[ -]".join(f"{letter}[a-z]{{3,20}}" for letter in acronym.lower())


def _is_in(alias: str, text: str) -> bool:
    if HAN.search(alias):
        return alias in text
    flags = re.NOFLAG if alias.isupper() and len(alias) <= 4 else re.IGNORECASE
    # A long word may be cut short: "Justice Dept."
    parts = (
        rf"(?:{re.escape(word)}|{re.escape(word[:3])}[a-z]?\.)"
        if len(word) > 7 and " " in alias
        else re.escape(word)
        for word in alias.split()
    )
    spelling = "(?:['’]s)?[ -]?".join(parts)
    return bool(re.search(f"(?<![A-Za-z]){spelling}s?(?![A-Za-z])", text, flags))
