"""Whether a page tells an item's story, or is a wall, a bot check or another story.

It goes by the item's own words, so it needs no list of what walls say in each language.
"""

from reporter.language.detection import language_of
from reporter.language.words import words

_LEAD = 400
# Stemmers leave some endings on, and some languages have no stemmer.
_STEM = 5
_MOST = 0.75
# A page of fewer bytes may be an article's first lines, and then a wall.
_SHORT = 1500


class Subject:
    def __init__(self, title: str, summary: str = "", source: str = "") -> None:
        self._title = title
        self._language = language_of(f"{title} {summary[:_LEAD]}")
        # A wall names its site, and so do some headlines.
        site = self._terms(source)
        self._headline = self._terms(title) - site or self._terms(title)
        self._known = self._headline | self._terms(summary[:_LEAD]) - site

    def is_named_by(self, titles: str) -> bool:
        return _share(self._headline, self._terms(titles)) >= _MOST

    def is_touched_by(self, text: str) -> bool:
        return len(self._headline & self._terms(text)) >= 2

    def story_in(self, text: str, *, titled: bool, moved: bool) -> str:
        """Empty if it is not there. The page may be `titled` as the item, or `moved` elsewhere."""
        lines = text.splitlines()
        terms = [self._terms(line.replace(self._title, "")) for line in lines]
        if not titled and _share(self._headline, set().union(*terms)) < (_MOST if moved else 0.5):
            return ""
        # A paywall shows the headline and the teaser too, so only what the page adds counts.
        added = {n: own for n, own in enumerate(terms) if own and _share(own, self._known) < _MOST}
        said = set().union(*added.values())
        if not any(
            len(known & said) >= min(2, len(known)) and _share(known, said) >= 0.2
            for known in (self._headline, self._known)
        ):
            return ""
        if len(text.encode()) >= _SHORT:
            return text
        on_subject = [n for n, own in added.items() if own & self._known]
        if 2 * sum(len(lines[n]) for n in on_subject) < sum(len(lines[n]) for n in added):
            return ""
        return "\n".join(lines[: on_subject[-1] + 1])

    def _terms(self, text: str) -> set[str]:
        return {word[:_STEM] for word in words(text, self._language)}


def _share(terms: set[str], among: set[str]) -> float:
    return len(terms & among) / len(terms) if terms else 0
