"""What the marks of "more" and "less" say of a story's kind, as against its subject."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reporter.language.capitals import HAN
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.records import Mark, Story
from reporter.resources import CONFIG, overlaid, overrides_in_use
from reporter.settings.briefing import Briefing
from reporter.stories.cues import any_of
from reporter.stories.features import Features, canonical, features
from reporter.stories.terms import roots, terms

# In marks: more than two that agree are a rule, and fewer a nudge.
_RULE = 2
_FEW = 3
_A_MARK = 1.8
_MOST_MARKS = 3
_OF_A_PATTERN = 0.6
_BELOW_THE_HEADLINE = 0.3
# What follows is background: "Quillon, which raised $40 million last year".
_FIRST_CLAUSE = re.compile(r"[.;] |[。；]|, (?:which|who|after)\b")
_LABEL = re.compile(r"[\[【]|\S{2,12}[:：｜|]")


class _Traits(NamedTuple):
    kinds: frozenset[str]
    """Those that have a name."""
    words: dict[str, float]
    """With weights, and without names or the words of the topic."""


class _Example(NamedTuple):
    traits: _Traits
    weight: float
    title: str


class _Pattern(NamedTuple):
    """What some marked stories have in common, where that is no kind with a name."""

    words: dict[str, float]
    examples: list[_Example]


class Feedback:
    def __init__(
        self, marks: Sequence[Mark], briefing: Briefing, glossary: Glossary, now: datetime
    ) -> None:
        topic = canonical(", ".join([briefing.topic, *briefing.keywords]), glossary)
        self._topic = {root for code in briefing.languages for root in roots(terms(topic, code))}
        self._marks = [mark for mark in marks if mark.weight(now)]
        self._by_link = {item.url: mark for mark in self._marks for item in mark.items}
        self._examples: dict[bool, list[_Example]] = {True: [], False: []}
        reports = [[features(i, glossary) for i in mark.items[:4]] for mark in self._marks]
        # What one report writes in small letters is no name where another opens with it.
        self._ordinary = {root for texts in reports for root in _in_small_letters(texts[0])}
        for mark, texts in zip(self._marks, reports, strict=True):
            traits = self._traits(texts)
            self._examples[mark.more].append(_Example(traits, mark.weight(now), mark.title))
        self._patterns = {more: list(_patterns(own)) for more, own in self._examples.items()}

    def weighed(self, story: Story, texts: Sequence[Features]) -> tuple[Story, bool]:
        """The story as the marks rate it, and whether they keep it off the page."""
        if not self._marks:
            return story, False
        links = (self._by_link.get(item.url) for item in story.items if not item.shares_link)
        if own := next(filter(None, links), None):
            net = _MOST_MARKS * (1.0 if own.more else -1.0)
            why = f"it was itself marked “{own.word}”"
        else:
            traits = self._traits(sorted(texts, key=lambda text: text.item != story.items[0]))
            (more, liked), (less, disliked) = (self._votes(traits, side) for side in (True, False))
            net, why = more - less, liked if more > less else disliked
        if abs(net) < 0.05:
            return story, False
        story = story.but(
            score=story.score * _A_MARK ** max(-_MOST_MARKS, min(net, _MOST_MARKS)),
            feedback=net,
            filler=story.filler and net < 1,
            on_topic=story.on_topic or bool(own and own.more),
            why=f"{story.why} Feedback {'lifts' if net > 0 else 'lowers'} it: {why}.",
        )
        if net < -_RULE:
            return story.but(why=f"Kept off by feedback: {why}."), True
        return story, False

    def _votes(self, traits: _Traits, more: bool) -> tuple[float, str]:
        """How many of one side's marks are on stories of this kind, and why they are alike."""
        examples = self._examples[more]
        groups = [
            (1.0, _of_kind(kind, examples), f"of its kind ({kind})")
            for kind in sorted(traits.kinds)
        ]
        for pattern in self._patterns[more]:
            shared = sum(weight for word, weight in pattern.words.items() if word in traits.words)
            in_headline = any(traits.words.get(word) == 1 for word in pattern.words)
            if in_headline and shared >= _OF_A_PATTERN * sum(pattern.words.values()):
                groups.append((1.0, pattern.examples, "worded like it"))
        groups += ((_overlap(traits, one.traits), [one], "worded like it") for one in examples)
        votes = [(part * sum(e.weight for e in own), own, how) for part, own, how in groups if own]
        if not votes:
            return 0, ""
        count, own, how = max(votes, key=lambda vote: vote[0])
        if len(own) <= _RULE:  # One or two marks say less when they are among many.
            count *= min(_FEW * len(own) / len(examples), 1)
        stories = f"{len(own)} stories" if own[1:] else "a story"
        return count, f"“{'more' if more else 'less'}” on {stories} {how}, as “{own[0].title}”"

    def _traits(self, texts: Sequence[Features]) -> _Traits:
        """Of a story, by the words of its first report and by what most of its reports are."""
        counts = Counter(kind for text in texts for kind in _kinds(text))
        first, own = texts[0], _kinds(texts[0])
        words = dict.fromkeys(roots(first.lead_terms), _BELOW_THE_HEADLINE)
        words |= dict.fromkeys(first.headline, 1.0)
        subject = self._topic | (_names(first) - self._ordinary)
        return _Traits(
            frozenset(
                kind for kind, count in counts.items() if 2 * count + (kind in own) > len(texts)
            ),
            {word: w for word, w in words.items() if word.isalpha() and word not in subject},
        )


def _of_kind(kind: str, examples: Sequence[_Example]) -> list[_Example]:
    """No list has every wording, so a mark of no known kind joins two whose words it shares."""
    known = [one for one in examples if kind in one.traits.kinds]
    unknown = (one for one in examples if len(known) == _RULE and not one.traits.kinds)
    words = {word for one in known for word in one.traits.words}
    return known + [one for one in unknown if len(words.intersection(one.traits.words)) > 1]


def _patterns(examples: Sequence[_Example]) -> Iterator[_Pattern]:
    """For each word of several headlines, all that those stories have in common.

    A story must have most of that, so that sharing only their subject is not enough.
    """
    by_word: dict[str, list[_Example]] = defaultdict(list)
    for example in examples:
        for word, weight in example.traits.words.items():
            if weight == 1:
                by_word[word].append(example)
    unnamed = sum(not example.traits.kinds for example in examples)
    for group in by_word.values():
        most = max(2, len(group) * 3 / 4)
        kinds = Counter(kind for one in group for kind in one.traits.kinds)
        if len(group) < 2 or 2 * max(kinds.values(), default=0) > len(group):
            continue
        counts = Counter(word for one in group for word in one.traits.words)
        words = {
            word: sum(one.traits.words.get(word, 0) for one in group) / len(group)
            for word, count in counts.items()
            if count >= most
        }
        # Among many marks, a few share one word by chance.
        if sum(words.values()) >= 2 or 2 * len(group) > unnamed:
            yield _Pattern(words, group)


def _overlap(story: _Traits, example: _Traits) -> float:
    """From 0 to 1. One word in common is chance, and a kind with a name is judged by that."""
    own, other = ({w for w, weight in one.words.items() if weight == 1} for one in (story, example))
    shared = len(own & other)
    return shared / min(len(own), len(other)) if shared > 1 and not example.kinds else 0


def _names(text: Features) -> set[str]:
    """A headline opens with who acts, or else with a label such as "Horoscope:"."""
    names = set() if rules(text.language).get("capitalises_nouns") else set(text.names)
    opening = set(roots(text.terms[:1])) if text.language == "zh" else {text.actor}
    names = names - opening if _LABEL.match(text.title) else names | opening
    return names.union(roots(terms(", ".join(text.subjects), text.language)))


def _in_small_letters(text: Features) -> list[str]:
    written = f"{text.title} {text.opening}".split()
    small = (word for word in written if word.islower() and not HAN.search(word))
    return roots(terms(" ".join(small), text.language))


def _kinds(text: Features) -> set[str]:
    """By the headline, or by the first sentence if the headline does not say what happened."""
    named = named_kinds(overrides_in_use())
    kinds = {kind for kind, pattern in named.items() if pattern.search(text.title)}
    if not (kinds or text.cues):
        first = _FIRST_CLAUSE.split(text.opening, maxsplit=1)[0]
        kinds = {kind for kind, pattern in named.items() if pattern.search(first)}
    return kinds | (text.cues - {"event"})


@cache
def named_kinds(overrides: Path | None) -> dict[str, re.Pattern[str]]:
    file = "words/kinds.yaml"
    kinds = overlaid(CONFIG / file, overrides)
    return {kind: any_of(phrases or (), file) for kind, phrases in kinds.items()}
