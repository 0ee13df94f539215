"""What is particular to a language: `config/languages/CODE.yaml`, under the user's own file."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from reporter.errors import UsageError
from reporter.resources import CONFIG, overlaid, overrides_in_use


class Rules:
    """A key that the file lacks is empty, so a language needs no file to work."""

    def __init__(self, name: str, content: dict[str, Any]) -> None:
        self._name = name
        self._content = content
        self._words: dict[str, frozenset[str]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def get(self, key: str, default: Any = None) -> Any:
        return self._content.get(key, default)

    def words(self, key: str) -> frozenset[str]:
        """Words with spaces between them, or a list of words and phrases. In lower case."""
        if key not in self._words:
            given = self.get(key) or []
            listed = given if isinstance(given, list) else str(given).split()
            self._words[key] = frozenset(str(word).lower() for word in listed)
        return self._words[key]

    def pattern(self, key: str) -> re.Pattern[str]:
        """A list of regular expressions, as one that matches where any of them does."""
        if key not in self._patterns:
            given = self.get(key) or ["(?!)"]
            either = "|".join(f"(?:{one})" for one in (given if type(given) is list else [given]))
            try:
                self._patterns[key] = re.compile(either, re.MULTILINE)
            except re.error as error:
                fault = f"{self._name}: `{key}` has a faulty regular expression: {error.msg}."
                raise UsageError(fault) from None
        return self._patterns[key]


def rules(language: str) -> Rules:
    return _read(language, overrides_in_use())


@cache
def _read(language: str, overrides: Path | None) -> Rules:
    name = f"languages/{language}.yaml"
    return Rules(f"config/{name}", overlaid(CONFIG / name, overrides))
