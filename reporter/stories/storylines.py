"""Which stories belong to one affair, where no model says."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from reporter.language.names import Glossary
from reporter.records import Item, Story, Told
from reporter.stories.features import Features, canonical, features
from reporter.stories.space import Floats, Space
from reporter.stories.terms import roots, terms

SURELY_ONE = 0.3
"""The affinity at which two stories alone are taken for one affair."""
_MOST_REPORTS = 8
# A review may gather more loosely than a daily may say "we told you before".
_ONE_AFFAIR = 0.24
# With no name in common, two stories are alike only in kind (two funding rounds) below this.
_WITHOUT_A_NAME = 0.35
_SAME_ACTOR = 0.7
_SAME_MATTER = 0.1


class _Names(NamedTuple):
    """Those of a story's headlines, as roots."""

    every: set[str]
    actors: set[str]
    """Companies, and whoever a headline opens with. They do many unrelated things in a week."""
    places: set[str]
    parties: set[str]
    """The glossary's companies, people and institutions, by their whole names."""
    matters: set[str]
    """The glossary's products, people and institutions, where they are not the actor."""


class Kinship:
    """Compares stories, each given as its reports."""

    def __init__(self, stories: Sequence[Sequence[Item]], glossary: Glossary) -> None:
        read = [[features(item, glossary) for item in own[:_MOST_REPORTS]] for own in stories]
        self._names = [_names(own, glossary) for own in read]
        self._reports = [{(item.url, item.title) for item in own} for own in stories]
        texts = (f"{one.title}. {one.opening}" for own in read for one in own)
        companies = _known(texts, glossary, "companies")
        matters = [{t: w for t, w in _bag(own).items() if t not in companies} for own in read]
        self.in_matter = Space(matters).cosines
        """Of one story's words with every story's, without the names of companies."""

    def affinities(self, story: int) -> Floats:
        """How far each story is about the same matter, and not only about the same company."""
        found, own = self.in_matter(story), self._names[story]
        for number, other in enumerate(self._names):
            if self._reports[story] & self._reports[number]:
                found[number] = 1
            elif not own.every & other.every and found[number] < _WITHOUT_A_NAME:
                found[number] = 0
            elif len(own.parties & other.parties) > 1:
                found[number] += _SAME_MATTER
            elif (own.actors & other.actors) - own.places:
                found[number] *= _SAME_ACTOR
            elif own.matters & other.matters:
                found[number] += _SAME_MATTER
        return found


def continued(stories: Sequence[Story], told: Sequence[Told], glossary: Glossary) -> list[Story]:
    """Each with the told story of its affair, if it is no update and there surely is one."""
    if not (told and stories):
        return list(stories)
    kinship = Kinship([one.items for one in told] + [story.items for story in stories], glossary)

    def closest(place: int) -> Told | None:
        alike = kinship.affinities(len(told) + place)[: len(told)]
        return told[int(alike.argmax())] if alike.max() >= SURELY_ONE else None

    return [story.but(continues=story.continues or closest(n)) for n, story in enumerate(stories)]


def gathered(stories: Sequence[Sequence[Item]], glossary: Glossary) -> list[list[int]]:
    """The places of the stories of each affair."""
    kinship, groups = Kinship(stories, glossary), [[number] for number in range(len(stories))]
    alike = np.array([kinship.affinities(number) for number in range(len(stories))])
    while groups[1:]:
        # The cosines of the groups' centres. An average would split an affair that has many sides.
        members = np.array([np.isin(range(len(stories)), group) for group in groups])
        sums = members @ np.maximum(alike, np.eye(len(stories))) @ members.T
        between = np.triu(sums / np.sqrt(np.outer(sums.diagonal(), sums.diagonal())), 1)
        if between.max() < _ONE_AFFAIR:
            break
        kept, merged = divmod(int(between.argmax()), len(groups))
        groups[kept] += groups.pop(merged)
    return groups


def _bag(read: Sequence[Features]) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for one in read:
        for term, weight in one.bag.items():
            total[term] += weight
    return total


def _names(read: Sequence[Features], glossary: Glossary) -> _Names:
    titles = [one.title for one in read]
    actors = {one.actor for one in read} - {""}
    every = actors.union(*(one.headline_names for one in read))
    actors |= _known(titles, glossary, "companies")
    return _Names(
        every=every,
        actors=actors,
        places=_known(titles, glossary, "places"),
        parties={n for one in read for n in one.subjects if glossary.kind(n) != "products"},
        matters=_known(titles, glossary, "products", "people", "institutions") - actors,
    )


def _known(texts: Iterable[str], glossary: Glossary, *kinds: str) -> set[str]:
    known = {name for text in texts for name in glossary.known(text)}
    names = (name for name in known if glossary.kind(name) in kinds)
    return {root for name in names for root in roots(terms(canonical(name, glossary)))}
