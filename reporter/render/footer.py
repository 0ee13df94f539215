"""How a page was made, in words that a client understands."""

from collections.abc import Iterator

from babel.lists import format_list

from reporter.records import Role
from reporter.render.plain import joined, source_name
from reporter.render.wording import Wording

_OPINION: tuple[Role, ...] = ("why", "trend", "action")
_STEPS = ("pick_news", "pick_projects", "analyse", "write", "review")
_MOST_NAMED = 25


def footer(words: Wording) -> str:
    return joined(_sentences(words))


def missing(words: Wording) -> tuple[str, ...]:
    names = list(
        dict.fromkeys(
            source_name(fault.name or fault.source) for fault in words.edition.failed_sources
        )
    )
    more = len(names) - _MOST_NAMED
    return (*names[:_MOST_NAMED], *([words.say("footer.more", count=more)] if more > 0 else []))


def _sentences(words: Wording) -> Iterator[str]:
    edition = words.edition
    yield words.say("footer.model" if words.by_model else "footer.extraction")
    if edition.kind == "weekly":
        yield words.say("weekly.footer")
    elif edition.articles_read:
        yield words.say("footer.articles", count=edition.articles_read)
    else:
        yield words.say("footer.no_articles")
    if steps := [words.say(f"footer.steps.{step}") for step in _STEPS if step in edition.stand_ins]:
        yield words.say("footer.stand_ins", steps=format_list(steps, locale=words.locale))
    if any(line.by == "editor" for line in words.page):
        yield words.say("footer.edited")
    if parts := [words.say(f"footer.parts.{role}") for role in _OPINION if words.lines(role)]:
        yield words.say("footer.opinion", parts=format_list(parts, locale=words.locale))
