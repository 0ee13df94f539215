"""The agents' and tasks' texts, from `config/` and the user's overrides."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError, meta
from pydantic import ValidationError

from reporter.errors import UsageError
from reporter.resources import CONFIG, did_you_mean, overlaid, overrides_in_use, read_yaml
from reporter.settings import Briefing
from reporter.settings.sections import AgentName, AgentTuning

# Sections to which a user may add keys.
_OPEN = ("parts", "specialties")


class Prompts:
    def __init__(self, briefing: Briefing) -> None:
        overrides = overrides_in_use()
        self.agents = overlaid(CONFIG / "agents.yaml")
        self.tasks = overlaid(CONFIG / "tasks.yaml")
        self._folder = (overrides / "config") if overrides else CONFIG
        self._jinja = Environment(
            loader=DictLoader(self.tasks["parts"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            keep_trailing_newline=True,
        )
        self._jinja.globals["briefing"] = briefing
        self._compiled = cache(self._jinja.from_string)
        if overrides:
            self._check(self._folder / "tasks.yaml", ())
            self._check(self._folder / "agents.yaml", AgentTuning.model_fields)

    def fill(self, text: str, **values: Any) -> str:
        """Values are inserted as they are: braces in the news are never expanded."""
        try:
            return self._compiled(text).render(values).strip()
        except Exception as error:  # A template is a program, and can fail as any does.
            opening = " ".join(text.split())[:40]
            raise UsageError(f"{self._folder}: the prompt “{opening}…”: {error}") from None

    def _check(self, path: Path, tunable: Collection[str]) -> None:
        """Now, so that a fault does not wait for the day on which its prompt is first used."""
        if path.is_file() and (fault := next(self._faults(path, tunable), None)):
            raise UsageError(f"{path}: {fault}")

    def _faults(self, path: Path, tunable: Collection[str]) -> Iterator[str]:
        packaged = read_yaml(CONFIG / path.name)
        for name, section in read_yaml(path).items():
            if name not in packaged:
                yield f"{name} is unknown or retired (CHANGELOG.md). {did_you_mean(name, packaged)}"
            elif not isinstance(section, dict):
                example = next(key for key in packaged[name] if key != "agent")
                yield f"{name}: write its keys indented below it, such as `{example}:`."
            else:
                known = dict.fromkeys([*packaged[name], *tunable])
                for key, value in section.items():
                    if key not in known and name not in _OPEN:
                        yield f"{name}.{key} is unknown. {did_you_mean(key, known)}"
                    elif fault := self._fault(key, value, key in tunable):
                        yield f"{name}.{key}: {fault}"

    def _fault(self, key: str, value: Any, is_tuning: bool) -> str | None:
        if is_tuning:
            try:
                AgentTuning.model_validate({key: value}, strict=True)
            except ValidationError as error:
                return f"{error.errors()[0]['msg']}."
            return None if value is not None else "give a value, or remove the line."
        if not isinstance(value, str):
            return "write text here, on indented lines after a `|`."
        if key == "agent" and value not in get_args(AgentName):
            return f"there is no such agent. {did_you_mean(value, get_args(AgentName))}"
        return self._template_fault(value)

    def _template_fault(self, text: str) -> str | None:
        try:
            included = meta.find_referenced_templates(self._jinja.parse(text))
        except TemplateSyntaxError as error:
            return f"line {error.lineno} of its text: {error.message}"
        parts = self.tasks["parts"]
        for part in filter(None, included):
            if isinstance(parts, dict) and part not in parts:
                return f"there is no part {part}. {did_you_mean(part, parts)}"
        return None
