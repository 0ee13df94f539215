"""Finding what was printed or collected, in any language and under any spelling of a name."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from itertools import groupby, pairwise
from typing import Literal

import regex

from reporter.errors import UsageError
from reporter.language.characters import UNSPACED
from reporter.language.detection import language_of, report_language
from reporter.language.names import Glossary
from reporter.language.words import is_chinese, simplified, stem, stop_words
from reporter.records import LEADS, Edition, Item, Kind, Line, Link, Record, slug
from reporter.settings import Settings
from reporter.store import editions, items
from reporter.store import search as full_text
from reporter.store.database import Database
from reporter.store.search import Phrase, Query
from reporter.store.sources import digest

LONGEST_QUERY = 200
_EDITIONS_AT_ONCE, _ITEMS_AT_ONCE = 50, 500
_LONGEST_TEXT = 20_000
_EARLIEST, _LATEST = date(1900, 1, 1), date(9000, 1, 1)
_MARKS = {False: "", True: "§", None: "¿"}
"""By `Link.private`, what stands before each term of a text that a public page may withhold."""

# In a script without spaces each character is a term, and a run of them is found as a phrase.
_TERM = regex.compile(rf"[{UNSPACED}]|(?:(?![{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}]){{1,100}}")
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_POSSESSIVE = regex.compile(r"['’]s\b")


class Hit(Record):
    briefing: str = ""
    date: date
    kind: Literal[Kind, "item"]
    story: str = ""
    """The id of a story, watchlist event or project. Empty for the rest of a page, or an item."""
    headlines: dict[str, str]
    """By language, the edition's first language first."""
    urls: list[str]
    source_ids: frozenset[str] = frozenset()
    """Of the sources whose words were indexed as public."""

    @property
    def headline(self) -> str:
        return next(iter(self.headlines.values()))

    @property
    def slug(self) -> str:
        return slug(self.date, "weekly" if self.kind == "weekly" else "daily")

    def listed(self) -> dict[str, object]:
        """As `reporter search --json` prints it."""
        shown = self.model_dump(mode="json", include={"briefing", "date", "kind", "urls"})
        return shown | {"headline": self.headline}


class Search:
    """In these briefings. Each search first adds to the index whatever it lacks."""

    def __init__(self, db: Database, settings: Settings, names: Sequence[str]) -> None:
        self._db, self._glossary = db, Glossary.load()
        self._briefings = {name: settings.briefings[name] for name in names}
        self._languages = {"en", *(c for one in self._briefings.values() for c in one.languages)}
        self._sources = {
            digest(source.key): (name, source)
            for name in reversed(names)
            for source in settings.briefings[name].news_sources
        }

    def query(self, text: str, *, ranked: bool = False) -> Query:
        if len(text) > LONGEST_QUERY:
            raise UsageError(f"A query may have at most {LONGEST_QUERY} characters.")
        if ranked:
            common = stop_words(language_of(text, "en"))
            text = " ".join(word for word in text.split() if word not in common)
        return Query(list(_alternatives(text, self._languages, self._glossary)), ranked)

    def everything(self, query: Query, limit: int, since: date | None = None) -> list[Hit]:
        """Newest first, and no item that a hit already links to."""
        printed = self.printed(query, limit, since)
        linked = {url for hit in printed for url in hit.urls}
        collected = self.collected(query, limit + len(linked), since)
        hits = [*printed, *(hit for hit in collected if hit.urls[0] not in linked)]
        return sorted(hits, key=lambda hit: hit.date, reverse=True)[:limit]

    def printed(
        self,
        query: Query,
        limit: int,
        since: date | None = None,
        until: date | None = None,
        closed: Collection[bool | None] = (),
        hidden: Collection[str] = (),
    ) -> list[Hit]:
        """Nothing is found by words of a `closed` value of `Link.private`, or a `hidden` source."""
        if not query.words:
            return []
        marks = [mark for private, mark in _MARKS.items() if private not in closed]
        words = [
            {tuple(mark + term for term in phrase) for phrase in word for mark in marks}
            for word in query.words
        ]
        self._index_editions()
        with self._db.read() as connection:
            found = full_text.find(
                connection,
                query._replace(words=words),
                self._briefings,
                days=(since or _EARLIEST, until or _LATEST),
                now=datetime.now(UTC),
                limit=2 * limit,
            )
        hits = [Hit.model_validate_json(text).but(briefing=name) for name, text in found]
        hits = [hit for hit in hits if hit.source_ids.isdisjoint(hidden)]
        # The rest of a page mostly retells its stories, so it is listed only where none is.
        told = {(hit.briefing, hit.slug) for hit in hits if hit.story}
        return [hit for hit in hits if hit.story or (hit.briefing, hit.slug) not in told][:limit]

    def collected(
        self, query: Query, limit: int, since: date | None = None, until: datetime | None = None
    ) -> list[Hit]:
        """Stored items, by their headline, their text, or the article that was read."""
        if not query.words:
            return []
        self._index_items()
        zone = next(iter(self._briefings.values())).zone
        start = datetime.combine(max(since or _EARLIEST, _EARLIEST), time.min, zone)
        times = (start, until or datetime.combine(_LATEST, time.min, UTC))
        with self._db.read() as connection:
            rows = full_text.find_items(
                connection, query, self._sources, times=times, limit=2 * limit
            )
        hits: dict[tuple[str, str], Hit] = {}
        for row in rows:
            name, _ = self._sources[row.source_key]
            day = row.time.astimezone(self._briefings[name].zone).date()
            hit = Hit(
                briefing=name, date=day, kind="item", headlines={"und": row.title}, urls=[row.url]
            )
            hits.setdefault((row.url, row.title), hit)  # Several feeds may list it.
        return list(hits.values())[:limit]

    def stored_at(self, url: str) -> list[tuple[Item, str]]:
        """The items with that link, the fullest first, each with its article if that was read."""
        with self._db.read() as connection:
            found = items.at_link(connection, url, self._sources)
        return [(items.credited(item, self._sources[key][1]), text) for key, item, text in found]

    def _index_editions(self) -> None:
        # In short transactions, since the first search of a long archive indexes all of it.
        while self._is_behind(full_text.unindexed):
            with self._db.lock("search"), self._db.write() as connection:
                for edition_id, revision in full_text.unindexed(connection, _EDITIONS_AT_ONCE):
                    entries = list(_entries(editions.read(connection, edition_id, revision)))
                    full_text.index(connection, edition_id, revision, entries)

    def _index_items(self) -> None:
        while self._is_behind(full_text.unindexed_items):
            with self._db.lock("search"), self._db.write() as connection:
                terms = {}
                for row in full_text.unindexed_items(connection, _ITEMS_AT_ONCE):
                    language = report_language(row.title, row.summary, "en")
                    text = f"{row.title}\n{row.summary}"[:_LONGEST_TEXT]
                    terms[row.source_key, row.key] = _terms(f"{text}\n{row.article}", language)
                full_text.index_items(connection, terms)
                if len(terms) < _ITEMS_AT_ONCE:
                    full_text.drop_stale(connection)

    def _is_behind(self, unindexed: Callable[..., Sequence[object]]) -> bool:
        with self._db.read() as connection:
            return bool(unindexed(connection, 1))


def _entries(edition: Edition) -> Iterator[tuple[list[str], str]]:
    """The terms and hit of each story, watchlist event and project, and of the rest of the page."""
    sources = {sentence.id: sentence.link for sentence in edition.evidence}
    left = [(code, line) for code, page in edition.pages.items() for line in page]

    def privacy(line: Line) -> bool | None:
        cited = {sources[n].private for n in line.cites if n in sources and line.is_quoted}
        return True if True in cited else None if None in cited else False

    def entry(
        id: str, headlines: dict[str, str], urls: Iterable[str], links: Iterable[Link], name: str
    ) -> tuple[list[str], str]:
        own = [(code, line) for code, line in left if line.about == id or not id]
        left[:] = (pair for pair in left if id and pair[1].about != id)
        texts = [(line.text, code, privacy(line)) for code, line in own]
        texts += [(link.title, link.language, link.private) for link in links]
        texts += [(text, code, False) for code, text in (("en", name), *headlines.items())]
        terms = [
            _MARKS[private] + term
            for text, language, private in dict.fromkeys(texts)
            for term in _terms(text, language)
        ]
        hit = Hit(date=edition.date, kind=edition.kind, story=id, headlines=headlines, urls=[*urls])
        cited = (sources[n] for _, line in own for n in line.cites if n in sources)
        ids = {link.source_id for link in (*links, *cited) if link.private is False}
        return terms, hit.but(source_ids=frozenset(ids)).model_dump_json()

    def titled(about: str, *roles: str) -> dict[str, str]:
        return {code: one.text for code, one in left if one.about == about and one.role in roles}

    for story in edition.stories:
        if headlines := titled(story.id, *LEADS):
            urls = [link.url for link in story.links]
            yield entry(story.id, headlines, urls, story.links, "")
    for event in edition.watched:
        headlines = {code: edition.watched_line(event, code) for code in edition.pages}
        yield entry(event.id, headlines, [one.url for one in event.links], event.links, event.name)
    for project in edition.every_project:
        said = titled(project.repo, "project")
        headlines = {c: f"{project.repo}: {said.get(c, '')}".rstrip(": ") for c in edition.pages}
        yield entry(project.repo, headlines, [project.url], (), "")
    if left:
        cited = (sources[n].url for _, line in left for n in line.cites if n in sources)
        yield entry("", edition.titles | titled("", "subject"), dict.fromkeys(cited), (), "")


def _terms(text: str, language: str) -> list[str]:
    """The words in order, so that phrases are found, and then their stems."""
    words = _words(text)
    terms = list(map(_unaccented, words))
    stems = {_unaccented(stem(word, language)) for word in set(words) if word[1:]}
    return [*terms, *sorted(stems - {*terms, ""})]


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
            end = start + 1
            while joined(end) and not name_end(end):
                end += 1
            for chinese, run in groupby(range(start, end), key=lambda n: is_chinese(terms[n])):
                first, *rest = run
                # What was typed without a space, such as GPT-5, is found only in one piece.
                piece = terms[first : first + 1 + len(rest)]
                if chinese and rest:
                    # But Chinese has no spaces to type: each character needs only one neighbour.
                    pairs: list[Phrase] = list(pairwise(piece))
                    yield from ({*pairs[max(n - 1, 0) : n + 1]} for n in range(len(piece)))
                else:
                    stems = (_unaccented(stem(spaced[first][1], code)) for code in languages)
                    yield {piece, *((one,) for one in stems if one and not rest)}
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
