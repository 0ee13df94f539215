"""What is particular to a language: `config/languages/CODE.yaml`, under the user's own file."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from reporter.errors import UsageError
from reporter.resources import CONFIG, overlaid, overrides_in_use

MORE = "more_"
"""A user's key replaces the packaged words or patterns, unless it starts so and adds to them."""


class Rules:
    """A key that the file lacks is empty, so a language needs no file to work."""

    def __init__(self, origin: str, content: dict[str, Any]) -> None:
        self._origin = origin
        self._content = content
        self._words: dict[str, frozenset[str]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def get(self, key: str, default: Any = None) -> Any:
        return self._content.get(key, default)

    def words(self, key: str) -> frozenset[str]:
        """Words with spaces between them, or a list of words and phrases. In lower case."""
        if key not in self._words:
            listed = (one if type(one) is list else str(one).split() for one in self._given(key))
            self._words[key] = frozenset(str(word).lower() for one in listed for word in one)
        return self._words[key]

    def pattern(self, key: str) -> re.Pattern[str]:
        """A list of regular expressions, as one that matches where any of them does."""
        if key not in self._patterns:
            listed = (one if type(one) is list else [one] for one in self._given(key))
            either = "|".join(f"(?:{pattern})" for one in listed for pattern in one)
            try:
                self._patterns[key] = re.compile(either or "(?!)", re.MULTILINE)
            except re.error as error:
                fault = f"{self._origin}: `{key}` has a faulty regular expression: {error.msg}."
                raise UsageError(fault) from None
        return self._patterns[key]

    def _given(self, key: str) -> list[Any]:
        return [one for one in (self.get(key), self.get(MORE + key)) if one]


def rules(language: str) -> Rules:
    return _read(language, overrides_in_use())


@cache
def _read(language: str, overrides: Path | None) -> Rules:
    name = f"languages/{language}.yaml"
    return Rules(f"config/{name}", overlaid(CONFIG / name, overrides))
