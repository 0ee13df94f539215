"""`reporter doctor`: tries each part that is set up, and gives a cause and a fix for a failure."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from typing import Literal, NamedTuple

from reporter.delivery import probe
from reporter.editions.alerts import stranded
from reporter.editions.schedule import next_run
from reporter.errors import ReporterError
from reporter.language.names import Glossary
from reporter.llm.probe import ask_for_json, ask_with_tool
from reporter.llm.transport import Endpoint
from reporter.monitoring import scrub
from reporter.resources import translated
from reporter.service.overrides import faults
from reporter.settings import Briefing, Llm, Settings
from reporter.sources.probe import probe_sources
from reporter.store.database import Database
from reporter.writing.prompts import Prompts


class Diagnosis(NamedTuple):
    state: Literal["ok", "warn", "FAIL", "-"]
    part: str
    detail: str


def _tried(settings: Settings, part: str, check: Callable[[], str | None]) -> Diagnosis:
    try:
        return Diagnosis("ok", part, check() or "")
    except ReporterError as error:
        return Diagnosis("FAIL", part, scrub(str(error), settings))


def examine(settings: Settings, test_address: str | None) -> Iterator[Diagnosis]:
    yield (database := _tried(settings, "database", partial(_database, settings)))
    if database.state == "ok":
        yield from _readers(settings)
    yield from _overrides(settings)
    for name, briefing in settings.briefings.items():
        when = next_run(briefing, datetime.now(UTC))
        yield Diagnosis("ok", f"{name}: next run", f"{when:%a %Y-%m-%d %H:%M} {briefing.timezone}")
        yield from _sources(settings, briefing)
        yield from _urgent(settings, briefing, f"{name}: urgent news")
    if llm := settings.llm:
        yield from _models(settings, llm)
    else:
        yield Diagnosis("-", "model", "none is set, so editions are extracted")
    yield from _delivery(settings, test_address)


def _delivery(settings: Settings, test_address: str | None) -> Iterator[Diagnosis]:
    if smtp := settings.smtp:
        yield _tried(
            settings, f"mail server {smtp.host}:{smtp.port}", partial(probe.check_login, settings)
        )
        if smtp.preset == "postmark":
            fix = 'ask Postmark for "Manage unsubscribes on your own", unless the stream has it'
            yield Diagnosis("warn", "mail", f"{fix}. Otherwise those who leave stay active here.")
    elif settings.web.signup:
        yield Diagnosis("FAIL", "mail", "web.signup sends confirmations. Add an smtp section.")
    else:
        yield Diagnosis("-", "mail", "no server is set, so reports are only written to disk")
    if test_address:
        yield _tried(
            settings,
            f"test mail to {test_address}",
            partial(probe.send_test, settings, test_address),
        )
    for name, chat in settings.chat.items():
        yield _tried(settings, f"chat {name}", partial(probe.check_chat, chat))


def _urgent(settings: Settings, briefing: Briefing, part: str) -> Iterator[Diagnosis]:
    if not (urgent := briefing.urgent):
        return
    if urgent.to and not settings.smtp:
        yield Diagnosis("FAIL", part, "it has addresses to mail. Add an smtp section.")
    if urgent.when and not settings.llm:
        yield Diagnosis(
            "warn", part, "no model reads `when`, so any headline with a watched name goes."
        )
    if not settings.fetch.poll_minutes:
        yield Diagnosis("warn", part, "fetch.poll_minutes is 0, so only `collect` sends it.")


def _sources(settings: Settings, briefing: Briefing) -> Iterator[Diagnosis]:
    for source in probe_sources(settings, briefing):
        if source.error:
            yield Diagnosis("FAIL", source.source, f"{source.error}. {source.fix}")
        else:
            yield Diagnosis("ok", source.source, f"{source.entries} entries")


def _database(settings: Settings) -> str:
    with closing(Database.open(settings)) as db, db.write():
        return str(settings.data_dir) if db.is_sqlite else "PostgreSQL"


def _readers(settings: Settings) -> Iterator[Diagnosis]:
    with closing(Database.open(settings)) as db, db.read() as connection:
        for name in settings.briefings:
            if text := stranded(connection, settings, name, datetime.now(UTC).date()):
                yield Diagnosis("FAIL", f"{name}: readers", text)


def _overrides(settings: Settings) -> Iterator[Diagnosis]:
    folder, briefings = settings.overrides, settings.briefings.values()

    def load() -> str:
        Glossary.load()
        Prompts(next(iter(briefings)))
        return str(folder)

    if folder:
        found = [Diagnosis("FAIL", "overrides", fault) for fault in faults(folder)]
        loaded = _tried(settings, "overrides", load)
        yield from found + [loaded] * (loaded.state == "FAIL" or not found)
    for language in dict.fromkeys(code for briefing in briefings for code in briefing.languages):
        if language not in (known := translated()):
            file = f"templates/translations/{language}.yaml"
            fix = f"headings are in English until the overrides folder has {file}"
            fix += f" (there are phrases for {', '.join(known)})"
            yield Diagnosis("-", f"language {language}", fix)


def _models(settings: Settings, llm: Llm) -> Iterator[Diagnosis]:
    with_tools = set()
    if llm.process == "hierarchical":
        with_tools.add(llm.model_of("manager"))
    if any(briefing.deep_dive for briefing in settings.briefings.values()):
        with_tools.add(llm.model_of("investigator"))
    for model in dict.fromkeys([llm.model, *map(llm.model_of, llm.agents)]):
        part = f"model {model}"
        answered = _tried(settings, part, partial(ask_for_json, llm, model))
        yield answered
        if answered.state == "ok" and model in with_tools:
            yield _tried(settings, f"{part}, tools", partial(ask_with_tool, llm, model))
        if day := Endpoint(llm).shutdown_date(model):
            yield Diagnosis("warn", part, f"its provider's shutdown date is {day}. Choose another.")
