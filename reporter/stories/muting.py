"""The settings that keep a story off the page, whatever it is worth."""

from collections.abc import Sequence

from reporter.language.names import Glossary
from reporter.language.words import words
from reporter.settings.briefing import Briefing
from reporter.stories.features import Features, canonical
from reporter.stories.keywords import Phrase


class Muting:
    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._glossary = glossary
        self._excluded = [Phrase(term, words, glossary) for term in briefing.exclude]
        known = (*briefing.readers_know, *briefing.languages) if briefing.readers_know else ()
        self._known = {code.partition("-")[0] for code in known}

    def objection(self, texts: Sequence[Features]) -> str:
        """Why the story of these texts may not run. Empty if it may."""
        for text in texts if self._excluded else ():
            parts = words(canonical(text.title, self._glossary), text.language)
            for phrase in self._excluded:
                if phrase.is_in(text.title, parts, text.language):
                    return f"Muted: a headline has “{phrase.text}”."
        languages = {text.language for text in texts}
        if self._known and self._known.isdisjoint(languages):
            return (
                f"Only in a language that the readers do not know: {', '.join(sorted(languages))}."
            )
        return ""
