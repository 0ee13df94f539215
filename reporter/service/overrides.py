"""Faults in the user's folder of overrides, found before an edition depends on it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

import jinja2

from reporter.errors import UsageError
from reporter.language.rules import Rules, sites_boilerplate
from reporter.resources import CONFIG, TEMPLATES, did_you_mean, merged, read_text, read_yaml
from reporter.stories.cues import general_cues
from reporter.stories.outlets import known_sites
from reporter.stories.subjects import known_subjects

_PHRASES = Path("templates/translations")
_LANGUAGES = Path("config/languages")
_CONFIG_FILES = ("agents", "tasks", "glossary", "boilerplate", "presets", "outlets", "newsletters")
_WORD_FILES = ("cues",)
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


def faults(folder: Path) -> Iterator[str]:
    packaged = [Path("config", f"{name}.yaml") for name in _CONFIG_FILES]
    packaged += [Path("config/words", f"{name}.yaml") for name in _WORD_FILES]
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
