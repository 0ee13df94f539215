"""What agents are shown: ids and numbered sentences, and never a link."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from itertools import groupby, pairwise

from reporter.records import Evidence, Material
from reporter.settings import Llm
from reporter.writing.answers import Cited

_URL = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)
_KINDS = {"headline": " (headline)", "social": " (social post)", "printed": " (our words)"}


def inert(text: str, most: int | None = None) -> str:
    """One line that cannot close the <data> block or pose as another entry."""
    flat = " ".join(_URL.sub("(link)", text).split())
    return flat.replace("<", "‹").replace(">", "›")[:most]


def room(llm: Llm, tokens: int) -> int:
    """In bytes, four to a token. Half of the model's window is left for the task and answer."""
    return 4 * min(tokens, llm.context // 2)


def when(moment: datetime, zone: tzinfo | None) -> str:
    return f"{moment.astimezone(zone or UTC):%a %d %b %Y, %H:%M}"


def now(cutoff: datetime | None) -> str:
    return f"## It is now {when(cutoff, cutoff.tzinfo)} {cutoff:%Z}" if cutoff else ""


def evidence(sentences: Iterable[Evidence], zone: tzinfo | None = None) -> str:
    lines = []
    for _, group in groupby(sentences, key=lambda sentence: (sentence.link.url, sentence.told)):
        report = list(group)
        source, published = report[0].link, report[0].published
        outlet = " via ".join(one["en"] for one in (source.origin, source.outlet) if one)
        lines.append(inert(outlet, 80) + (f", {when(published, zone)}:" if published else ":"))
        for before, one in pairwise([report[0], *report]):
            # Or "he said" would seem to follow from the line above.
            lines += ["…"] * (one.id > before.id + 1)
            lines.append(f"[{one.id}]{_KINDS.get(one.kind, '')} {inert(one.text)}")
    return "\n".join(lines)


def reports(material: Material) -> str:
    """The same for every agent and language, so that a provider can cache it."""
    kinds = {project.repo: "project" for project in material.every_project}
    kinds |= {event.id: "watchlist" for event in material.watched}
    told = {story.id: story.continues for story in material.stories}
    shown = [now(material.cutoff)]
    for about, sentences in groupby(material.evidence, key=lambda sentence: sentence.about):
        rows = [f"## {about}, {kinds.get(about, 'story')}"]
        if before := told.get(about):
            rows.append(f"We printed on {before.date:%a %d %b}: {inert(before.text_in('en'), 700)}")
        shown.append("\n".join([*rows, evidence(sentences, material.zone)]))
    return blocks(*shown)


def note(cited: Cited) -> str:
    return f"{inert(cited.text)} {cited.cites}"


def listed(heading: str, rows: Iterable[str]) -> str:
    lines = "\n".join(rows)
    return lines and f"## {heading}\n{lines}"


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
