"""A first settings file, with its `.env` and schema."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import set_key
from pydantic import BaseModel, ValidationError

from reporter.errors import UsageError
from reporter.resources import CONFIG, read_yaml
from reporter.settings.editing import dumped
from reporter.settings.loading import DEFAULT, LOCAL, find_settings, problems, validated
from reporter.settings.root import schema
from reporter.settings.sections import PRESETS

_SLOW_RUN = 3600
_COMMENTS = {
    "briefings": "Each key below is permanent: stored editions and unsubscribe links use it.",
    "llm": "The key is REPORTER_LLM__API_KEY in .env. Without this section no model is used.",
    "smtp": "The password (REPORTER_SMTP__PASSWORD) or the OAuth secret is in .env.",
    "operator": "Told when an edition fails or is held.",
    "run_timeout": "Seconds. A local model is slow.",
    "topic": "What the briefing is about, in plain words.",
    "schedule": 'A time of day, or a crontab line such as "0 8 * * 1-5".',
    "feeds": "`reporter sources add URL` finds a site's feed and adds it here.",
    "recipients": "For a longer list, use `reporter subscribers import`.",
}


def subjects() -> dict[str, dict[str, Any]]:
    default = read_yaml(DEFAULT)["briefings"]
    return {**default, **read_yaml(CONFIG / "presets.yaml")["subjects"]}


def providers() -> dict[str, dict[str, Any]]:
    return dict(read_yaml(CONFIG / "presets.yaml")["providers"])


def mail_server(typed: str) -> dict[str, Any]:
    """From a preset's name, or a host with an optional port."""
    host, _, port = typed.partition(":")
    if typed.lower() in ("", "none", "no"):
        return {}
    if "host" in PRESETS.get(host.lower(), {}):
        server = {"preset": host.lower()}
    else:
        server = {"host": typed if "/" in typed else host}
    return server | ({"port": int(port) if port.isdecimal() else port} if port else {})


def fault(section: type[BaseModel], answer: dict[str, Any]) -> str | None:
    """What the settings would say against one answer, whatever else the section still lacks."""
    try:
        section.model_validate(answer)
    except ValidationError as error:
        for problem in problems(error):
            key, _, advice = problem.partition(": ")
            if key.partition(".")[0] in answer:
                return advice[0].upper() + advice[1:]
    return None


@dataclass
class Starter:
    name: str
    briefing: dict[str, Any]
    llm: dict[str, Any] | None = None
    smtp: dict[str, Any] | None = None
    secrets: dict[str, str] = field(default_factory=dict)

    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = {"briefings": {self.name: self.briefing}}
        if self.llm:
            content["llm"] = self.llm
            if self.llm.get("process") == "sequential":
                content["run_timeout"] = _SLOW_RUN
        if self.smtp:
            content["smtp"] = self.smtp
            content["operator"] = self.briefing.get("recipients", [])[:1]
        return {key: value for key, value in content.items() if value}

    def write(self, path: Path) -> None:
        """Nothing is written unless it would load. An existing `.env` keeps its other lines."""
        validated(self.content(), "Not written")
        schema_file, dotenv = path.with_name("reporter.schema.json"), Path(".env")
        text = re.sub(r"(?m)^( *)(\w+):", _commented, dumped(self.content()))
        text = f"# yaml-language-server: $schema={schema_file.name}\n{text}\n"
        variables = dict(self.secrets)
        # Settings that are in use stay in use.
        usual = LOCAL if (found := find_settings()) == DEFAULT else found
        if path != usual and not usual.exists():
            variables["REPORTER_CONFIG"] = os.environ["REPORTER_CONFIG"] = str(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            schema_file.write_text(json.dumps(schema(), indent=1), encoding="utf-8")
            dotenv.touch(0o600)
            present = dotenv.read_bytes()
            for name, value in variables.items():
                if value or name.encode() not in present:
                    set_key(dotenv, name, _quoted(value), quote_mode="never")
        except OSError as error:
            raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None


def _quoted(value: str) -> str:
    """Only where needed, since `docker run --env-file` takes quotes for part of the value."""
    escaped = value.replace("\\", "\\\\").replace("'", "\\'")
    return value if re.fullmatch(r"[\w./:+=@-]*", value) else f"'{escaped}'"


def _commented(key: re.Match[str]) -> str:
    margin, comment = key[1], _COMMENTS.get(key[2])
    gap = margin or "\n"
    return f"{gap}# {comment}\n{key[0]}" if comment else key[0]
