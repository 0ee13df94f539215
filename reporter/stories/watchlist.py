"""The day's events about the names that a briefing watches, whatever they are worth as news."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from reporter.language.detection import report_language
from reporter.language.injection import is_injection
from reporter.language.names import Glossary, Mention, plain
from reporter.language.words import simplified, words
from reporter.records import Item, Names, Story, Told
from reporter.settings.briefing import Briefing
from reporter.stories.features import Features, Phrase, features
from reporter.stories.memory import Memory
from reporter.stories.outlets import is_aggregator, is_social, publisher
from reporter.stories.ranking import Muting

_TEXT = 1500
# In bytes, which say about as much in any script: the start of a text, where its subject stands.
_OPENING = 200
_MOSTLY = 3
# Higher than for a story, since a miss here is worse than a line that retells.
_SURELY_TOLD = 0.6
_LATIN_ACCENT = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")


class Watchlist:
    def __init__(self, names: Sequence[str], glossary: Glossary) -> None:
        self._glossary = glossary
        entries = {plain(alias): row[0] for row in glossary.entries() for alias in row}
        self._entries = {name: entries.get(plain(simplified(name))) for name in names}
        # A name that is also a word, as Arm is, must count even where it opens a headline.
        extra = {
            _folded(spelling).rstrip("?"): name
            for name, entry in self._entries.items()
            for spelling in (glossary.aliases(entry) if entry else [name])
            if not entry or (spelling.isascii() and not glossary.known(spelling))
        }
        self._watched = {spelling: name for spelling, name in extra.items() if spelling.strip()}
        self._glossaries = [glossary]
        if self._watched:
            self._glossaries.append(Glossary({"companies": dict.fromkeys(self._watched)}))
        self._phrases = {name: Phrase(name, words, glossary) for name in names}
        listed = {entry: name for name, entry in reversed(self._entries.items()) if entry}
        # Google Cloud is Google's, but the Apple Daily is not Apple's.
        self._watched |= {
            row[0]: listed[entry]
            for row in glossary.entries()
            for entry in listed
            if glossary.kind(row[0]) in ("companies", "products")
            and any(f" {entry} " in f" {alias} " for alias in row)
        } | listed

    def spellings(self, name: str) -> Names:
        return self._glossary.spellings(self._entries.get(name) or name)

    def in_headline(self, item: Item) -> list[str]:
        """In the order in which it has them."""
        named = [
            self._watched[m.name] for m in self._mentions(item.title) if m.name in self._watched
        ]
        language = report_language(item.title, item.summary)
        if not named and language not in ("en", "zh"):  # Others inflect their names.
            capitalised = " ".join(word for word in item.title.split() if not word.islower())
            stems = words(capitalised, language)
            return [name for name, own in self._phrases.items() if own.is_in("", stems, language)]
        return named

    def in_text(self, item: Item) -> list[str]:
        """The name that an item is mainly about: its own site's, or the one its text dwells on."""
        site = plain(publisher(item).partition(".")[0])
        own = [name for name, entry in self._entries.items() if plain(entry or name) == site]
        if own and item.kind == "article" and not (is_social(item.url) or is_aggregator(item.url)):
            return own
        text = _folded(item.summary[:_TEXT])
        mentions = [m for m in self._mentions(text) if self._is_an_actor(m.name)]
        counts = Counter(self._watched.get(m.name, m.name) for m in mentions)
        first = next((m for m in mentions if m.name in self._watched), None)
        if first is None or counts[name := self._watched[first.name]] < max(counts.values()):
            return []
        before = len(text[: first.start].encode())
        return [name] if counts[name] >= _MOSTLY - (before < _OPENING) - (before < 20) else []

    def _is_an_actor(self, name: str) -> bool:
        return name in self._watched or self._glossary.kind(name) in ("companies", "institutions")

    def _mentions(self, text: str) -> list[Mention]:
        text = _folded(text)
        found = {mention for own in self._glossaries for mention in own.mentions(text)}
        return sorted(found, key=lambda mention: (mention.start, mention.name))


def watched_events(
    stories: Sequence[Story], briefing: Briefing, told: Sequence[Told], glossary: Glossary
) -> Iterator[Story]:
    """Each story that concerns a watched name and is new, with only the reports that do."""
    if not briefing.watch:
        return
    watchlist, muting = Watchlist(briefing.watch, glossary), Muting(briefing, glossary)
    texts: list[Features] = []
    events: list[tuple[Story, range]] = []
    for story in sorted(stories, key=lambda story: -story.score):
        reports = [(item, watchlist.in_headline(item)) for item in story.items]
        reports = [report for report in reports if report[1]] + [
            (item, watchlist.in_text(item)) for item, names in reports if not names
        ]
        reports = [
            (item, names) for item, names in reports if names and not is_injection(item.title)
        ]
        own = [features(item, glossary) for item, _ in reports]
        if (
            story.older
            or story.feedback <= -1
            or all(map(_is_a_tick, own))
            or muting.objection(own)
        ):
            continue
        members = range(len(texts), len(texts) + len(own))
        events.append((story.but(watched=reports[0][1][0]), members))
        texts += own
    memory = Memory(texts, told, glossary)
    for story, members in events:
        past = memory.recall(members)
        if past.fresh and (past.news or past.likeness < _SURELY_TOLD):
            yield story.but(items=tuple(texts[index].item for index in past.fresh))


def _is_a_tick(text: Features) -> bool:
    return "tick" in text.cues and "event" not in text.cues


def _folded(text: str) -> str:
    """Nestlé is Nestle, and 台積電 is 台积电."""
    bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return simplified(unicodedata.normalize("NFC", bare))
