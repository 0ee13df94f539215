"""Phrases, names, numbers and lines as the reader of one page sees them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from babel.numbers import format_compact_decimal, format_decimal

from reporter.language.detection import language_of
from reporter.language.rules import rules
from reporter.records import Edition, Line, Link, Names, Role
from reporter.render.addresses import Addresses
from reporter.render.page import Passage, Run
from reporter.render.plain import clipped, joined, one_line, spaced
from reporter.render.templates import Templates, locale_of


class Wording:
    def __init__(
        self,
        edition: Edition,
        language: str,
        templates: Templates,
        address: Addresses | None = None,
    ) -> None:
        self.edition, self.language, self.templates = edition, language, templates
        self.address: Addresses = address or (lambda _: None)
        self.locale = locale_of(language)
        self.page = [line for line in edition.pages[language] if one_line(line.text)]
        self.by_model = any(line.by == "model" for line in self.page)
        self._edited = {x.about for x in self.page if x.by == "editor" and x.role != "note"}
        self._evidence = {sentence.id: sentence for sentence in edition.evidence}
        outlets = (link.outlet for story in edition.stories for link in story.links)
        self._brands = {name for outlet in outlets for name in outlet.values()}
        self._brands.update(templates.say("zh", "report.unspaced").split())

    def say(self, key: str, **values: Any) -> str:
        return self.tidy(self.templates.say(self.language, f"report.{key}", **values))

    def tidy(self, text: str, language: str = "") -> str:
        text = one_line(text)
        wants_spaces = rules(language or self.language).get("spaces_around_latin")
        return spaced(text, self._brands) if wants_spaces else text

    def name(self, names: Names) -> str:
        return clipped(one_line(names.get(self.language) or names["en"]), 60)

    def outlet(self, link: Link) -> str:
        outlet = self.name(link.outlet)
        if link.origin and self.name(link.origin) != outlet:
            return self.say("via", origin=self.name(link.origin), outlet=outlet)
        return outlet

    def listed(self, parts: Iterable[str]) -> str:
        return self.templates.say(self.language, "report.comma").join(parts)

    def number(self, number: float) -> str:
        myriads = rules(self.language).get("counts_in_myriads")
        if myriads and number >= 10_000:
            return format_compact_decimal(number, locale=self.locale, fraction_digits=1)
        return format_decimal(round(number, 1), locale=self.locale, group_separator=not myriads)

    def lines(self, role: Role, about: str | None = None) -> list[Line]:
        return [line for line in self.page if line.role == role and about in (None, line.about)]

    def cited(self, lines: Iterable[Line]) -> list[Link]:
        numbers = (number for line in lines for number in line.cites)
        return [self._evidence[number].link for number in numbers if number in self._evidence]

    def foreign(self, found: str) -> str:
        """A text's language if the reader must be warned of it, else nothing."""
        return "" if found in ("und", self.language) else found

    def language_of_link(self, link: Link) -> str:
        # Editions stored by earlier releases have "en" for all Latin text, and "und" for the rest.
        vague = link.language in ("en", "und")
        if vague and language_of(link.title, self.language) == self.language:
            return ""
        return self.foreign(link.language)

    def language_name(self, code: str) -> str:
        """In the language of the phrase that it will stand in."""
        named_in = (
            self.language if self.templates.has(self.language, "report.in_language") else "en"
        )
        if self.templates.has(named_in, f"report.languages.{code}"):
            return self.templates.say(named_in, f"report.languages.{code}")
        return locale_of(named_in).languages.get(code) or self.say("languages.other")

    def quoted_outlet(self, line: Line) -> str:
        """The outlet whose own words the line is, if any."""
        links = self.cited([line]) if line.by == "source" else []
        return self.name(links[0].origin or links[0].outlet) if links else ""

    def passage(
        self, lines: Iterable[Line], *, after: Passage | None = None, credited: bool = False
    ) -> Passage:
        """A language is marked where it starts, and not again if `after` ended in it.

        A source's words are `credited` to it by name, and always so among a model's or an editor's.
        """
        runs = []
        marked = after.runs[-1].language if after else ""
        for (language, credit), group in groupby(lines, lambda line: self._voice(line, credited)):
            alike = list(group)
            text = joined(self.tidy(line.text, language) for line in alike)
            if credit and self._among_ours(alike[0]):
                text = self.templates.say(self.language, "report.quoted", text=text)
            marks = [credit] if credit else []
            if language not in ("", marked):
                marks.append(self.say("in_language", language=self.language_name(language)))
            mark = self.say("mark", mark=self.listed(marks)) if marks else ""
            runs.append(Run(text=text, language=language, mark=mark))
            marked = language
        return Passage(runs=tuple(runs))

    def _among_ours(self, line: Line) -> bool:
        return self.by_model or line.about in self._edited

    def _voice(self, line: Line, credited: bool) -> tuple[str, str]:
        """Its language if that is foreign, and whose words it is if that must be said."""
        if line.by == "model":
            return "", ""
        links = self.cited([line]) if line.by == "source" else []
        expected = self.language_of_link(links[0]) if links else ""
        language = self.foreign(language_of(line.text, expected or self.language))
        # A note of a few words, most of them names, can look like any language.
        if line.role == "note" and language not in self.edition.pages:
            language = ""
        if line.by != "source" or not (credited or self._among_ours(line)):
            return language, ""
        if line.role == "project" or not (outlet := self.quoted_outlet(line)):
            return language, self.say("own_words")
        return language, self.say("words_of", outlet=outlet)
