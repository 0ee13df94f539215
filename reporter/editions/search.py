"""Finding published stories, in any of their languages and under any spelling of a name."""

import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from functools import cache

import regex

from reporter.errors import UsageError
from reporter.language.names import Glossary
from reporter.language.words import simplified, stem
from reporter.records import Edition, Record
from reporter.settings import Settings
from reporter.store import editions
from reporter.store import search as full_text
from reporter.store.database import Database
from reporter.store.search import Phrase

LONGEST_QUERY = 200
_EDITIONS_AT_ONCE = 50

# In a script without spaces each character is a term, and a run of them is found as a phrase.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_TERM = regex.compile(rf"{_UNSPACED}|(?:(?!{_UNSPACED})[\p{{L}}\p{{M}}\p{{N}}]){{1,100}}")
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_POSSESSIVE = regex.compile(r"['’]s\b")


class Hit(Record):
    briefing: str
    date: date
    story: str
    """Its id in that edition."""
    headlines: dict[str, str]
    """By language, the edition's first language first."""
    urls: list[str]

    @property
    def headline(self) -> str:
        return next(iter(self.headlines.values()))

    def listed(self) -> dict[str, object]:
        """As `reporter search --json` prints it."""
        shown = self.model_dump(mode="json", include={"briefing", "date", "urls"})
        return shown | {"headline": self.headline}


def search(
    db: Database,
    settings: Settings,
    query: str,
    briefings: Sequence[str],
    since: date | None,
    limit: int,
) -> list[Hit]:
    """Stories that have every word of the query, newest first."""
    if len(query) > LONGEST_QUERY:
        raise UsageError(f"A query may have at most {LONGEST_QUERY} characters.")
    languages = {code for name in briefings for code in settings.briefings[name].languages}
    wanted = list(_alternatives(query, {"en", *languages}, Glossary.load(settings.overrides)))
    if not wanted:
        return []
    update_index(db)
    with db.read() as connection:
        found = full_text.find(
            connection,
            wanted,
            briefings,
            since=since or date.min,
            now=datetime.now(UTC),
            limit=limit,
        )
    return [Hit.model_validate_json(story) for story in found]


def update_index(db: Database) -> None:
    """Done before a search, so that no way of publishing or correcting can leave it behind."""
    with db.read() as connection:
        behind = bool(full_text.unindexed(connection, 1))
    while behind:
        # In short transactions, since the first search of a long archive indexes all of it.
        with db.lock("search"), db.write() as connection:
            batch = full_text.unindexed(connection, _EDITIONS_AT_ONCE)
            for edition_id, revision in batch:
                stories = list(_stories(editions.read(connection, edition_id, revision)))
                full_text.index(connection, edition_id, revision, stories)
        behind = len(batch) == _EDITIONS_AT_ONCE


def _stories(edition: Edition) -> Iterator[tuple[list[str], str]]:
    for entry in edition.stories:
        lines = [
            (language, line)
            for language, page in edition.pages.items()
            for line in page
            if line.about == entry.id
        ]
        headlines = {code: line.text for code, line in lines if line.role in ("headline", "brief")}
        if not headlines:
            continue
        texts = [(code, line.text) for code, line in lines]
        texts += [(link.language, link.title) for link in entry.links]
        split = [(language, _words(text)) for language, text in dict.fromkeys(texts)]
        terms = [_unaccented(word) for _, words in split for word in words]
        stems = {_unaccented(stem(word, language)) for language, words in split for word in words}
        hit = Hit(
            briefing=edition.briefing,
            date=edition.date,
            story=entry.id,
            headlines=headlines,
            urls=[link.url for link in entry.links],
        )
        yield [*terms, *sorted(stems - {*terms, ""})], hit.model_dump_json()


def _alternatives(query: str, languages: set[str], glossary: Glossary) -> Iterator[set[Phrase]]:
    """For each name or word of the query, the phrases that count as it."""
    names = _spellings(glossary)
    spaced = [(number, word) for number, part in enumerate(query.split()) for word in _words(part)]
    terms = tuple(_unaccented(word) for _, word in spaced)

    def joined(place: int) -> bool:
        """Whether that term was typed with no space before it."""
        return 0 < place < len(terms) and spaced[place][0] == spaced[place - 1][0]

    def in_a_word(place: int) -> bool:
        return joined(place) and all(term.isascii() for term in terms[place - 1 : place + 1])

    def name_end(start: int) -> int:
        ends = (end for end in range(len(terms), start, -1) if terms[start:end] in names)
        return next((end for end in ends if not (in_a_word(start) or in_a_word(end))), 0)

    start = 0
    while start < len(terms):
        if end := name_end(start):
            yield names[terms[start:end]]
        else:
            # What was typed without a space, such as 芯片 or GPT-5, is found only in one piece.
            end = start + 1
            while joined(end) and not name_end(end):
                end += 1
            stems = (_unaccented(stem(spaced[start][1], language)) for language in languages)
            yield {terms[start:end], *((one,) for one in stems if one and end == start + 1)}
        start = end


@cache
def _spellings(glossary: Glossary) -> dict[Phrase, set[Phrase]]:
    """Every spelling of a name, under each of them."""
    found: dict[Phrase, set[Phrase]] = {}
    for entry in glossary.entries():
        phrases = {tuple(map(_unaccented, _words(spelling))) for spelling in entry} - {()}
        for phrase in phrases:
            found.setdefault(phrase, set()).update(phrases)
    return found


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text.encode(errors="ignore").decode()).casefold()
    words: list[str] = _TERM.findall(simplified(_POSSESSIVE.sub("", plain.replace("\0", " "))))
    return words


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare).replace("ł", "l").replace("ø", "o")
