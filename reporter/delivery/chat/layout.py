"""An edition as blocks of chat text. A post is split only between blocks."""

from collections.abc import Callable, Iterator, Sequence

from reporter.delivery.chat.markup import Span
from reporter.render.page import (
    LinkGroup,
    Page,
    Passage,
    Point,
    ProjectView,
    StoryView,
    WatchedName,
)
from reporter.render.plain import gap

Line = list[Span]
Block = list[Line]
Say = Callable[..., str]


def blocks(page: Page, say: Say) -> Iterator[Block]:
    """`say` gives a phrase of the `report` translations."""
    for notice in page.notices:
        yield [_labelled(notice.label, notice.text)]
    if page.summary:
        yield [[Span(page.summary.text)]]
    for number, story in enumerate(page.stories, 1):
        yield _story(number, story, say)
    sections = {
        "in_brief": [_brief(story, say) for story in page.briefs],
        "watchlist": [block for name in page.watched for block in _watched(name, say)],
        "projects": [[[Span("• "), *_project(project, say)]] for project in page.projects],
        "trends": [_point(point) for point in page.trends],
        "upcoming": [_point(point) for point in page.upcoming],
        "actions": [_point(point) for point in page.actions],
    }
    for name, entries in sections.items():
        if entries:  # A heading stays with its first entry.
            yield [[Span(say(name), bold=True)], *entries[0]]
            yield from entries[1:]
    missing = [[Span(f"{say('footer.missing')} {say('comma').join(page.missing)}")]]
    yield [[Span(page.footer)], *(missing if page.missing else [])]


def _story(number: int, story: StoryView, say: Say) -> Block:
    lines = [
        [Span(f"{number}. {_headline(story, say)}", bold=True)],
        *([Span("• "), *_labelled(step.lead, step.text)] for step in story.steps),
        _labelled(story.standing, story.body) if story.body else [],
        [Span(say("why") + gap(say("why")) + story.why.text)] if story.why else [],
        _links(story.sources),
        *_asides(story, say),
    ]
    return list(filter(None, lines))


def _brief(story: StoryView, say: Say) -> Block:
    return [[Span(f"• {_headline(story, say)} "), *_links(story.sources)], *_asides(story, say)]


def _watched(name: WatchedName, say: Say) -> list[Block]:
    first, *rest = [_point(line) for line in name.lines] or [[]]
    parts = [[[Span(name.name, bold=True)], *first], *rest]
    if name.more:
        parts[-1].append([Span(say("watch_more", count=len(name.more)))])
    return parts


def _headline(story: StoryView, say: Say) -> str:
    return (say("update_lead") if story.update else "") + story.headline.text


def _asides(story: StoryView, say: Say) -> Iterator[Line]:
    if story.note:
        yield _labelled(say("note"), story.note)
    if story.project:
        yield [Span(say("on_github") + gap(say("on_github"))), *_project(story.project, say)]


def _project(project: ProjectView, say: Say) -> Line:
    line = [Span(project.repo, project.url)]
    if project.figures:
        line.append(Span(f" · {project.figures}"))
    if project.release:
        line += [Span(" · "), Span(project.release.name, project.release.url)]
    if project.description:
        line.append(Span(say("stop") + project.description.text))
    return line


def _point(point: Point) -> Block:
    return [[Span("• "), *_labelled(point.lead, point.text), Span(" "), *_links(point.sources)]]


def _labelled(label: str, text: Passage) -> Line:
    return [Span(label, bold=True), Span(f" {text}")] if label else [Span(text.text)]


def _links(groups: Sequence[LinkGroup]) -> Line:
    line: Line = []
    for group in groups:
        for index, link in enumerate(group.links):
            label = group.label + gap(group.label) if group.label and not index else ""
            line += [Span((" · " if line else "") + label), Span(link.name, link.url)]
    return line
