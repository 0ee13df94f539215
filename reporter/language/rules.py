"""What is particular to a language or a publisher: packaged data, under the user's own."""

import re
from typing import Any
from urllib.parse import urlsplit

from reporter.errors import UsageError
from reporter.resources import CONFIG, customisable, overlaid

_MORE = "more_"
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

    def named(self) -> list[str]:
        return [str(key).removeprefix(_MORE) for key in self._content]

    def words(self, key: str) -> frozenset[str]:
        """Words with spaces between them, or a list of words and phrases. In lower case."""
        if key not in self._words:
            listed = (one if type(one) is list else str(one).split() for one in self._given(key))
            self._words[key] = frozenset(str(word).lower() for one in listed for word in one)
        return self._words[key]

    def meanings(self, key: str) -> dict[str, str]:
        """Of each spelling in `meaning: spelling|spelling` lines."""
        found: dict[str, str] = {}
        for table in self._given(key):
            texts = [*table, *table.values()] if isinstance(table, dict) else [None]
            if not all(isinstance(text, str) and text for text in texts):
                raise UsageError(f'{self._origin}: `{key}` takes `"meaning": word|word` lines.')
            found |= {word: name for name, row in table.items() for word in row.split("|") if word}
        return found

    def pattern(self, key: str) -> re.Pattern[str]:
        """A list of regular expressions, as one that matches where any of them does."""
        if key not in self._patterns:
            either = "|".join(f"(?:{pattern})" for pattern in self.listed(key))
            try:
                self._patterns[key] = re.compile(either or "(?!)", re.MULTILINE)
            except re.error as error:
                fault = f"{self._origin}: `{key}` has a faulty regular expression: {error.msg}."
                raise UsageError(fault) from None
        return self._patterns[key]

    def listed(self, key: str) -> list[str]:
        lists = (one if type(one) is list else [one] for one in self._given(key))
        return [str(entry) for one in lists for entry in one]

    def _given(self, key: str) -> list[Any]:
        return [one for one in (self.get(key), self.get(_MORE + key)) if one]


def boilerplate(url: str) -> list[Rules]:
    """For every site, and then for the site of this address."""
    known = sites_boilerplate()
    return [known[site] for site in ("everyone", *domains(url)) if site in known]


def domains(url: str) -> list[str]:
    """Those under which its site may be listed, the most exact first."""
    labels = (urlsplit(url).hostname or "").split(".")[-4:]
    return [".".join(labels[start:]) for start in range(len(labels))]


@customisable
def sites_boilerplate() -> dict[str, Rules]:
    sites = {}
    for site, content in overlaid(CONFIG / "boilerplate.yaml").items():
        origin = f"config/boilerplate.yaml, {site}"
        if not isinstance(content, dict):
            raise UsageError(f"{origin}: indent keys such as `not_news` below the site.")
        sites[str(site).removeprefix("www.")] = Rules(origin, content)
    return sites


@customisable
def rules(language: str) -> Rules:
    name = f"languages/{language}.yaml"
    return Rules(f"config/{name}", overlaid(CONFIG / name))
