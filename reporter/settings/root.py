"""The whole settings file: how `REPORTER_` variables meet it, and its JSON Schema."""

import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, SecretStr, StringConstraints, model_validator
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from reporter.errors import UsageError
from reporter.settings.briefing import Briefing
from reporter.settings.fields import Address, FullPath, Section, Token, Words
from reporter.settings.sections import Chat, Endpoints, Fetch, Llm, Smtp, Web
from reporter.settings.sources import Feed

log = logging.getLogger(__name__)

PREFIX = "REPORTER_"
_SECRETS = {"api_key", "headers", "password", "client_secret", "refresh_token", "url", "secret"}


# Keys become folder names, links and mail headers.
Key = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")]


def _existing(folder: Path) -> Path:
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}")
    return folder


def _secret(variable: str) -> Any:
    return Field(
        default_factory=lambda: SecretStr(value) if (value := os.environ.get(variable)) else None
    )


class Settings(Section, BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_nested_delimiter="__",
        env_ignore_empty=True,
        enable_decoding=False,
    )

    briefings: dict[Key, Briefing] = Field(min_length=1)
    """Each key is permanent: stored rows and unsubscribe links use it."""
    data_dir: FullPath = Path("data")
    """The database and the reports."""
    database_url: SecretStr | None = None
    """A PostgreSQL URL, for several replicas. SQLite in the data folder by default."""
    overrides: Annotated[FullPath, AfterValidator(_existing)] | None = None
    """A folder whose `templates/` and `config/` take precedence over the packaged ones."""
    run_timeout: float = Field(900, gt=0)
    """Seconds for collecting, writing and reviewing."""
    operator: Words[Address] = ()
    """Who is told when something goes wrong."""
    log_format: Literal["plain", "json"] = "plain"
    github_token: Token | None = _secret("GITHUB_TOKEN")
    """GITHUB_TOKEN by default."""
    sentry_dsn: Token | None = _secret("SENTRY_DSN")
    """SENTRY_DSN by default."""
    llm: Llm | None = None
    """Absent: editions are extracted, with no model."""
    smtp: Smtp | None = None
    """Absent: no mail is owed, and a preview .eml is written."""
    chat: dict[Key, Chat] = Field(default_factory=dict)
    web: Web = Field(default_factory=Web)
    fetch: Fetch = Field(default_factory=Fetch)
    endpoints: Endpoints = Field(default_factory=Endpoints)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        variables = _fitted(env_settings(), init_settings())
        return InitSettingsSource(settings_cls, variables), init_settings

    @model_validator(mode="after")
    def _chats_are_defined(self) -> Self:
        for name, briefing in self.briefings.items():
            rooms = {"chat": briefing.chat, "editors_chat": briefing.editors_chat}
            rooms["urgent.chat"] = briefing.urgent.chat if briefing.urgent else ()
            for key, named in rooms.items():
                if missing := sorted(set(named) - set(self.chat)):
                    raise ValueError(
                        f"briefings.{name}.{key} names {missing[0]}; "
                        "define it under the top-level chat"
                    )
            if both := sorted(set(briefing.chat) & set(briefing.editors_chat)):
                raise ValueError(
                    f"briefings.{name} has {both[0]} in chat and in editors_chat, which would let "
                    "its readers edit; give the editors a room of their own"
                )
        return self

    @model_validator(mode="after")
    def _urgency_can_be_judged(self) -> Self:
        for name, briefing in self.briefings.items():
            if briefing.urgent and not (briefing.watch or self.llm):
                raise ValueError(
                    f"briefings.{name}.urgent needs names under `watch`, or an `llm` section"
                )
        return self

    @model_validator(mode="after")
    def _pages_name_real_briefings(self) -> Self:
        for key in ("signup", "public_archive"):
            names = getattr(self.web, key)
            if not isinstance(names, bool) and (missing := set(names) - set(self.briefings)):
                known = ", ".join(self.briefings)
                raise ValueError(f"web.{key} names {min(missing)}; the briefings are {known}")
        return self

    def for_a_dry_run(self, data_dir: Path) -> Self:
        """With a database of its own, and nobody to mail, post to or wait for."""
        unattended = {"approval": False, "chat": (), "deep_dive": False}
        briefings = {key: one.model_copy(update=unattended) for key, one in self.briefings.items()}
        apart = {"data_dir": data_dir, "database_url": None, "smtp": None, "briefings": briefings}
        return self.model_copy(update=apart)

    def editors_addresses(self, name: str) -> Sequence[str]:
        return self.briefings[name].editors or self.operator

    def editors_of(self, name: str) -> list[str]:
        """Who may use the editor's page: addresses, and rooms as `chat:NAME`."""
        rooms = self.briefings[name].editors_chat
        return [*self.editors_addresses(name), *(f"chat:{room}" for room in rooms)]

    def briefing_named(self, name: str | None) -> str:
        """The briefing that a command means: the one it names, or the only one."""
        known = ", ".join(self.briefings)
        if name is None and len(self.briefings) > 1:
            raise UsageError(f"Name a briefing with --briefing: {known}.")
        if name is not None and name not in self.briefings:
            raise UsageError(f"There is no briefing {name!r}. The settings have: {known}.")
        return name or next(iter(self.briefings))


def schema() -> dict[str, Any]:
    return Settings.model_json_schema(schema_generator=_TypedSchema)


def spelled(key: object) -> str:
    """As a key stands in a variable's name."""
    return str(key).upper().replace("-", "_")


class _TypedSchema(GenerateJsonSchema):
    """Also allows the short forms that the settings take, so that an editor does not flag them."""

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        many = super().tuple_schema(schema)
        return {"anyOf": [many, many["items"]]}

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        text = super().str_schema(schema)
        return text if "pattern" in text else text | {"type": ["string", "number"]}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        whole = super().model_schema(schema)
        name = schema["cls"].__name__
        if name in ("Smtp", "Chat"):
            whole.pop("required")  # A preset or the environment may supply these.
        if name == "Smtp":
            whole["properties"]["preset"]["anyOf"].append({"const": 163})
        short = "string" if issubclass(schema["cls"], Feed) else {"GitHub": "boolean"}.get(name)
        return {"anyOf": [{"type": short}, whole]} if short else whole


def _fitted(variables: dict[str, Any], file: Any, prefix: str = PREFIX) -> dict[str, Any]:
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
            kept[key] = _fitted(value, file[key], inner)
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
