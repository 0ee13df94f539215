"""What is known of common subjects: `known_subjects` in `config/presets.yaml`."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from reporter.errors import UsageError
from reporter.resources import CONFIG, customisable, overlaid, overrides_in_use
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


@customisable
def known_subjects() -> list[KnownSubject]:
    entries = overlaid(CONFIG / _FILE)["known_subjects"]
    try:
        return list(TypeAdapter(dict[str, KnownSubject]).validate_python(entries).values())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("known_subjects", *first["loc"])))
        raise UsageError(
            f"{(overrides_in_use() or CONFIG.parent) / 'config' / _FILE}: {place}: {first['msg']}."
        ) from None
