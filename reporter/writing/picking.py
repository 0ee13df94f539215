"""The researchers' tasks: the stories from all of the day's headlines, and the projects."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, count
from typing import Any

from reporter.language.cleaning import before_orders
from reporter.language.words import sentences
from reporter.parallel import each
from reporter.records import Item, Mark, Picks, Project, Story, Told, story_id
from reporter.settings import Briefing
from reporter.stories.evidence import MOST_READ, first_to_fit
from reporter.stories.merit import outlets
from reporter.stories.outlets import link
from reporter.stories.projects import PICKED_PROJECTS
from reporter.writing import answers
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.prompt_data import blocks, inert, listed, now, room

MOST_HEADLINES = 2000
"""Beyond these, code's order decides what the model sees."""
_MOST_OF_A_GROUP = 40
_PROJECTS_SHOWN = 25
_MARKS_A_SIDE = 12
# In tokens: one request's headlines, and how far the first are filled out with their openings.
_HEADLINES, _WITH_OPENINGS = 32_000, 17_000
_MOST_OPENINGS = 300
_OPENING_BYTES = 220
_RETOLD = timedelta(days=2)


class Picker:
    """`groups` are code's stories, the best first. Raises ModelError."""

    def __init__(
        self,
        agents: Agents,
        briefing: Briefing,
        groups: Sequence[Story],
        told: Sequence[Told],
        marks: Sequence[Mark],
        cutoff: datetime,
        first: int = 1,
    ) -> None:
        """Items are numbered from `first`. A filter withholds a number for the whole run."""
        self._agents, self._briefing, self._cutoff = agents, briefing, cutoff
        self._room = room(agents.gateway.llm, _HEADLINES)
        self._told = {f"t{number}": one for number, one in enumerate(reversed(told), 1)}
        known = _within([*map(self._retold, self._told)], self._room // 4)
        wishes = marked(marks, self._room // 4)
        self._preface = blocks(now(cutoff), listed("Already told", known), *wishes)
        self._shown: dict[str, Any] = {"told": bool(known), "marks": bool(marks)}
        self._items: dict[int, tuple[Item, Story]] = {}
        self._groups: list[list[int]] = []
        numbers = count(first)
        for group in groups:
            if len(self._items) < MOST_HEADLINES:
                own = {next(numbers): (item, group) for item in group.items[:_MOST_OF_A_GROUP]}
                self._items |= own
                self._groups.append(list(own))
        self._rows = {number: self._row(number) for number in self._items}

    def pick(self, task: str = "pick_news") -> Picks:
        groups, space = self._groups, self._room - len(self._preface.encode())
        if (parts := -(-self._size(groups) // space)) > 1:
            # Dealt out in turn, so that no batch has all the strong stories.
            screened = each(lambda n: self._ask(task, groups[n::parts]), range(parts))
            picks = (pick for one in screened for pick in (*one.stories, *one.watchlist))
            chosen = {number for pick in picks for number in pick.items}
            finalists = [group for group in groups if chosen.intersection(group)]
            groups = first_to_fit(finalists, space, lambda group: self._size([group]))
        if not groups:
            return Picks()
        answer, free = self._ask(task, groups), dict(self._items)
        stories = self._stories(answer.stories, free)
        if self._briefing.watch_only:
            stories = (story for story in stories if story.watched or story.added)
        return Picks(
            stories=tuple(stories)[: self._briefing.stories],
            watched=tuple(one for one in self._stories(answer.watchlist, free) if one.watched),
            repeats=tuple(self._stories(answer.repeats, free)),
        )

    def withheld(self) -> set[Item]:
        """What the provider's content filter kept from the model."""
        names = self._agents.gateway.screen.withheld
        return {item for number, (item, _) in self._items.items() if str(number) in names}

    def _ask(self, task: str, groups: Sequence[Sequence[int]]) -> answers.NewsPicks:
        shown = [number for group in groups for number in group]
        spare = min(self._room, 4 * _WITH_OPENINGS) - self._size(groups)
        openings = [_opening(self._items[number][0]) for number in shown[:_MOST_OPENINGS]]
        opening = dict(
            zip(shown, _within(openings, spare - len(self._preface.encode())), strict=False)
        )

        def row(number: int) -> str:
            return self._rows[number] + opening.get(number, "")

        def check(answer: answers.NewsPicks) -> None:
            if answer.stories:
                answers.require_known([n for pick in answer.stories for n in pick.items], shown)

        data = blocks(self._preface, "## Items", *("\n".join(map(row, own)) for own in groups))
        return self._agents.do(task, answers.NewsPicks, check=check, data=data, **self._shown)

    def _stories(
        self, picks: Sequence[answers.Pick], free: dict[int, tuple[Item, Story]]
    ) -> Iterator[Story]:
        """An item goes to the first story that names it."""
        names = {name.casefold(): name for name in self._briefing.watch}
        for pick in picks:
            own = {n: free.pop(n) for n in (*pick.read, *pick.items) if n in free}
            if not own:
                continue
            items, groups = zip(*own.values(), strict=True)
            told = self._told.get(pick.continues or "")
            older = all(group.older for group in groups)
            yield Story(
                id=story_id(items),
                items=items,
                read=tuple(own[n][0].url for n in own if n in pick.read)[:MOST_READ],
                outlets=outlets(items),
                continues=told,
                update=bool(told and not told.watched),
                older=older,
                brief_only=older,
                added=any(group.added for group in groups),
                watched=names.get((pick.name or "").casefold(), ""),
                event=inert(pick.event, 200),
                why="The news researcher chose it.",
            )

    def _row(self, number: int) -> str:
        item, group = self._items[number]
        source = link(item)
        time = item.published and item.published.astimezone(self._cutoff.tzinfo)
        like = (id for id, told in self._told.items() if told == group.continues)
        remarks = chain(
            [f"{item.points} points"] if item.points else [],
            ["added by the editor"] if group.added else [],
            (f"like {id}" for id in like) if group.continues else [],
        )
        outlet, title = inert(source.outlet["en"], 30), inert(source.title, 200)
        row = f"{number} | {outlet} | {f'{time:%a %H:%M}' if time else 'undated'} | {title}"
        return row + "".join(f" ({remark})" for remark in remarks)

    def _retold(self, id: str) -> str:
        """The latest stories whole, since only their facts show what is new."""
        told = self._told[id]
        recent = self._cutoff.date() - told.date <= _RETOLD
        text = inert(told.text_in(self._briefing.languages[0]), 500 if recent else 100)
        return f"{id} | {told.date:%a %d %b}{', watchlist' * told.watched} | {text}"

    def _size(self, groups: Sequence[Sequence[int]]) -> int:
        return sum(len(self._rows[number].encode()) + 2 for group in groups for number in group)


def marked(marks: Sequence[Mark], space: int) -> Iterator[str]:
    for word in ("more", "less"):
        titles = [f"- {inert(mark.title, 150)}" for mark in marks if mark.word == word]
        yield listed(f"Marked “{word}”", _within(titles[:_MARKS_A_SIDE], space // 2))


def pick_projects(agents: Agents, projects: Sequence[Project]) -> list[Project]:
    shown = {project.repo: project for project in projects[:_PROJECTS_SHOWN]}
    picks = agents.do(
        "pick_projects",
        answers.ProjectPicks,
        check=lambda picks: answers.require_known(picks.repos, shown) if picks.repos else None,
        data="\n".join(map(_repository, shown.values())),
    )
    return [shown[repo] for repo in dict.fromkeys(picks.repos) if repo in shown][:PICKED_PROJECTS]


def _repository(project: Project) -> str:
    facts = [project.repo, f"{project.stars} stars" if project.stars is not None else ""]
    if project.stars_gained is not None:
        facts.append(f"+{project.stars_gained} in {project.gain_days} d")
    if project.release:
        facts.append(f"released {project.release.tag}")
    return inert(" | ".join(filter(None, [*facts, project.description])), 240)


def _opening(item: Item) -> str:
    text = inert(" ".join(before_orders(sentences(item.summary[: 2 * _OPENING_BYTES]))))
    return text and f" | {text.encode()[:_OPENING_BYTES].decode(errors='ignore')}"


def _within(rows: Sequence[str], space: int) -> list[str]:
    return first_to_fit(rows, space, lambda row: len(row.encode()))
