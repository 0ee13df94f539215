"""Finding a user's keyword or muted term in a text."""

import re
from collections.abc import Callable

from reporter.language.names import Glossary
from reporter.stories.features import canonical


class Phrase:
    """Matches as written, or in any form that `split` makes equal to it."""

    def __init__(
        self, phrase: str, split: Callable[[str, str], list[str]], glossary: Glossary
    ) -> None:
        self.text = phrase
        # "IT" and "WHO" are not "it" and "who".
        case = re.NOFLAG if phrase.isupper() and len(phrase) <= 3 else re.IGNORECASE
        before = "(?<![A-Za-z0-9])" if re.match("[A-Za-z0-9]", phrase) else ""
        after = "(?![A-Za-z])" if re.search("[A-Za-z0-9]$", phrase) else ""
        self._written = re.compile(before + re.escape(phrase) + after, case)
        self._split, self._canonical = split, canonical(phrase, glossary)
        self._runs: dict[str, list[str]] = {}
        self.meaning = " ".join(self._run("en")) or phrase
        """Equal for two forms of one phrase, such as a word and its translation."""

    def is_in(self, text: str, parts: list[str], language: str = "en") -> bool:
        """`parts` is the text, split as `language`."""
        run = self._run(language)
        if run and run[0] in parts and f" {' '.join(run)} " in f" {' '.join(parts)} ":
            return True
        return bool(self.text and self._written.search(text))

    def _run(self, language: str) -> list[str]:
        """Splitting drops signs and small words, which would let "C++" or "The Line" match much."""
        if language not in self._runs:
            kept = all(self._split(word, language) for word in self.text.split())
            whole = kept and re.fullmatch(r"[\w -]+", self.text)
            self._runs[language] = self._split(self._canonical, language) if whole else []
        return self._runs[language]
