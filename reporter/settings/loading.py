"""From a file and the environment to settings, or to a message with the file, key and fix."""

import io
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv import load_dotenv
from dotenv.parser import parse_stream
from pydantic import ValidationError

from reporter.errors import UsageError
from reporter.resources import CONFIG, parse_yaml, read_text, use_overrides
from reporter.settings.error_messages import problems, stray_variables
from reporter.settings.root import Settings

log = logging.getLogger(__name__)

LOCAL = Path("config/reporter.yaml")
DEFAULT = CONFIG / "default.yaml"
_MOST_CHARACTERS = 1_000_000
_LOOKALIKES = ("config/reporter.yml", "config/reporter.yaml.txt", "reporter.yaml", "reporter.yml")


def find_settings(given: Path | None = None) -> Path:
    """Also reads `.env`, since that may name the file."""
    if (dotenv := Path(".env")).is_file():
        _load_dotenv(read_text(dotenv))
    if given:
        return given
    named = [Path(name) for name in os.getenv("REPORTER_CONFIG", "").split(os.pathsep) if name]
    places = named or [LOCAL, DEFAULT]
    return next(filter(os.path.exists, places), places[-1])


def _load_dotenv(text: str) -> None:
    for line in parse_stream(io.StringIO(text)):
        if line.error or (line.key and (line.value is None or ":" in line.key)):
            raise UsageError(f".env, line {line.original.line}: write NAME=value.")
    # A password may have a dollar sign in it.
    load_dotenv(stream=io.StringIO(text), interpolate=False)


def load_settings(given: Path | None = None) -> Settings:
    path = find_settings(given)
    if not path.exists():
        named = "" if given else " (from REPORTER_CONFIG)"
        raise UsageError(f"There is no {path}{named}. `reporter init` writes a settings file.")
    content = parsed(read_text(path), path) or {}
    if not isinstance(content, dict):
        raise UsageError(f"{path}: write `key: value` lines, starting with `briefings:`.")
    for stray in stray_variables():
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


def _oversights(path: Path, content: dict[Any, Any], settings: Settings) -> Iterator[str]:
    """What has no effect, though it looks as if it were meant to."""
    for section, key in (("llm", "model"), ("smtp", "host")):
        if section in content and getattr(settings, section) is None:
            yield f"{path}: {section} is blank, so it is off. Indent `{key}: ...` below it."
    if path == DEFAULT:
        for name in filter(os.path.isfile, _LOOKALIKES):
            yield f"{name} is not read. Move it to {LOCAL}, or name it with --config."


def validated(content: dict[Any, Any], origin: str) -> Settings:
    # The library takes names with a leading underscore as its own options.
    keys = {str(key).strip().lstrip("_"): value for key, value in content.items()}
    try:
        return Settings(**keys)
    except ValidationError as error:
        raise UsageError("\n".join(f"{origin}: {each}" for each in problems(error))) from None
