"""From an edition to the page that every format shows."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

from reporter.records import Edition, Entry, Line, Project, Role, Theme
from reporter.render.addresses import Addresses
from reporter.render.page import Anchor, Page, Passage, Point, ProjectView, Run, StoryView
from reporter.render.page_top import frame, written_date
from reporter.render.plain import clipped, joined, one_line, web_address
from reporter.render.story_links import MOST_LINKS, link_groups
from reporter.render.storylines import dated, earlier_links, steps
from reporter.render.templates import Templates
from reporter.render.watchlist import watchlist
from reporter.render.wording import Wording

__all__ = ["Page", "view"]

_MOST_BESIDE_A_LINE = 3
_MOST_THEMES = 3
# A day, and time for an edition to be late.
_FRESH = timedelta(hours=27)
# The colon of a time or an address has no space after it.
_LEAD_IN = re.compile(r"([^:：]{1,80}(?::(?= )|：)) ?(.+)")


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
        watched=tuple(watchlist(words, few)),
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
    sources = link_groups(words, cited, entry.links, most_links, marked=marked)
    # One name after the text covers the headline too, and a lone link needs no name beside it.
    mixed = len({*map(words.quoted_outlet, heading + words.lines("step", about) + body)} - {""}) > 1
    several = sum(len(group.links) for group in sources) > 1
    # Nor does a headline that stands right before its own outlet's link.
    own = {link.url for link in words.cited(heading)}
    apart = several and not body and sources[0].links[0].url not in own
    headline = words.passage(heading, credited=mixed or apart)
    story = StoryView(
        id=about,
        headline=_dated(words, headline, about),
        update=words.say("update") if entry.update else "",
        note=words.passage(words.lines("note", about)),
        project=_project(words, entry.project) if entry.project else None,
        sources=sources + earlier_links(words, entry),
    )
    if role == "brief":
        return story
    told = steps(words, about, credited=mixed or several)
    return story.but(
        steps=told,
        standing=dated(words, "standing", body),
        body=words.passage(body, after=Passage() if told else headline, credited=mixed or several),
        why=words.passage(words.lines("why", about)),
    )


def _dated(words: Wording, headline: Passage, about: str) -> Passage:
    """A story whose newest source is from before the last day says when that was."""
    edition = words.edition
    times = [one.published or edition.cutoff for one in edition.evidence if one.about == about]
    if edition.kind == "weekly" or not times or edition.cutoff - max(times) <= _FRESH:
        return headline
    day = max(times).astimezone(ZoneInfo(edition.timezone)).date()
    *runs, last = headline.runs
    date = words.say("mark", mark=written_date(words, day, "day_format"))
    return Passage(runs=(*runs, last.but(mark=joined(filter(None, (last.mark, date))))))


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
        sources=link_groups(words, words.cited([line]), (), 0) if linked else (),
    )


def _theme(words: Wording, theme: Theme, most_links: int) -> Point:
    key = "theme.count" if round(theme.usual, 1) else "theme.new"
    text = words.say(key, count=theme.count, usual=words.number(theme.usual))
    return Point(
        lead=words.say("theme.name", name=words.name(theme.name)),
        text=Passage(runs=(Run(text=text),)),
        # Each link is another story, so an outlet may stand here twice.
        sources=link_groups(words, theme.links[: max(2, most_links)], (), 0),
    )
