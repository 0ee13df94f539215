"""The marks of "more" and "less" with no model: a story counts as it resembles the marked one."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from reporter.language.names import Glossary
from reporter.records import Mark, Story
from reporter.stories.features import Features, features
from reporter.stories.space import Space

# Cosines: from where a mark begins to bear on a story, to where it does in full.
_ALIKE = (0.1, 0.25)
_A_MARK = 1.8
_MOST_MARKS = 3


class Feedback:
    def __init__(
        self, marks: Sequence[Mark], texts: Sequence[Features], glossary: Glossary, now: datetime
    ) -> None:
        self._marks = [mark for mark in marks if mark.weight(now)]
        self._by_link = {item.url: mark for mark in self._marks for item in mark.items}
        if self._marks:
            marked = (features(mark.items[0], glossary) for mark in self._marks)
            space = Space([text.bag for text in (*marked, *texts)])
            cosines = [space.cosines(n)[len(self._marks) :] for n in range(len(self._marks))]
            weights = [[mark.weight(now) * (1 if mark.more else -1)] for mark in self._marks]
            self._votes = np.array(weights) * np.interp(cosines, _ALIKE, (0, 1))

    def weighed(self, story: Story, members: Sequence[int]) -> tuple[Story, bool]:
        """The story of these texts as the marks rate it, and whether they keep it off the page."""
        if not self._marks:
            return story, False
        links = (self._by_link.get(item.url) for item in story.items if not item.shares_link)
        if own := next(filter(None, links), None):
            net, why = _MOST_MARKS * (1.0 if own.more else -1.0), f"it was marked “{own.word}”"
        else:
            votes = self._votes[:, members].mean(axis=1)
            net = float(votes.sum().clip(-_MOST_MARKS, _MOST_MARKS))
            closest = self._marks[int((votes * net).argmax())]
            why = f"it is like “{closest.title}”, marked “{closest.word}”"
        if abs(net) < 0.05:
            return story, False
        kept_off = net < 1 - _MOST_MARKS
        told = f"{story.why} Feedback {'lifts' if net > 0 else 'lowers'} it: {why}."
        return story.but(
            score=story.score * _A_MARK**net,
            feedback=net,
            filler=story.filler and net < 1,
            on_topic=story.on_topic or bool(own and own.more),
            why=f"Kept off by feedback: {why}." if kept_off else told,
        ), kept_off
