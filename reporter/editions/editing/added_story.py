"""A story that an editor swaps in from the shortlist, or adds by its link. No I/O is done here."""

from collections.abc import Iterable

from reporter.editions.editing.changes import settled
from reporter.editions.editing.citations import OF_A_STORY
from reporter.errors import EditError
from reporter.records import Edition, Line, Story
from reporter.sources.urls import tidy


def source_of(
    edition: Edition, wanted: str, replacing: str | None, known: Iterable[Story]
) -> Story | str:
    """The story of that id or link, or else the link."""
    url = tidy(wanted) or ""
    found = (s for s in known if wanted == s.id or url in {item.url for item in s.items})
    story = next(found, None)
    if not (story or url):
        message = f"{wanted[:80]} is neither a story on the shortlist nor a link such as https://…"
        raise EditError("no_such_story", message)
    _require_room(edition, _links(story) if story else {url}, replacing)
    return story or url


def is_told(edition: Edition, story: Story) -> bool:
    """Whether it is on the page, alone or merged into another."""
    own = _links(story)
    return any(e.id == story.id or own & {link.url for link in e.links} for e in edition.stories)


def with_story(before: Edition, story: Story, told: Edition, replacing: str | None) -> Edition:
    """With the story as `told` has it, in that one's place or else after the last."""
    _require_room(before, _links(story), replacing)
    offset = max((sentence.id for sentence in before.evidence), default=0)

    def renumbered(line: Line) -> Line:
        return line.but(cites=tuple(number + offset for number in line.cites))

    gone, pages = {replacing, story.id}, {}
    for language, page in before.pages.items():
        stories = [n for n, line in enumerate(page) if line.role in OF_A_STORY]
        end = stories[-1] + 1 if stories else len(page)
        place = next((n for n in stories if page[n].about == replacing), end)
        notes = [x for x in page if (x.role, x.about) == ("note", story.id)]
        new = [*map(renumbered, told.pages.get(language, ())), *notes]
        rest = [line for line in page if line.about not in gone]
        place -= sum(line.about in gone for line in page[:place])
        pages[language] = [*rest[:place], *new, *rest[place:]]
    after = before.but(
        stories=(*(entry for entry in before.stories if entry.id not in gone), *told.stories),
        evidence=(*before.evidence, *(one.but(id=one.id + offset) for one in told.evidence)),
        verdicts=(*before.verdicts, *(v.but(line=renumbered(v.line)) for v in told.verdicts)),
        articles_read=before.articles_read + told.articles_read,
    )
    return settled(before, after, pages)


def _links(story: Story) -> set[str]:
    return {item.url for item in story.items if not item.shares_link}


def _require_room(edition: Edition, urls: set[str], replacing: str | None) -> None:
    """A story may replace itself, to be written afresh."""
    others = [entry for entry in edition.stories if entry.id != replacing]
    if replacing is not None and len(others) == len(edition.stories):
        raise EditError("no_such_story", f"{replacing[:80]} is not a story on the page.")
    if any(link.url in urls for entry in others for link in entry.links):
        raise EditError("on_the_page", "That story is on the page already.")
