"""What is wrong with the settings and how to mend it, without ever quoting a value."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, SecretStr, ValidationError
from pydantic_core import ErrorDetails

from reporter.resources import did_you_mean
from reporter.settings.environment import PREFIX, spelled
from reporter.settings.root import Settings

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


def problems(error: ValidationError) -> list[str]:
    return list(dict.fromkeys(map(_explain, _causes(error.errors()))))


def stray_variables() -> Iterator[str]:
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
