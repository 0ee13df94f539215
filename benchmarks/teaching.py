"""What the watchlist and feedback bring, on recorded days: `python -m benchmarks.teaching [DATA]`.

DATA has `beats.json`, `days/` and, line for line with those, `labels/`. No model is used.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from reporter.language.names import Glossary
from reporter.records import Item, Mark, Story, Told, remember
from reporter.settings.briefing import Briefing
from reporter.sources.dates import moment
from reporter.sources.plain_text import from_html
from reporter.stories.ranking import front_page, rank
from reporter.stories.watchlist import watched_events

RECORDED = Path(__file__).parents[2] / "shared" / "data"
WATCHED = ("OpenAI", "Anthropic", "Google", "Meta", "Microsoft", "TSMC")
WATCHED_DAYS = [date(2026, 3, day) for day in range(9, 16)]
MARKED_DAYS = {"ai": date(2026, 3, 10)} | dict.fromkeys(
    ("world", "games", "security", "gospodarka"), date(2026, 1, 6)
)
LOOKED_AT = 20
"""The shortlisted stories that an editor is taken to see, beside the page."""

Row = dict[str, Any]


class Beat:
    def __init__(self, data: Path, name: str) -> None:
        self._days = data / "days" / ("news" if name == "ai" else name)
        self._labels = data / "labels" / ("" if name == "ai" else name)
        given = json.loads((data / "beats.json").read_bytes())[name]
        settings = {key: given[key] for key in ("topic", "keywords", "languages") if key in given}
        self.briefing = Briefing(**settings, watch=WATCHED, hacker_news=True)

    def items(self, day: date) -> list[Item]:
        return [
            Item(
                source=row["source"],
                title=row["title"],
                url=row["url"],
                published=moment(row["published"] or ""),
                summary=from_html(row["summary"]),
            )
            for row in _rows(self._days / f"{day}.jsonl")
        ]

    def labels(self, day: date) -> dict[str, Row]:
        urls = (row["url"] for row in _rows(self._days / f"{day}.jsonl"))
        return dict(zip(urls, _rows(self._labels / f"{day}.jsonl"), strict=True))

    def edition(
        self, day: date, told: Sequence[Told], marks: Sequence[Mark] = ()
    ) -> tuple[list[Story], Sequence[Story], Sequence[Story]]:
        """The page, the shortlist and the rest."""
        glossary = Glossary.load()
        ranking = rank(self.items(day), self.briefing, told, glossary, _end(day), marks=marks)
        page = front_page(ranking.candidates, self.briefing, glossary)
        return page, ranking.candidates, ranking.left_out


def _rows(path: Path) -> Iterator[Row]:
    return map(json.loads, path.read_bytes().splitlines())


def _end(day: date) -> datetime:
    return datetime.combine(day, time.max, UTC)


def watchlist(beat: Beat) -> Row:
    """Headlines are found by plain search for each spelling, and not as the watchlist does."""
    glossary, count = Glossary.load(), Counter[str]()
    spellings = [alias for name in WATCHED for alias in glossary.aliases(name)]
    told: list[Told] = []
    listed: list[Told] = []
    for day in WATCHED_DAYS:
        page, shortlist, rest = beat.edition(day, told)
        events = [*watched_events([*shortlist, *rest], beat.briefing, told + listed, glossary)]
        in_stories, watched = ({i.url for s in own for i in s.items} for own in (page, events))
        for item in beat.items(day):
            if any(spelling in item.title for spelling in spellings):
                place = "on_the_watchlist" if item.url in watched else "left_out"
                count["in_stories" if item.url in in_stories else place] += 1
        told += (remember(story, day) for story in page)
        listed += (remember(e, day) for e in events if e.items[0].url not in in_stories)
    return {"headlines": count.total(), **count}


def feedback(beat: Beat, day: date) -> Row:
    """The day's must-haves get "more", and what is not squarely on topic gets "less"."""
    page, shortlist, rest = beat.edition(day, ())
    labels, following = beat.labels(day), day + timedelta(1)
    others = [story for story in shortlist if story not in page]
    wanted = {
        label["story"]: story
        for story in reversed([*page, *others, *rest])
        if (label := _label(story, labels))["major"]
    }
    unwanted = [s for s in (*page, *others[:LOOKED_AT]) if _label(s, labels)["relevance"] < 2]
    marks = [
        Mark(items=story.items, more=more, at=_end(day))
        for more, stories in ((True, wanted.values()), (False, unwanted))
        for story in stories
    ]
    told, labels = [remember(story, day) for story in page], beat.labels(following)
    result: Row = {"more": len(wanted), "less": len(unwanted)}
    result["must_haves"] = len({label["story"] for label in labels.values() if label["major"]})
    for name, given in (("before", []), ("after", marks)):
        found = [_label(story, labels) for story in beat.edition(following, told, given)[0]]
        result[name] = {
            "must_haves": len({label["story"] for label in found if label["major"]}),
            "on_topic": sum(label["relevance"] == 2 for label in found),
        }
    return result


def _label(story: Story, labels: dict[str, Row]) -> Row:
    """That of the event which most of its reports tell."""
    own = [labels[item.url] for item in story.items]
    counts = Counter(label["story"] for label in own)
    return max(own, key=lambda label: (counts[label["story"]], label["relevance"]))


def main() -> int:
    data = Path(sys.argv[1]) if len(sys.argv) > 1 else RECORDED
    if not (data / "beats.json").exists():
        print(f"Skipped: {data} has no recorded days. Name a folder that does.", file=sys.stderr)
        return 0
    for name, day in MARKED_DAYS.items():
        print(json.dumps({"feedback": name, **feedback(Beat(data, name), day)}), flush=True)
    print(json.dumps({"watchlist": "ai", **watchlist(Beat(data, "ai"))}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
