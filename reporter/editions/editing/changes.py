"""An editor's changes to an edition, and all that must follow from them. Nothing here does I/O."""

from collections.abc import Collection, Mapping, Sequence

from reporter.editions.editing.citations import INBOX, LEADS, OF_A_STORY, cited, stale
from reporter.errors import EditError
from reporter.language.detection import language_of
from reporter.records import Edition, Entry, Line, Role, Story, Theme
from reporter.writing.extraction.subject import subject_lines

Pages = Mapping[str, Sequence[Line]]

LONGEST_LINE = 1000


def revised(before: Edition, typed: Pages, unsourced: Collection[str] = ()) -> Edition:
    """The edition with these pages, of whose lines only the role, story and text count.

    What is dropped or moved in one language is so in all. The editor says which stories are
    `unsourced`: those keep only the links of sentences that no editor has written.
    """
    if any(len(line.text) > LONGEST_LINE for page in typed.values() for line in page):
        raise EditError("too_long", f"A sentence may have at most {LONGEST_LINE} characters.")
    pages = {
        language: [
            line.but(cites=()) if line.about in unsourced and line.by == "editor" else line
            for line in cited(page, before, language)
        ]
        for language, page in _in_step(before, typed).items()
    }
    stories = (Entry(id=e.id, links=()) if e.id in unsourced else e for e in before.stories)
    return settled(before, before.but(stories=tuple(stories)), pages)


def settled(before: Edition, after: Edition, pages: Pages) -> Edition:
    """`after` with these pages, less whatever rested on something that they no longer say."""
    on_page = {line.about for page in pages.values() for line in page}
    stories = tuple(entry for entry in after.stories if entry.id in on_page)
    gone = [entry for entry in before.stories if entry.id not in on_page]
    # A project with no description has no line to delete.
    unlisted = {line.about for page in before.pages.values() for line in page} - on_page
    projects = tuple(project for project in after.projects if project.repo not in unlisted)
    watched = tuple(event for event in after.watched if not event.is_among(stories))
    if not (stories or projects or watched):
        message = "No story or project is left. Leave the edition unapproved instead."
        raise EditError("nothing_left", message)
    after = after.but(stories=stories, projects=projects, watched=watched)
    kept, aside = {}, {}
    for language, page in pages.items():
        lost = stale(before, language, page)
        lines = [line for line in page if line not in lost and belongs(line, after)]
        kept[language] = tuple(_with_subject(after, language, lines, {x.role for x in lost}))
        back = {(line.role, line.cites) for line in page if line not in before.pages[language]}
        earlier = [x for x in before.set_aside.get(language, ()) if (x.role, x.cites) not in back]
        aside[language] = (*earlier, *(line for line in lost if line.role not in INBOX))
    return after.but(
        pages=kept,
        themes=_themes(before, gone),
        set_aside={language: lines for language, lines in aside.items() if lines},
        warnings=tuple(w for w in after.warnings if w.line in kept[w.language]),
    )


def order(page: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(line.about for line in page if line.role in LEADS))


def title(edition: Edition, about: str, language: str = "") -> str:
    """A story's headline, in that language if its page has one; or a project's name."""
    lines = (x for page in (edition.pages.get(language, ()), *edition.pages.values()) for x in page)
    return next((line.text for line in lines if line.about == about and line.role in LEADS), about)


def tells(edition: Edition, story: Story) -> bool:
    """Whether it is on the page, alone or merged into another."""
    own = {item.url for item in story.items if not item.shares_link}
    return any(e.id == story.id or own & {link.url for link in e.links} for e in edition.stories)


def belongs(line: Line, edition: Edition) -> bool:
    stories = {entry.id for entry in edition.stories}
    if line.role == "project":
        attached = (entry.project for entry in edition.stories if entry.project)
        return line.about in {project.repo for project in (*edition.projects, *attached)}
    if line.role in OF_A_STORY:
        return line.about in stories
    return not line.about or (line.role == "note" and line.about in stories)


def dropped(edition: Edition, about: str) -> Edition:
    pages = {code: [x for x in page if x.about != about] for code, page in edition.pages.items()}
    projects = tuple(project for project in edition.projects if project.repo != about)
    watched = tuple(event for event in edition.watched if event.id != about)
    if watched != edition.watched and not (edition.stories or edition.projects):
        # The subject was made of the watchlist's headlines.
        pages = {code: [x for x in page if x.by != "source"] for code, page in pages.items()}
    return settled(edition, edition.but(projects=projects, watched=watched), pages)


def moved(edition: Edition, about: str, step: int, language: str) -> Edition:
    """Past its neighbour on that language's page: a full story's, or a brief's."""
    language = language if language in edition.pages else next(iter(edition.pages))
    page = edition.pages[language]
    role = next((line.role for line in page if line.about == about and line.role in LEADS), None)
    section, wanted = order([line for line in page if line.role == role]), order(page)
    if role and 0 <= (place := section.index(about) + step) < len(section):
        here, there = wanted.index(about), wanted.index(section[place])
        wanted[here], wanted[there] = wanted[there], wanted[here]
    return revised(edition, {**edition.pages, language: _sorted(page, wanted)})


def reworded(
    edition: Edition,
    typed: Pages,
    replaced: set[tuple[str, Role, str]],
    unsourced: Collection[str] = (),
) -> Edition:
    """The typed lines take the place of those with these languages, roles and stories."""
    if not all(belongs(line, edition) for lines in typed.values() for line in lines):
        raise EditError("stale", "That story or project is not on the page.")
    pages = {}
    for language, page in edition.pages.items():
        old = [(language, line.role, line.about) in replaced for line in page]
        rest = [line for line, goes in zip(page, old, strict=True) if not goes]
        place = old.index(True) if any(old) else len(page)
        pages[language] = [*rest[:place], *typed.get(language, ()), *rest[place:]]
        if lost := set(order(page)) - set(order(pages[language])):
            raise _headless(language, min(lost))
    return revised(edition, pages, unsourced)


def with_story(before: Edition, told: Edition, replacing: str | None) -> Edition:
    """With the one story of `told`, in that one's place or else after the last."""
    offset = max((sentence.id for sentence in before.evidence), default=0)

    def renumbered(line: Line) -> Line:
        return line.but(cites=tuple(number + offset for number in line.cites))

    pages = {}
    for language, page in before.pages.items():
        new = list(map(renumbered, told.pages.get(language, ())))
        stories = [n for n, line in enumerate(page) if line.role in OF_A_STORY]
        end = stories[-1] + 1 if stories else len(page)
        place = next((n for n in stories if page[n].about == replacing), end)
        lines = (*page[:place], *new, *page[place:])
        pages[language] = [line for line in lines if line.about != replacing]
    after = before.but(
        stories=(*before.stories, *told.stories),
        evidence=(*before.evidence, *(one.but(id=one.id + offset) for one in told.evidence)),
        verdicts=(*before.verdicts, *(v.but(line=renumbered(v.line)) for v in told.verdicts)),
        articles_read=before.articles_read + told.articles_read,
    )
    return settled(before, after, pages)


def _in_step(before: Edition, typed: Pages) -> Pages:
    gone = {
        about
        for language, page in before.pages.items()
        for about in {line.about for line in page} - {line.about for line in typed[language]}
    } - {""}
    orders = {language: order(page) for language, page in typed.items()}
    reordered = [
        language
        for language, page in before.pages.items()
        if orders[language] != [about for about in order(page) if about in orders[language]]
    ]
    pages = {}
    for language, page in typed.items():
        kept = [line for line in page if line.about not in gone]
        if orphans := {line.about for line in kept if line.role in OF_A_STORY} - {*order(kept)}:
            raise _headless(language, min(orphans))
        follows = reordered and language not in reordered
        pages[language] = _sorted(kept, orders[reordered[0]]) if follows else kept
    return pages


def _headless(language: str, about: str) -> EditError:
    return EditError("no_headline", f"[{language}] {about} needs a headline or a brief line.")


def _sorted(page: Sequence[Line], wanted: Sequence[str]) -> list[Line]:
    """Story lines change places among themselves; the rest stay where they are."""
    lines = sorted((x for x in page if x.about in wanted), key=lambda x: wanted.index(x.about))
    moving = iter(lines)
    return [next(moving) if line.about in wanted else line for line in page]


def _with_subject(
    edition: Edition, language: str, page: Sequence[Line], lost: set[Role]
) -> list[Line]:
    """A lost subject or preheader is made of the headlines, as it is with no model."""
    if not (roles := [role for role in INBOX if role in lost]):
        return list(page)
    inbox = [line for line in page if line.role in INBOX]
    named = {one.about for one in edition.evidence if any(one.id in x.cites for x in inbox)}
    headlines = [line for line in page if line.role in LEADS and line.about not in named]
    headlines.sort(key=lambda x: (language_of(x.text, language) != language, x.role == "brief"))
    inbox += (x.but(role=role) for role, x in zip(roles, subject_lines(headlines), strict=False))
    inbox.sort(key=lambda line: INBOX.index(line.role))
    return [*inbox, *(line for line in page if line.role not in INBOX)]


def _themes(before: Edition, gone: Sequence[Entry]) -> tuple[Theme, ...]:
    """They show only on a page with no written trend, so they must not appear when one goes."""
    if all(any(line.role == "trend" for line in page) for page in before.pages.values()):
        return ()
    ids = {entry.id for entry in gone}
    return tuple(theme for theme in before.themes if ids.isdisjoint(theme.stories))
