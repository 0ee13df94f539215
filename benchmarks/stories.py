"""Time and memory of grouping and ranking: `python -m benchmarks.stories [FOLDER]`.

FOLDER holds files of JSON lines as `reporter fetch` prints them, a day a file. Each size runs in a
process of its own, against a memory of two weeks of editions.
"""

import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path

from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.words import words
from reporter.records import Item, Story, Told, remember
from reporter.settings.briefing import Briefing
from reporter.sources.dates import moment
from reporter.sources.plain_text import from_html
from reporter.stories.ranking import front_page, rank

RECORDED = Path(__file__).parents[2] / "shared" / "data" / "days" / "news"
LIMITS = {800: 1.5, 8000: 20}
MOST_MEGABYTES = 600
TOLD_STORIES, ITEMS_A_STORY = 140, 3
BRIEFING = Briefing(topic="The AI industry", keywords=("AI", "LLM", "大模型"), hacker_news=True)


def read_items(folder: Path, size: int) -> list[Item]:
    """The latest items. Where there are too few, they come round again under new links."""
    files = sorted(folder.glob("*.jsonl"), reverse=True)
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    items = (
        Item(
            source=row["source"],
            title=row["title"],
            url=f"{row['url']}#{turn}",
            published=moment(row["published"] or ""),
            summary=from_html(row["summary"]),
        )
        for turn in count()
        for row in rows
    )
    return list(islice(items, size))


def as_told(items: list[Item], now: datetime) -> list[Told]:
    stories = (
        Story(id="", items=tuple(items[start : start + ITEMS_A_STORY]))
        for start in range(0, len(items), ITEMS_A_STORY)
    )
    days = (now.date() - timedelta(days=1 + number // 10) for number in count())
    return list(map(remember, stories, days))


def measure(folder: Path, size: int, told_stories: int) -> dict[str, float]:
    items = read_items(folder, size + told_stories * ITEMS_A_STORY)
    now = max((item.published for item in items if item.published), default=datetime.now(UTC))
    told, glossary = as_told(items[size:], now), Glossary.load()
    # The segmenter and the language detector are imported on first use. Imports are not measured.
    words("导入词典", language_of("Load the model"))
    start = time.process_time()  # Not the clock, so that a busy machine gives much the same figure.
    ranking = rank(items[:size], BRIEFING, told, glossary, now)
    front_page(ranking.candidates, BRIEFING, glossary)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "items": size,
        "told": told_stories,
        "processor_seconds": round(time.process_time() - start, 2),
        "peak_megabytes": peak // (2**20 if sys.platform == "darwin" else 2**10),
    }


def main() -> int:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else RECORDED
    if not any(folder.glob("*.jsonl")):
        print(f"Skipped: {folder} has no .jsonl files. Name a folder that does.", file=sys.stderr)
        return 0
    missed = False
    for size, seconds in LIMITS.items():
        for told_stories in (0, TOLD_STORIES):
            with ProcessPoolExecutor(1) as process:
                result = process.submit(measure, folder, size, told_stories).result()
            print(json.dumps(result))
            missed |= (
                result["processor_seconds"] > seconds or result["peak_megabytes"] > MOST_MEGABYTES
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
