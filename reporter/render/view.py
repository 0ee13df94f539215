"""From an edition to the page that every format shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from babel.lists import format_list
from babel.numbers import format_compact_decimal, format_decimal

from reporter.language.characters import clipped, one_line
from reporter.language.detection import language_of
from reporter.language.rules import rules
from reporter.language.words import PAGE_WORDS, reading_words
from reporter.records import (
    OPINION,
    Correction,
    Edition,
    Entry,
    Line,
    Link,
    Names,
    Project,
    Role,
    Telling,
    Theme,
    Watched,
)
from reporter.render.page import (
    Anchor,
    LinkGroup,
    NoticeView,
    Page,
    PageFrame,
    Passage,
    Point,
    ProjectView,
    Quote,
    StoryView,
    TextRun,
    WatchedName,
)
from reporter.render.plain import Addresses, joined, source_name, spaced, story_address, web_address
from reporter.render.templates import Templates, locale_of

MOST_LINKS = 5
_MOST_BESIDE_A_LINE = 3
_MOST_THEMES = 3
# A day, and time for an edition to be late.
_FRESH = timedelta(hours=27)
# The colon of a time or an address has no space after it.
_LEAD_IN = re.compile(r"([^:：]{1,80}(?::(?= )|：)) ?(.+)")
_LONGEST_HEADLINE = 200
_WORDS_A_MINUTE = PAGE_WORDS / 3
_MINUTES_FOR_HEADINGS = 0.2
_STEPS = ("pick_news", "pick_projects", "analyse", "write", "review")
_MOST_NAMED = 25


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

    def day(self, day: date, form: str = "day_format") -> str:
        return self.templates.day(self.language, day, form)

    def name(self, names: Names) -> str:
        return one_line(names.get(self.language) or names["en"], 60)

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
            runs.append(TextRun(text=text, language=language, mark=mark))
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


# The page and its stories


def view(
    edition: Edition,
    language: str,
    templates: Templates,
    *,
    most_links: int = MOST_LINKS,
    address: Addresses | None = None,
) -> Page:
    words = Wording(edition, language, templates, address)
    few = min(most_links, _MOST_BESIDE_A_LINE)
    full = dict.fromkeys(line.about for line in words.lines("headline"))
    short = dict.fromkeys(line.about for line in words.lines("brief") if line.about not in full)
    stories = [_story(words, about, "headline", most_links) for about in full]
    briefs = [_story(words, about, "brief", few) for about in short]
    attached = {story.project.repo for story in stories + briefs if story.project}
    projects = (_project(words, project) for project in edition.projects)
    trends = [_point(words, line, linked=True) for line in words.lines("trend")]
    return Page(
        **dict(frame(words)),
        heading=words.say("weekly.heading" if edition.kind == "weekly" else "top_stories"),
        stories=tuple(stories),
        briefs=tuple(briefs),
        watched=tuple(_watchlist(words, few)),
        projects=tuple(project for project in projects if project.repo not in attached),
        trends=tuple(trends or (_theme(words, one, few) for one in edition.themes[:_MOST_THEMES])),
        upcoming=tuple(_point(words, line, linked=True) for line in words.lines("upcoming")),
        actions=tuple(_point(words, line, linked=False) for line in words.lines("action")),
    )


def _story(words: Wording, about: str, role: Role, most_links: int) -> StoryView:
    entries = (entry for entry in words.edition.stories if entry.id == about)
    entry = next(entries, Entry(id=about, links=()))
    heading, body = words.lines(role, about), words.lines("body", about)
    cited = words.cited(line for line in words.page if line.about == about)
    marked = words.passage(heading).runs[-1].language
    sources = _link_groups(words, cited, entry.links, most_links, marked=marked)
    # One name after the text covers the headline too, and a lone link needs no name beside it.
    mixed = len({*map(words.quoted_outlet, heading + words.lines("step", about) + body)} - {""}) > 1
    several = sum(len(group.links) for group in sources) > 1
    # Nor does a headline that stands right before its own outlet's link.
    own = {link.url for link in words.cited(heading)}
    apart = several and not body and sources[0].links[0].url not in own
    headline = words.passage(heading, credited=mixed or apart)
    story = StoryView(
        id=about,
        headline=_with_age(words, headline, about),
        update=words.say("update") if entry.update else "",
        note=words.passage(words.lines("note", about)),
        project=_project(words, entry.project) if entry.project else None,
        sources=sources + _earlier_links(words, entry),
    )
    if role == "brief":
        return story
    told = _steps(words, about, credited=mixed or several)
    return story.but(
        steps=told,
        standing=_dated(words, "standing", body),
        body=words.passage(body, after=Passage() if told else headline, credited=mixed or several),
        why=words.passage(words.lines("why", about)),
    )


def _with_age(words: Wording, headline: Passage, about: str) -> Passage:
    """A story whose newest source is from before the last day says when that was."""
    edition = words.edition
    times = [one.published or edition.cutoff for one in edition.evidence if one.about == about]
    if edition.kind == "weekly" or not times or edition.cutoff - max(times) <= _FRESH:
        return headline
    day = max(times).astimezone(ZoneInfo(edition.timezone)).date()
    *runs, last = headline.runs
    date = words.say("mark", mark=words.day(day))
    return Passage(runs=(*runs, last.but(mark=joined((last.mark, date)))))


def _project(words: Wording, project: Project) -> ProjectView:
    figures = []
    if project.stars is not None:
        figures.append(words.say("stars", count=project.stars, stars=words.number(project.stars)))
    if (gain := project.stars_gained or 0) > 0 and (days := project.gain_days):
        period = {1: "day", 7: "week"}.get(days, "days")
        figures.append(words.say(f"gain.{period}", gain=words.number(gain), count=days))
    release = None
    if project.release and (url := web_address(project.release.url)):
        release = Anchor(name=words.say("release", tag=clipped(project.release.tag, 60)), url=url)
    return ProjectView(
        repo=one_line(project.repo),
        url=web_address(project.url),
        figures=words.listed(figures),
        release=release,
        description=words.passage(words.lines("project", project.repo)),
    )


def _point(words: Wording, line: Line, *, linked: bool) -> Point:
    parts = _LEAD_IN.fullmatch(one_line(line.text))
    return Point(
        lead=words.tidy(parts[1]) if parts else "",
        text=words.passage([line.but(text=parts[2]) if parts else line]),
        sources=_link_groups(words, words.cited([line]), (), 0) if linked else (),
    )


def _theme(words: Wording, theme: Theme, most_links: int) -> Point:
    key = "theme.count" if round(theme.usual, 1) else "theme.new"
    text = words.say(key, count=theme.count, usual=words.number(theme.usual))
    return Point(
        lead=words.say("theme.name", name=words.name(theme.name)),
        text=Passage(runs=(TextRun(text=text),)),
        # Each link is another story, so an outlet may stand here twice.
        sources=_link_groups(words, theme.links[: max(2, most_links)], (), 0),
    )


# Which of a story's links a reader sees, in what order and under what names


def _link_groups(
    words: Wording, cited: Sequence[Link], others: Sequence[Link], most: int, *, marked: str = ""
) -> tuple[LinkGroup, ...]:
    """Every cited link, then one for each further outlet while there are fewer than `most`.

    `marked` is a language of which the text beside the links has already warned the reader.
    """
    chosen = usable(cited)
    for link in sorted(usable(others), key=lambda link: bool(words.language_of_link(link))):
        if len(chosen) >= most:
            break
        if all(link.url != had.url and link.outlet != had.outlet for had in chosen):
            chosen.append(link)

    groups: dict[str, list[Anchor]] = {"": []}
    seen: Counter[str] = Counter()
    for link in chosen:
        name = words.outlet(link)
        seen[name] += 1
        anchor = Anchor(name=name if seen[name] == 1 else f"{name} ({seen[name]})", url=link.url)
        groups.setdefault(words.language_of_link(link), []).append(anchor)
    filled = {language: tuple(anchors) for language, anchors in groups.items() if anchors}
    return tuple(
        LinkGroup(label="" if list(filled) == [marked] else _label(words, language), links=anchors)
        for language, anchors in filled.items()
    )


def usable(links: Iterable[Link]) -> list[Link]:
    """Those that are http(s), each address once."""
    found: dict[str, Link] = {}
    for link in links:
        if url := web_address(link.url):
            found.setdefault(url, link.but(url=url))
    return list(found.values())


def _label(words: Wording, language: str) -> str:
    return words.say("links_in", language=words.language_name(language)) if language else ""


# What points to earlier editions


def _earlier_links(words: Wording, entry: Entry) -> tuple[LinkGroup, ...]:
    """One for each date. Where an edition has no address, its story's source stands in."""
    anchors: list[Anchor] = []
    for day, telling in {one.date: one for one in reversed(entry.earlier)}.items():
        page = words.address(day)
        if url := story_address(page, telling.story) if page else web_address(telling.url):
            anchors.insert(0, Anchor(name=words.day(day), url=url))
    label = words.say("weekly.told" if words.edition.kind == "weekly" else "earlier")
    return (LinkGroup(label=label, links=tuple(anchors)),) if anchors else ()


def _steps(words: Wording, about: str, *, credited: bool) -> tuple[Point, ...]:
    return tuple(
        Point(lead=_dated(words, "step", [line]), text=words.passage([line], credited=credited))
        for line in words.lines("step", about)
    )


def _dated(words: Wording, phrase: str, lines: Iterable[Line]) -> str:
    """The phrase with the date by which all that these lines cite was told, if they cite any."""
    cites = {number for line in lines for number in line.cites}
    told: list[Telling] = [s.told for s in words.edition.evidence if s.id in cites and s.told]
    if not told:
        return ""
    day = words.day(max(one.date for one in told), "weekly.step_format")
    return words.say(f"weekly.{phrase}", day=day)


# The watchlist: by name, an outlet's own headline for each event


def _watchlist(words: Wording, most_links: int) -> Iterator[WatchedName]:
    for _, group in groupby(words.edition.watched, lambda event: event.name):
        # The name's lines go first to what this page's readers can read.
        events = sorted(
            group, key=lambda one: one.link_for(words.language).language != words.language
        )
        room = sum(event.fits for event in events)
        events[:room] = sorted(events[:room], key=lambda one: one.told or words.edition.date)
        lines = [_watched_line(words, event, most_links) for event in events]
        yield WatchedName(
            name=words.name(events[0].spellings),
            lines=tuple(lines[:room]),
            more=tuple(lines[room:]),
        )


def _watched_line(words: Wording, event: Watched, most_links: int) -> Point:
    link, written = event.link_for(words.language), words.lines("watched", event.id)
    if written:
        sources = _link_groups(words, words.cited(written), event.links, most_links)
        return Point(text=words.passage(written), sources=sources)
    language = words.language_of_link(link)
    run = TextRun(
        text=clipped(words.tidy(link.title, language), _LONGEST_HEADLINE), language=language
    )
    if event.told:
        run = run.but(mark=words.say("mark", mark=words.day(event.told)))
    sources = _link_groups(words, [link], event.links, most_links, marked=language)
    return Point(text=Passage(runs=(run,)), sources=sources)


# Above the news: subject, date line and notices


def frame(words: Wording) -> PageFrame:
    edition = words.edition
    title = words.tidy(edition.titles.get(words.language) or edition.briefing)
    day = words.day(edition.date, "date_format")
    if edition.kind == "weekly":
        title, day = words.say("weekly.title", title=title), _week(words)
    preheader = joined(words.tidy(line.text) for line in words.lines("preheader"))
    return PageFrame(
        language=words.language,
        title=title,
        subject=_subject(words, f"{title} · {day}"),
        preheader=clipped(preheader, 200),
        dateline=(day, _cutoff(words), words.say("minutes", count=_minutes(words))),
        notices=tuple(_notices(words)),
        summary=words.passage(words.lines("summary")),
        footer=joined(_how_it_was_made(words)),
        missing=_missing(words),
    )


def _week(words: Wording) -> str:
    last = words.edition.date
    first = min([last - timedelta(days=6), *words.edition.reviewed])
    return words.say("weekly.span", first=words.day(first), last=words.day(last))


def _subject(words: Wording, otherwise: str) -> str:
    subject = joined(words.tidy(line.text) for line in words.lines("subject"))
    if subject and words.edition.kind == "weekly":
        subject = words.say("weekly.subject", subject=subject)
    # A mail program would decode "=?...?=" into whatever it spells, line breaks included.
    subject = clipped(subject or otherwise, 150).replace("=?", "= ?")
    if any(words.language in one.notes for one in words.edition.corrections):
        subject = words.say("correction_subject", subject=subject)
    return words.say("sample_subject", subject=subject) if words.edition.sample else subject


def _cutoff(words: Wording) -> str:
    edition = words.edition
    cutoff = edition.cutoff.astimezone(ZoneInfo(edition.timezone))
    time = f"{cutoff:%H:%M}"
    if cutoff.date() != edition.date:
        time = f"{words.day(cutoff.date())} {time}"
    zone = words.templates.zone(words.language, edition.timezone, cutoff)
    return words.say("cutoff", time=time, zone=zone)


def _minutes(words: Wording) -> int:
    prose = " ".join(line.text for line in words.page if line.role not in ("subject", "preheader"))
    unwritten = (one for one in words.edition.watched if not words.lines("watched", one.id))
    listed = (event.link_for(words.language) for event in unwritten if event.fits)
    prose = " ".join([prose, *(link.title for link in listed)])
    return max(1, round(reading_words(prose) / _WORDS_A_MINUTE + _MINUTES_FOR_HEADINGS))


def _notices(words: Wording) -> Iterator[NoticeView]:
    edition = words.edition
    if edition.sample:
        sample = Line(role="note", text=words.say("sample_notice"))
        yield NoticeView(label=words.say("sample"), text=words.passage([sample]))
    yield from filter(None, (_correction(words, one) for one in edition.corrections))
    if notes := words.lines("note", ""):
        yield NoticeView(label=words.say("note"), text=words.passage(notes))


def _correction(words: Wording, correction: Correction) -> NoticeView | None:
    if note := correction.notes.get(words.language):
        label, line = "correction", Line(role="note", text=note, by="editor")
    elif words.language in correction.changed:
        label, line = "changed", Line(role="note", text=words.say("changed_notice"))
    else:
        return None
    text = words.passage([line])
    if correction.at:
        at = correction.at.astimezone(ZoneInfo(words.edition.timezone))
        when = f"{words.day(at.date())} {at:%H:%M}"
        text = text.but(runs=(*text.runs, TextRun(text="", mark=words.say("mark", mark=when))))
    return NoticeView(label=words.say(label), text=text)


def corrections_by_story(
    revisions: Sequence[Edition], language: str, templates: Templates
) -> dict[str, list[NoticeView]]:
    """The last revision's notices, each under the stories that changed with it.

    A notice that came with no change may be about any story.
    """
    words = Wording(revisions[-1], language, templates)

    def said(corrections: int) -> set[tuple[str, str]]:
        """By the last revision that had no more corrections than that."""
        then = [one for one in revisions if len(one.corrections) <= corrections]
        return {(x.about, x.text) for one in then[-1:] for x in one.pages.get(language, ())}

    found: dict[str, list[NoticeView]] = {line.about: [] for line in words.page}
    for number, correction in enumerate(words.edition.corrections):
        changed = {about for about, _ in said(number) ^ said(number + 1)} or set(found)
        if notice := _correction(words, correction):
            for about in changed.intersection(found):
                found[about].append(notice)
    return found


# Below the news: how the page was made


def _missing(words: Wording) -> tuple[str, ...]:
    faults = words.edition.failed_sources
    names = list(dict.fromkeys(source_name(fault.name or fault.source) for fault in faults))
    more = len(names) - _MOST_NAMED
    return (*names[:_MOST_NAMED], *([words.say("footer.more", count=more)] if more > 0 else []))


def _how_it_was_made(words: Wording) -> Iterator[str]:
    edition = words.edition
    yield words.say("footer.model" if words.by_model else "footer.extraction")
    if edition.kind == "weekly":
        yield words.say("weekly.footer")
    elif edition.articles_read:
        yield words.say("footer.articles", count=edition.articles_read)
    else:
        yield words.say("footer.no_articles")
    if stood_in := [
        words.say(f"footer.steps.{step}") for step in _STEPS if step in edition.stand_ins
    ]:
        yield words.say("footer.stand_ins", steps=format_list(stood_in, locale=words.locale))
    if any(line.by == "editor" for line in words.page):
        yield words.say("footer.edited")
    if parts := [words.say(f"footer.parts.{role}") for role in OPINION if words.lines(role)]:
        yield words.say("footer.opinion", parts=format_list(parts, locale=words.locale))


# The source sentences that each story rests on


def quotes(edition: Edition, language: str, templates: Templates) -> dict[str, list[Quote]]:
    """By story. Only what the page cites, so nothing that the gate or an editor cut."""
    words = Wording(edition, language, templates)

    def quote(link: Link, sentences: list[str]) -> Quote:
        return Quote(
            outlet=words.outlet(link),
            url=web_address(link.url),
            language=words.language_of_link(link),
            sentences=tuple(dict.fromkeys(map(one_line, sentences))),
        )

    found = {}
    for story in edition.stories:
        cited = {number for line in words.page if line.about == story.id for number in line.cites}
        links, said = {}, defaultdict(list)
        for sentence in edition.evidence:
            if sentence.id in cited and sentence.text and sentence.kind != "printed":
                links[sentence.link.url] = sentence.link
                said[sentence.link.url].append(sentence.text)
        found[story.id] = [quote(link, said[url]) for url, link in links.items()]
    return found
