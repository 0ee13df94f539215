"""`reporter explain`: why an edition says what it says, as lines of text."""

import json
from collections.abc import Callable, Iterator, Sequence
from zoneinfo import ZoneInfo

from reporter.making.checkpoints import Explanation, News
from reporter.records import LEADS, Call, Edition, Picks, Story
from reporter.store.actions import Action

_AUTHORS = {"model": "written", "source": "quoted", "editor": "by the editor"}
RUNNERS_UP = 10


def as_text(found: Explanation, story: str | None = None, *, agents: bool = False) -> str:
    row = found.row
    lines = [f"{row.briefing}, {row.slug}, revision {row.revision}: {row.state}. {row.reason}"]
    if found.dry_run:
        lines = [f"{row.briefing}, {row.slug}: the last dry run. For an edition, give --date."]
    if (edition := found.edition) and story is None:
        lines += [f"Extraction stood in at {s}: {why}" for s, why in edition.stand_ins.items()]
        lines += deeds(found.actions, ZoneInfo(edition.timezone))
        for language in edition.pages:
            lines += sentences(edition, language)
    if found.news:
        lines += choices(
            found.news, found.picks, None if story is None else _search(story, edition)
        )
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
            ours = cited.told and cited.kind == "printed" and f"Printed on {cited.told.date}"
            whose = ours or cited.link.outlet["en"]
            yield f"    [{cited.id}] {whose}: {cited.text} <{cited.link.url}>"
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


def choices(news: News, picks: Picks, wanted: Callable[[Story], bool] | None) -> Iterator[str]:
    """The best stories of each kind, or all that are `wanted`."""

    def shown(stories: Sequence[Story], most: int | None = None) -> Iterator[str]:
        if wanted is not None:
            stories = list(filter(wanted, stories))
        elif most is not None and len(stories) > most:
            yield from shown(stories[:most])
            yield f"\n...and {len(stories) - most} more; find one with --story WORDS."
            return
        for story in stories:
            yield f"\n{story.id}: {story.items[0].title}\n    {story.why} {story.event}".rstrip()

    on_page = {item.identity for story in picks.stories for item in story.items}
    yield "\n# Chosen"
    yield from shown(picks.stories)
    if picks.repeats:
        yield "\n# Left out by the model as told already"
        yield from shown(picks.repeats)
    yield "\n# Shortlisted, and passed over for weightier or more varied stories"
    yield from shown([s for s in news.candidates if s.items[0].identity not in on_page], RUNNERS_UP)
    if news.marks:
        yield f"\n# Lowered or kept off by feedback (marks in force: {len(news.marks)})"
        lowered = [s for s in (*news.candidates, *news.left_out) if s.feedback < 0]
        yield from shown(sorted(lowered, key=lambda story: story.feedback), RUNNERS_UP)
    yield "\n# Left out"
    yield from shown([s for s in news.left_out if s.items[0].identity not in on_page], RUNNERS_UP)


def conversations(calls: Sequence[Call]) -> Iterator[str]:
    for call in calls:
        cost = f"{call.input_tokens} tokens in, {call.output_tokens} out"
        yield f"\n# {call.agent} ({cost}{'' if call.usable else ', not usable'})"
        for message in (*call.messages, {"role": "reply", **call.reply}):
            content = message.get("content") or json.dumps(message, ensure_ascii=False)
            yield f"\n## {message['role']}\n{content}"


def _search(wanted: str, edition: Edition | None) -> Callable[[Story], bool]:
    """By id, or by words of a link, an outlet or any headline, each found as a keyword is."""
    from reporter.language.names import Glossary
    from reporter.stories.features import Phrase, canonical, terms

    glossary = Glossary.load()
    lines = [line for page in edition.pages.values() for line in page] if edition else []
    asked = [Phrase(word, terms, glossary) for word in canonical(wanted, glossary).split()]

    def matches(story: Story) -> bool:
        printed = (one.text for one in lines if one.about == story.id and one.role in LEADS)
        listed = (f"{item.title}. {item.url} {item.source} {item.outlet}" for item in story.items)
        text = ". ".join([story.id, *printed, *listed])
        parts = terms(canonical(text, glossary))
        return all(word.is_in(text, parts) for word in asked)

    return matches
