"""From a file and the environment to settings, or to a fix that never quotes a value."""

import io
import logging
import os
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from dotenv import load_dotenv
from dotenv.parser import parse_stream
from pydantic import BaseModel, SecretStr, ValidationError
from pydantic_core import ErrorDetails

from reporter.errors import UsageError
from reporter.resources import CONFIG, did_you_mean, parse_yaml, read_text, use_overrides
from reporter.settings.root import PREFIX, Settings, spelled

log = logging.getLogger(__name__)

LOCAL = Path("config/reporter.yaml")
DEFAULT = CONFIG / "default.yaml"
_MOST_CHARACTERS = 1_000_000
_LOOKALIKES = ("config/reporter.yml", "config/reporter.yaml.txt", "reporter.yaml", "reporter.yml")
# What other tools call these settings.
_SYNONYMS = {
    "user": "username",
    "from": "sender",
    "to": "recipients",
    "cron": "schedule",
    "time": "schedule",
    "tz": "timezone",
    "sources": "feeds",
    "rss": "feeds",
    "tls": "security",
    "ssl": "security",
    "server": "host",
    "mail": "smtp",
    "email": "smtp",
    "key": "api_key",
}
_TYPES = ("constrained-", "dict[")
_ADVICE = {
    "missing": "this is required. Add it",
    "dict_type": "write a section here, with its own `key: value` lines indented below",
    "string_type": "write text here; put it in quotes if it has a colon or brackets",
    "bool_parsing": "write true or false",
    "bool_type": "write true or false",
    "int_parsing": "write a whole number, with no unit or commas",
    "float_parsing": "write a number such as 30 or 0.5, with no unit or commas",
    "string_too_short": "this cannot be empty",
    "too_short": "name at least one",
}
# The last two are what Kubernetes sets for a service of this name.
_NOT_SETTINGS = ("CONFIG", "SERVICE_", "PORT")
_USUAL = {
    "llm.api_key": "OPENAI_API_KEY",
    "llm.base_url": "OPENAI_BASE_URL",
    "github_token": "GITHUB_TOKEN",
    "sentry_dsn": "SENTRY_DSN",
}


def find_settings(given: Path | None = None) -> Path:
    """Also reads `.env`, since that may name the file."""
    if (dotenv := Path(".env")).is_file():
        _load_dotenv(read_text(dotenv))
    if given:
        return given
    named = [Path(name) for name in os.getenv("REPORTER_CONFIG", "").split(os.pathsep) if name]
    places = named or [LOCAL, DEFAULT]
    return next(filter(os.path.exists, places), places[-1])


def load_settings(given: Path | None = None) -> Settings:
    path = find_settings(given)
    if not path.exists():
        named = "" if given else " (from REPORTER_CONFIG)"
        raise UsageError(f"There is no {path}{named}. `reporter init` writes a settings file.")
    content = parsed(read_text(path), path) or {}
    if not isinstance(content, dict):
        raise UsageError(f"{path}: write `key: value` lines, starting with `briefings:`.")
    for stray in _stray_variables():
        log.warning("%s", stray)
    settings = validated(content, str(path))
    use_overrides(settings.overrides)
    for oversight in _oversights(path, content, settings):
        log.warning("%s", oversight)
    return settings


def parsed(text: str, path: Path) -> Any:
    if len(text) > _MOST_CHARACTERS:
        raise UsageError(f"{path} is over {_MOST_CHARACTERS:,} characters. Is it the right file?")
    return parse_yaml(text, path)


def validated(content: dict[Any, Any], origin: str) -> Settings:
    # The library takes names with a leading underscore as its own options.
    keys = {str(key).strip().lstrip("_"): value for key, value in content.items()}
    try:
        return Settings(**keys)
    except ValidationError as error:
        raise UsageError("\n".join(f"{origin}: {each}" for each in problems(error))) from None


def problems(error: ValidationError) -> list[str]:
    return list(dict.fromkeys(map(_explain, _causes(error.errors()))))


def _load_dotenv(text: str) -> None:
    for line in parse_stream(io.StringIO(text)):
        if line.error or (line.key and (line.value is None or ":" in line.key)):
            raise UsageError(f".env, line {line.original.line}: write NAME=value.")
    # A password may have a dollar sign in it.
    load_dotenv(stream=io.StringIO(text), interpolate=False)


def _oversights(path: Path, content: dict[Any, Any], settings: Settings) -> Iterator[str]:
    """What has no effect, though it looks as if it were meant to."""
    for section, key in (("llm", "model"), ("smtp", "host")):
        if section in content and getattr(settings, section) is None:
            yield f"{path}: {section} is blank, so it is off. Indent `{key}: ...` below it."
    if path == DEFAULT:
        for name in filter(os.path.isfile, _LOOKALIKES):
            yield f"{name} is not read. Move it to {LOCAL}, or name it with --config."


def _stray_variables() -> Iterator[str]:
    """Those that the library passes over. One inside a known section is refused like any key."""
    for variable in os.environ:
        name = variable.upper().removeprefix(PREFIX)
        if name == variable.upper() or name.startswith(_NOT_SETTINGS):
            continue
        if name.partition("__")[0].lower() not in Settings.model_fields:
            known = ["CONFIG", *(spelled("__".join(path)) for path in _places(Settings, ()))]
            close = get_close_matches(name, known, n=1)
            close = close or [each for each in known if each.endswith(f"__{name}")]
            guess = f" Did you mean {PREFIX}{close[0]}?" if close else ""
            yield f"{variable} is not a setting, and is ignored.{guess}"


def _causes(errors: Sequence[ErrorDetails]) -> Iterator[ErrorDetails]:
    """Without "too short" for a list that is only so because an entry of it was refused."""
    for error in errors:
        depth = len(error["loc"])
        if not any(len(e["loc"]) > depth and e["loc"][:depth] == error["loc"] for e in errors):
            yield error


def _explain(error: ErrorDetails) -> str:
    # The library also lists which of a value's allowed types it was trying.
    path = [str(part) for part in error["loc"] if not str(part).startswith(_TYPES)]
    if error["type"] == "extra_forbidden":
        # Without its space, a whole `password:value` is taken for the key.
        path[-1], *value = re.split("[:：=]", path[-1])
        spacing = "write `key: value`, with a plain colon and then a plain space"
        problem = spacing if value else f"unknown setting. {_suggestion(path)}"
    elif error["type"] == "model_type":
        keys = ", ".join(_keys_in(path)[:6])
        problem = f"write a section here, with `key: value` lines indented below, such as {keys}"
    elif path[-1:] == ["[key]"] and error["type"] == "string_pattern_mismatch":
        problem = "use up to 40 Latin letters, digits, - and _ for this key"
    else:
        problem = _ADVICE.get(error["type"], error["msg"].removeprefix("Value error, "))
    key = ".".join(path).removesuffix(".[key]") + _origin(path, error["input"])
    return f"{key}: {problem.rstrip('.')}.".replace("?.", "?").removeprefix(": ")


def _origin(path: list[str], given: Any) -> str:
    if (variable := PREFIX + spelled("__".join(path))) in os.environ:
        return f" (from {variable})"
    text = given.get_secret_value() if isinstance(given, SecretStr) else given
    usual = _USUAL.get(".".join(path))
    return f" (from {usual})" if usual and text == os.environ.get(usual) else ""


def _keys_in(section: Sequence[str]) -> list[str]:
    return [key for *above, key in _places(Settings, ()) if _fits(above, section)]


def _suggestion(path: list[str]) -> str:
    places = list(_places(Settings, ()))
    *parents, typed = path
    beside = _keys_in(parents)
    wanted = _SYNONYMS.get(typed.lower(), typed.lower())
    if wanted not in beside and (elsewhere := [p for p in places if p[-1] == typed]):
        return f"Did you mean {'.'.join(elsewhere[0])}? Check the indent"
    return did_you_mean(wanted, beside)


def _fits(pattern: Sequence[str], path: Sequence[str]) -> bool:
    named = [part for part in path if not part.isdecimal()]
    same = all(wanted in ("NAME", part) for wanted, part in zip(pattern, named, strict=False))
    return len(pattern) == len(named) and same


def _places(kind: Any, above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Every setting's path, with NAME where the user chooses the key."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield (*above, name)
            yield from _places(field.annotation, (*above, name))
    is_mapping = getattr(kind, "__origin__", None) is dict
    for inner in get_args(kind):
        yield from _places(inner, (*above, "NAME") if is_mapping else above)
