"""What is known of common subjects: `known_subjects` in `config/presets.yaml`."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from reporter.errors import UsageError
from reporter.resources import CONFIG, overlaid
from reporter.stories.cues import any_of

_FILE = "presets.yaml"


def _split(given: object) -> object:
    return re.split(r"\s*[,，]\s*", given.strip()) if isinstance(given, str) else given


def _compiled(given: object) -> object:
    return any_of(given, _FILE) if isinstance(given, str | list) else given


_Words = Annotated[tuple[str, ...], BeforeValidator(_split)]


class KnownSubject(BaseModel):
    model_config = ConfigDict(extra="forbid")

    names: _Words
    related: dict[str, _Words] = {}
    lower: dict[str, Annotated[re.Pattern[str], BeforeValidator(_compiled)]] = {}


@cache
def known_subjects(overrides: Path | None) -> list[KnownSubject]:
    entries = overlaid(CONFIG / _FILE, overrides)["known_subjects"]
    try:
        return list(TypeAdapter(dict[str, KnownSubject]).validate_python(entries).values())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("known_subjects", *first["loc"])))
        raise UsageError(
            f"{(overrides or CONFIG.parent) / 'config' / _FILE}: {place}: {first['msg']}."
        ) from None
