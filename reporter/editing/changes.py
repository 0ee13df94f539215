"""An editor's changes to an edition, and all that follows from them. Nothing here does I/O."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from reporter.errors import EditError
from reporter.gate.lines import check_line
from reporter.language.characters import one_line
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.records import (
    LEADS,
    Edition,
    Entry,
    Finding,
    Line,
    Material,
    Role,
    Story,
    Theme,
    Verdict,
    doubt,
)
from reporter.sources.urls import tidy
from reporter.writing.extraction import subject_lines

OF_A_STORY: tuple[Role, ...] = ("headline", "step", "body", "why", "brief")
HEADLINES: tuple[Role, ...] = (*LEADS, "watched")
INBOX: tuple[Role, ...] = ("subject", "preheader")
LONGEST_LINE = 1000

_UNSPACED = "\u0e00-\u109f\u3040-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"(\d+(?:[.,]\d+)*)|([{_UNSPACED}]+)|([^\W\d_{_UNSPACED}]+)")

Pages = Mapping[str, Sequence[Line]]


class Place(NamedTuple):
    """Where a sentence stands in one revision. One past the last of its kind is a new sentence."""

    language: str
    role: Role
    about: str
    number: int

    def text(self, edition: Edition) -> str:
        return "".join(self._alike(edition)[self.number :][:1])

    def followed(self, seen: Edition, now: Edition) -> "Place":
        """Where the sentence stands in a later revision, or what was written over it there."""
        was, old, new = self.text(seen), self._alike(seen), self._alike(now)
        rivals = [was] if was in new else [text for text in new if text not in old]
        found = get_close_matches(was, rivals, cutoff=0)
        return self._replace(number=new.index(found[0]) if found else len(new))

    def _alike(self, edition: Edition) -> list[str]:
        return [one_line(x.text) for at, x in places(edition, self.language) if at[:3] == self[:3]]


def places(edition: Edition, language: str) -> Iterator[tuple[Place, Line]]:
    """A page's lines, and then those that were set aside."""
    counts: Counter[tuple[Role, str]] = Counter()
    for line in (*edition.pages.get(language, ()), *edition.set_aside.get(language, ())):
        yield Place(language, line.role, line.about, counts[line.role, line.about]), line
        counts[line.role, line.about] += 1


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
            for line in _cited(page, before, language)
        ]
        for language, page in _in_step(before, typed).items()
    }
    stories = (Entry(id=e.id, links=()) if e.id in unsourced else e for e in before.stories)
    return _settled(before, before.but(stories=tuple(stories)), pages)


def _settled(before: Edition, after: Edition, pages: Pages) -> Edition:
    """`after` with these pages, less whatever rested on something that they no longer say."""
    on_page = {line.about for page in pages.values() for line in page}
    stories = tuple(entry for entry in after.stories if entry.id in on_page)
    gone = [entry for entry in before.stories if entry.id not in on_page]
    # A project or a watched event may have had no line to delete.
    unlisted = {line.about for page in before.pages.values() for line in page} - on_page
    projects = tuple(project for project in after.projects if project.repo not in unlisted)
    watched = tuple(e for e in after.watched if e.id not in unlisted and not e.is_among(stories))
    if not (stories or projects or watched):
        message = "No story or project is left. Leave the edition unapproved instead."
        raise EditError("nothing_left", message)
    after = after.but(stories=stories, projects=projects, watched=watched)
    kept, aside = {}, {}
    for language, page in pages.items():
        lost = _stale(before, language, page)
        lines = [line for line in page if line not in lost and belongs(line, after)]
        missing = {x.role for x in lost} | ({"subject"} - {x.role for x in lines})
        kept[language] = tuple(_with_subject(after, language, lines, missing))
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
    """As readers see the stories: the full ones, and then the briefs."""
    return list(dict.fromkeys(x.about for role in LEADS for x in page if x.role == role))


def every_story(edition: Edition) -> list[str]:
    """In the first page's order."""
    return list(dict.fromkeys(about for page in edition.pages.values() for about in order(page)))


def title(edition: Edition, about: str, language: str = "") -> str:
    """A story's headline, in that language if its page has one; or a project's name."""
    lines = (x for page in (edition.pages.get(language, ()), *edition.pages.values()) for x in page)
    return next((line.text for line in lines if line.about == about and line.role in LEADS), about)


def belongs(line: Line, edition: Edition) -> bool:
    stories = {entry.id for entry in edition.stories}
    if line.role == "project":
        return line.about in {project.repo for project in edition.every_project}
    if line.role == "watched":
        return line.about in {event.id for event in edition.watched}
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
    return _settled(edition, edition.but(projects=projects, watched=watched), pages)


def moved(edition: Edition, about: str, step: int, language: str) -> Edition:
    """Past its neighbour on that language's page, or over the line between briefs and the rest."""
    page = edition.page(language)
    role = next((line.role for line in page if line.about == about and line.role in LEADS), None)
    section, wanted = order([line for line in page if line.role == role]), order(page)
    if role is None:
        return edition
    if 0 <= (place := section.index(about) + step) < len(section):
        here, there = wanted.index(about), wanted.index(section[place])
        wanted[here], wanted[there] = wanted[there], wanted[here]
    elif step < 0 or is_one_line(edition, about):
        role = "headline" if step < 0 else "brief"
    pages = {
        code: _sorted(
            [x.but(role=role) if x.about == about and x.role in LEADS else x for x in lines]
            if is_one_line(edition, about, code)
            else lines,
            wanted,
        )
        for code, lines in edition.pages.items()
    }
    return _settled(edition, edition, pages)


def is_one_line(edition: Edition, about: str, language: str = "") -> bool:
    """On that language's page, or on all."""
    lines = (x for code, page in edition.pages.items() if language in ("", code) for x in page)
    return not any(x.about == about and x.role not in (*LEADS, "note") for x in lines)


def reworded(
    edition: Edition, seen: Edition, typed: Mapping[Place, str], unsourced: Collection[str] = ()
) -> Edition:
    """With what an editor typed over the revision `seen`, unless that undoes another's change.

    A line that was set aside is put back by typing it again.
    """
    wanted = {}
    for place, text in typed.items():
        now = place.followed(seen, edition)
        if now.text(edition) not in (place.text(seen), text) or now in wanted:
            raise EditError("conflict", "Somebody has changed that sentence meanwhile.")
        if not belongs(Line(role=place.role, about=place.about, text=text), edition):
            raise EditError("stale", "That story or project is not on the page.")
        wanted[now] = text
    pages = {}
    for language, page in edition.pages.items():
        lines = [
            line.but(text=wanted.pop(place, line.text))
            for place, line in places(edition, language)
            if line in page or place in wanted
        ]
        for new in (place for place in wanted if place.language == language):
            last = max((n for n, x in enumerate(lines) if x.about == new.about), default=-1)
            lines.insert(last + 1, Line(role=new.role, about=new.about, text=wanted[new]))
        pages[language] = [line for line in lines if line.text]
        if lost := set(order(page)) - set(order(pages[language])):
            raise _headless(language, min(lost))
    return revised(edition, pages, unsourced)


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
    edition: Edition, language: str, page: Sequence[Line], lost: Collection[str]
) -> list[Line]:
    """A lost subject or preheader is made of the headlines, as it is with no model."""
    if not (roles := [role for role in INBOX if role in lost]):
        return list(page)
    inbox = [line for line in page if line.role in INBOX]
    named = {one.about for one in edition.evidence if any(one.id in x.cites for x in inbox)}
    headlines = [line for line in page if line.role in HEADLINES and line.about not in named]
    headlines.sort(
        key=lambda x: (language_of(x.text, language) != language, HEADLINES.index(x.role))
    )
    inbox += (x.but(role=role) for role, x in zip(roles, subject_lines(headlines), strict=False))
    inbox.sort(key=lambda line: INBOX.index(line.role))
    return [*inbox, *(line for line in page if line.role not in INBOX)]


def _themes(before: Edition, gone: Sequence[Entry]) -> tuple[Theme, ...]:
    """They show only on a page with no written trend, so they must not appear when one goes."""
    if all(any(line.role == "trend" for line in page) for page in before.pages.values()):
        return ()
    ids = {entry.id for entry in gone}
    return tuple(theme for theme in before.themes if ids.isdisjoint(theme.stories))


# What a page's lines rest on, once an editor has changed some of them


def _pieces(text: str) -> set[str]:
    """Figures, and parts of words. These need no dictionary, which the service has no room for."""
    found = set()
    for figure, unspaced, word in _PIECE.findall(text):
        found |= {unspaced[start : start + 2] for start in range(len(unspaced) - 1)}
        if figure or len(word) > 3 or word.isupper():
            found.add(figure or word.casefold()[:5])
    return found


def _cited(typed: Sequence[Line], before: Edition, language: str) -> Iterator[Line]:
    """An untouched line keeps its author, and a changed one the sources of the line that it was."""
    known = {_said(x): x for x in (*before.set_aside.get(language, ()), *before.pages[language])}
    staying = set(map(_said, typed))
    for line in typed:
        role, about, text = said = _said(line)
        replaced = [x for key, x in known.items() if key not in staying and key[:2] == said[:2]]
        was = max(replaced, key=lambda x: SequenceMatcher(None, x.text, text).ratio(), default=line)
        cites = line.cites or was.cites
        yield known.get(said) or Line(role=role, about=about, text=text, cites=cites, by="editor")


def _said(line: Line) -> tuple[Role, str, str]:
    return line.role, line.about, one_line(line.text)


def _stale(before: Edition, language: str, page: Sequence[Line]) -> list[Line]:
    """The untouched lines about the whole day that rest on a story which is gone or changed."""
    old, now = before.pages[language], {_gist(line) for line in page}
    lost = [x for x in old if x.about and x.role != "note" and _gist(x) not in now]
    # A new headline may turn a story round without taking any word back.
    turned = {line.about for line in lost if line.role in HEADLINES}
    turned |= {line.about for line in lost} - {line.about for line in page}
    added = _pieces(" ".join(line.text for line in page if line.about and line not in old))
    story_of = {sentence.id: sentence.about for sentence in before.evidence}

    def is_stale(line: Line) -> bool:
        rests_on = {story_of.get(number) for number in line.cites}
        # What an editor wrote may speak of more than it cites.
        loose = line.by == "editor" or not line.cites
        unsaid = _pieces(" ".join(x.text for x in lost if loose or x.about in rests_on)) - added
        return bool(rests_on & turned or unsaid & _pieces(line.text))

    found = [x for x in page if not x.about and x.role != "note" and x in old and is_stale(x)]
    # The summary's second sentence may lean on its first, and the preheader avoids the subject.
    for roles in (("summary",), INBOX):
        together = [line for line in page if line.role in roles and line in old]
        if together and together[0] in found:
            found += together
    return [line for line in page if line in found]


def _gist(line: Line) -> tuple[str, str]:
    return line.about, "".join(re.findall(r"\w|[.,](?=\d)", line.text.casefold()))


# A story that an editor swaps in from the shortlist, or adds by its link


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
    return _settled(before, after, pages)


def _links(story: Story) -> set[str]:
    return {item.url for item in story.items if not item.shares_link}


def _require_room(edition: Edition, urls: set[str], replacing: str | None) -> None:
    """A story may replace itself, to be written afresh."""
    others = [entry for entry in edition.stories if entry.id != replacing]
    if replacing is not None and len(others) == len(edition.stories):
        raise EditError("no_such_story", f"{replacing[:80]} is not a story on the page.")
    if any(link.url in urls for entry in others for link in entry.links):
        raise EditError("on_the_page", "That story is on the page already.")


# What the gate's checks make of the changes. They warn, and the editor decides


def warnings(before: Edition, after: Edition, glossary: Glossary) -> Iterator[Verdict]:
    stories = tuple(Story(id=e.id, items=(), project=e.project) for e in after.stories)
    watched = tuple(Story(id=event.id, items=()) for event in after.watched)
    material = Material(
        stories=stories, watched=watched, projects=after.projects, evidence=after.evidence
    )
    unlinked = {entry.id for entry in after.stories if not entry.links}
    for language, page in after.pages.items():
        old = before.pages[language]
        for line in page:
            problems: list[Finding] = []
            if line in old:
                problems += _old_figures(line, old, page)
            elif line.about in unlinked:
                advice = "To give it some, swap it for its link."
                problems.append(doubt("citation", f"It has no sources. {advice}"))
            elif line.by == "editor" and line.role != "note":
                # With no citation, a line is held to all the evidence that it could cite.
                checked = line if line.role in ("trend", "upcoming") else line.but(cites=())
                problems += check_line(checked, language, material, glossary)
            if problems:
                found = tuple(problems)
                yield Verdict(
                    language=language, round=0, line=line, problems=found, outcome="passed"
                )


def _old_figures(line: Line, old: tuple[Line, ...], new: tuple[Line, ...]) -> Iterator[Finding]:
    def said(page: tuple[Line, ...], other: tuple[Line, ...]) -> set[str]:
        return _pieces(" ".join(x.text for x in page if x.about == line.about and x not in other))

    # A sentence that was only deleted corrects nothing.
    if line.about and (added := said(new, old)):
        for piece in sorted((said(old, new) - added) & _pieces(line.text)):
            if piece[0].isdigit():
                yield doubt("figure", f"It still has {piece}, which you changed in this story.")
