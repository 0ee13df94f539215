"""How `REPORTER_` variables meet the settings file."""

import logging
from collections.abc import Iterator
from typing import Any

log = logging.getLogger(__name__)

PREFIX = "REPORTER_"
_SECRETS = {"api_key", "headers", "password", "client_secret", "refresh_token", "url", "secret"}


def spelled(key: object) -> str:
    """As a key stands in a variable's name."""
    return str(key).upper().replace("-", "_")


def fitted(variables: dict[str, Any], file: Any, prefix: str = PREFIX) -> dict[str, Any]:
    """Under the file's own keys, and without secrets for a section that the file does not have.

    A key left in `.env` would otherwise switch a model on, and go to the default provider.
    """
    written = {spelled(k): k for k in file if file[k] is not None} if isinstance(file, dict) else {}
    kept = {}
    for name, value in variables.items():
        key = written.get(spelled(name))
        inner = f"{prefix}{spelled(name)}__"
        if not isinstance(value, dict):
            kept[key or name] = value
        elif key is not None:
            kept[key] = fitted(value, file[key], inner)
        elif name != "headers" and all(_SECRETS.intersection(path) for path in _paths(value)):
            for path in _paths(value):
                variable = inner + spelled("__".join(path))
                log.warning("%s is not used: the settings have no %s section.", variable, name)
        else:
            kept[name] = value
    return kept


def _paths(section: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in section.items():
        for rest in _paths(value) if isinstance(value, dict) else [()]:
            yield (key, *rest)
