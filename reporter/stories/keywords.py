"""Finding a user's keyword or muted term in a text."""

import re
from collections.abc import Callable

from reporter.language.names import Glossary
from reporter.stories.features import canonical


class Phrase:
    """Matches as written, or in any form that `split` makes equal to it."""

    def __init__(self, phrase: str, split: Callable[[str], list[str]], glossary: Glossary) -> None:
        self.text = phrase
        # "IT" and "WHO" are not "it" and "who".
        case = re.NOFLAG if phrase.isupper() and len(phrase) <= 3 else re.IGNORECASE
        before = "(?<![A-Za-z0-9])" if re.match("[A-Za-z0-9]", phrase) else ""
        after = "(?![A-Za-z])" if re.search("[A-Za-z0-9]$", phrase) else ""
        self._written = re.compile(before + re.escape(phrase) + after, case)
        # Splitting drops signs and small words, and would make "C++" or "The Line" match too much.
        parts = split(canonical(phrase, glossary))
        whole = re.fullmatch(r"[\w -]+", phrase) and all(map(split, phrase.split()))
        self._parts = parts if whole else []
        self.meaning = " ".join(self._parts) or phrase
        """Equal for two forms of one phrase, such as a word and its translation."""

    def is_in(self, text: str, parts: list[str]) -> bool:
        """`parts` is the text, split."""
        return has_run(parts, self._parts) or bool(self.text and self._written.search(text))


def has_run(parts: list[str], run: list[str]) -> bool:
    return bool(run) and run[0] in parts and f" {' '.join(run)} " in f" {' '.join(parts)} "
