"""Phrases, names, numbers and lines as the reader of one page sees them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from babel.numbers import format_compact_decimal, format_decimal

from reporter.language.detection import language_of
from reporter.records import Edition, Line, Link, Names, Role
from reporter.render.page import Passage, Run
from reporter.render.plain import clipped, joined, one_line, spaced
from reporter.render.templates import Templates, locale_of


class Wording:
    def __init__(self, edition: Edition, language: str, templates: Templates) -> None:
        self.edition, self.language, self.templates = edition, language, templates
        self.locale = locale_of(language)
        self.page = [line for line in edition.pages[language] if one_line(line.text)]
        self.by_model = any(line.by == "model" for line in self.page)
        self._evidence = {sentence.id: sentence for sentence in edition.evidence}
        outlets = (link.outlet for story in edition.stories for link in story.links)
        self._brands = {name for outlet in outlets for name in outlet.values()}
        self._brands.update(templates.say("zh", "report.unspaced").split())

    def say(self, key: str, **values: Any) -> str:
        return self.tidy(self.templates.say(self.language, f"report.{key}", **values))

    def tidy(self, text: str, language: str = "") -> str:
        text = one_line(text)
        return spaced(text, self._brands) if (language or self.language) == "zh" else text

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
        if self.language == "zh" and number >= 10_000:
            return format_compact_decimal(number, locale=self.locale, fraction_digits=1)
        grouped = self.language != "zh"
        return format_decimal(round(number, 1), locale=self.locale, group_separator=grouped)

    def lines(self, role: Role, about: str | None = None) -> list[Line]:
        return [line for line in self.page if line.role == role and about in (None, line.about)]

    def cited(self, lines: Iterable[Line]) -> list[Link]:
        numbers = (number for line in lines for number in line.cites)
        return [self._evidence[number].link for number in numbers if number in self._evidence]

    def foreign(self, found: str) -> str:
        """A text's language if the reader must be warned of it, else nothing."""
        # Languages are told apart by script: on a French page, "en" may well be French.
        certain = found not in ("", "und")
        return found if certain and found != self.language else ""

    def language_name(self, code: str) -> str:
        return self.say(f"languages.{code if code in ('en', 'zh') else 'other'}")

    def passage(self, lines: Iterable[Line], *, after: Passage | None = None) -> Passage:
        """A language is marked where it starts, and not again if `after` ended in it."""
        runs = []
        marked = after.runs[-1].language if after else ""
        for (language, quoted), alike in groupby(lines, self._voice):
            text = joined(self.tidy(line.text, language) for line in alike)
            marks = [quoted] if quoted else []
            if language not in ("", marked):
                marks.append(self.say("in_language", language=self.language_name(language)))
            mark = self.say("mark", mark=self.listed(marks)) if marks else ""
            runs.append(Run(text=f"“{text}”" if quoted else text, language=language, mark=mark))
            marked = language
        return Passage(runs=tuple(runs))

    def _voice(self, line: Line) -> tuple[str, str]:
        """Its language if that is foreign, and whose words it is if they might pass for ours."""
        language = "" if line.by == "model" else self.foreign(language_of(line.text))
        if line.by != "source" or not self.by_model:
            return language, ""
        if line.role == "project" or not (links := self.cited([line])):
            return language, self.say("own_words")
        return language, self.say("words_of", outlet=self.name(links[0].origin or links[0].outlet))
