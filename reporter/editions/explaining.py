"""`reporter explain`: why an edition says what it says, as lines of text."""

import json
from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from reporter.editions.checkpoints import Explanation
from reporter.editions.findings import News, Picks
from reporter.records import Call, Edition, Story
from reporter.store.actions import Action

_AUTHORS = {"model": "written", "source": "quoted", "editor": "by the editor"}
RUNNERS_UP = 10


def as_text(found: Explanation, story: str | None = None, *, agents: bool = False) -> str:
    row = found.row
    lines = [f"{row.briefing}, {row.date}, revision {row.revision}: {row.state}. {row.reason}"]
    if (edition := found.edition) and story is None:
        lines += [f"Extraction stood in at {s}: {why}" for s, why in edition.stand_ins.items()]
        lines += deeds(found.actions, ZoneInfo(edition.timezone))
        for language in edition.pages:
            lines += sentences(edition, language)
    if found.news:
        lines += choices(found.news, found.picks, story)
    else:
        lines.append("\nThis edition's candidates and prompts are not stored, or no longer.")
    return "\n".join([*lines, *conversations(found.calls if agents else [])])


def deeds(actions: Sequence[Action], zone: ZoneInfo) -> Iterator[str]:
    if actions:
        yield "\n# What editors did\n"
    for one in actions:
        when, deed = f"{one.at.astimezone(zone):%Y-%m-%d %H:%M}", one.deed.replace("_", " ")
        outcome = "" if one.state == "done" else f" ({one.error or 'not finished'})"
        yield f"{when}, revision {one.revision}, {one.editor} {deed} {one.detail}".strip() + outcome


def sentences(edition: Edition, language: str) -> Iterator[str]:
    evidence = {sentence.id: sentence for sentence in edition.evidence}
    yield f"\n# Sentences ({language})"
    for line in edition.pages[language]:
        label = f"{line.about} {line.role}".lstrip()
        yield f"\n{label} ({_AUTHORS[line.by]}): {line.text}"
        for cited in filter(None, map(evidence.get, line.cites)):
            yield f"    [{cited.id}] {cited.link.outlet['en']}: {cited.text} <{cited.link.url}>"
        warned = (w for w in edition.warnings if (w.language, w.line) == (language, line))
        yield from (f"    Warning: {problem}" for w in warned for problem in w.problems)
    stopped = [v for v in edition.verdicts if v.language == language and v.outcome != "passed"]
    if stopped:
        yield f"\n# Changed or cut ({language})"
    for verdict in stopped:
        label = f"{verdict.line.about} {verdict.line.role}".lstrip()
        outcome = verdict.outcome.replace("_", " ")
        yield f"\n{label}, round {verdict.round}, {outcome}: {verdict.line.text}"
        yield from (f"    {problem}" for problem in verdict.problems)


def choices(news: News, picks: Picks, wanted: str | None) -> Iterator[str]:
    """With `wanted`, every story that has those words in a headline or link."""

    def shown(stories: Sequence[Story], most: int | None = None) -> Iterator[str]:
        if wanted is not None:
            stories = [story for story in stories if _mentions(story, wanted)]
        elif most is not None and len(stories) > most:
            yield from shown(stories[:most])
            yield f"\n...and {len(stories) - most} more; find one with --story WORDS."
            return
        for story in stories:
            yield f"\n{story.id}: {story.items[0].title}\n    {story.why}"

    on_page = {item.url for story in picks.stories for item in story.items}
    yield "\n# Chosen"
    yield from shown(picks.stories)
    yield "\n# Shortlisted, and passed over for weightier or more varied stories"
    yield from shown([s for s in news.candidates if s.items[0].url not in on_page], RUNNERS_UP)
    yield "\n# Left out"
    yield from shown(news.left_out, RUNNERS_UP)


def conversations(calls: Sequence[Call]) -> Iterator[str]:
    for call in calls:
        cost = f"{call.input_tokens} tokens in, {call.output_tokens} out"
        yield f"\n# {call.agent} ({cost}{'' if call.usable else ', not usable'})"
        for message in (*call.messages, {"role": "reply", **call.reply}):
            content = message.get("content") or json.dumps(message, ensure_ascii=False)
            yield f"\n## {message['role']}\n{content}"


def _mentions(story: Story, wanted: str) -> bool:
    text = " ".join(f"{item.title} {item.url}" for item in story.items).casefold()
    return all(word in text for word in wanted.casefold().split())
