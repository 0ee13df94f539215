"""`reporter doctor`: tries each part that is set up, and gives a failure's cause and fix."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Literal, NamedTuple

import jinja2

from reporter.delivery import probe
from reporter.editions.alerts import stranded
from reporter.editions.schedule import next_run
from reporter.errors import ReporterError, UsageError
from reporter.language.names import Glossary
from reporter.language.rules import Rules, sites_boilerplate
from reporter.llm.probe import ask_for_json, ask_with_tool
from reporter.llm.transport import Endpoint
from reporter.monitoring import scrub
from reporter.resources import (
    CONFIG,
    TEMPLATES,
    did_you_mean,
    merged,
    read_text,
    read_yaml,
    translated,
)
from reporter.settings import Briefing, Llm, Settings
from reporter.sources.probe import probe_sources
from reporter.store.database import Database
from reporter.stories.features import general_cues
from reporter.stories.outlets import known_sites
from reporter.stories.topic import known_subjects
from reporter.writing.prompts import Prompts

_PHRASES = Path("templates/translations")
_LANGUAGES = Path("config/languages")
_CONFIG_FILES = ("agents", "tasks", "glossary", "boilerplate", "presets", "outlets", "newsletters")
# What to do about each file, and each key of a language, that lost its code.
_RETIRED = {
    "kinds.yaml": "Delete it, and mark examples with `reporter feedback`.",
    **dict.fromkeys(
        ("speaks", "other_side", "next_step"), "Delete it: writers now read whole reports."
    ),
    **dict.fromkeys(
        ("names", "ordinary_nouns", "name_characters", "places"),
        "Delete it, and put names that matter in config/glossary.yaml.",
    ),
}
# Maps whose keys are the user's to choose.
_OPEN = ("report.zones", "report.languages")


class Diagnosis(NamedTuple):
    state: Literal["ok", "warn", "FAIL", "-"]
    part: str
    detail: str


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


def _tried(settings: Settings, part: str, check: Callable[[], str | None]) -> Diagnosis:
    try:
        return Diagnosis("ok", part, check() or "")
    except ReporterError as error:
        return Diagnosis("FAIL", part, scrub(str(error), settings))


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
            yield Diagnosis(
                "FAIL", briefing.located(source.source), f"{source.error}. {source.fix}"
            )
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


def faults(folder: Path) -> Iterator[str]:
    """In the user's overrides, found before an edition depends on them."""
    packaged = [Path("config", f"{name}.yaml") for name in _CONFIG_FILES]
    packaged += [Path("config/words/cues.yaml")]
    packaged += [path.relative_to(CONFIG.parent) for path in sorted(TEMPLATES.rglob("*.*"))]
    phrases = merged(*(read_yaml(TEMPLATES / f"translations/{c}.yaml") for c in ("zh", "en")))
    for path in sorted(folder.glob("*.*")) + _nested(folder):
        place = path.relative_to(folder)
        try:
            if place.parent == _PHRASES and place.suffix == ".yaml":
                yield from (f"{path}: {fault}" for fault in _phrases(read_yaml(path), phrases))
            elif place.parent == _LANGUAGES and place.suffix == ".yaml":
                yield from _rules(Rules(str(path), read_yaml(path)), path)
            elif place not in packaged:
                yield from _misplaced(path, place, packaged)
            elif place.parts[0] == "templates":
                jinja2.Environment().parse(read_text(path))
            else:
                yield from _data(path)
        except jinja2.TemplateSyntaxError as error:
            yield f"{path}, line {error.lineno}: {error.message}"
        except UsageError as error:
            yield str(error)


def _data(path: Path) -> Iterator[str]:
    if path.name == "boilerplate.yaml":
        for site in sites_boilerplate().values():
            yield from _rules(site, path)
    elif path.name == "presets.yaml":
        known_subjects()
    elif path.name == "outlets.yaml":
        known_sites()
    elif path.name == "cues.yaml":
        general_cues()


def _misplaced(path: Path, place: Path, packaged: list[Path]) -> Iterator[str]:
    name = path.name.replace(".yml", ".yaml")
    meant = [known for known in packaged if known.name == name]
    if place.parent in (_PHRASES, _LANGUAGES) and place.suffix == ".yml":
        meant = [place.parent / name]
    if name in _RETIRED:
        yield f"{path} is no longer read. {_RETIRED[name]}"
    elif meant:
        yield f"{path} is not read there. Move it to {' or '.join(map(str, meant))}."


def _nested(folder: Path) -> list[Path]:
    """Only where an override is likely, since the folder may be the working one."""
    names = ["config", "templates", *(path.name for path in TEMPLATES.iterdir())]
    return sorted(path for name in names for path in (folder / name).rglob("*.*") if path.is_file())


def _rules(own: Rules, path: Path) -> Iterator[str]:
    known = _packaged_rules()
    for key in own.named():
        if key in _RETIRED:
            yield f"{path}: {key} is no longer read. {_RETIRED[key]}"
        elif key not in known:
            yield f"{path}: {key} is not a rule. {did_you_mean(key, known)}"
        elif isinstance(known[key], list):
            own.pattern(key)


@cache
def _packaged_rules() -> dict[str, Any]:
    files = sorted((CONFIG / "languages").iterdir())
    return {key: value for file in files for key, value in read_yaml(file).items()}


def _phrases(own: dict[Any, Any], packaged: dict[str, Any], above: str = "") -> Iterator[str]:
    for key, phrase in own.items():
        name, known = f"{above}{key}", packaged.get(key)
        if known is None:
            yield f"{name} is not a phrase. {did_you_mean(key, packaged)}"
        elif phrase is None or name in _OPEN:
            continue
        elif isinstance(known, dict) and not (above and known.keys() <= {"one", "other"}):
            if isinstance(phrase, dict):
                yield from _phrases(phrase, known, f"{name}.")
            else:
                yield f"{name} must have its own `key: value` lines indented below."
        elif not isinstance(phrase.get("other") if isinstance(phrase, dict) else phrase, str):
            yield f"{name} must be text in quotes, or forms with an `other`."
        elif not _braces(phrase) <= _braces(known) | {"count"}:
            yield f"{name} may have {', '.join(sorted(_braces(known))) or 'nothing'} in braces."


def _braces(phrase: Any) -> set[str]:
    text = " ".join(map(str, phrase.values())) if isinstance(phrase, dict) else str(phrase)
    try:
        return {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    except ValueError:
        return {"{"}
