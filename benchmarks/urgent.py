"""How soon urgent news goes, and what it costs: `python -m benchmarks.urgent [DATA]`.

The recorded days on security are played on loopback at the poller's pace, with an edition each
morning. The scripted model takes a watched name beside a word for a flaw, retellings too.
"""

import io
import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stdout
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import time_machine

from benchmarks.teaching import RECORDED
from reporter.app import App
from reporter.making.child import Context
from reporter.running import tasks
from reporter.store import urgent
from tests.support.model import Model
from tests.support.smtp import MailServer
from tests.support.web import Page, WebServer, entry, rss
from tests.support.world import World

STACK = ["n8n", "Veeam", "D-Link", "Fortinet", "Chrome", "Android", "MongoDB"]
WHEN = "A flaw that is critical or being exploited"
ROUND, DAYS = timedelta(minutes=5), 3
PRICES = (0.10, 0.50)
"""Dollars for a million tokens, in and out."""


def judge(answer, asked):
    if "sent at once" not in asked.prompt:
        return answer
    named = ([n for n, row in group.items() if _is_mine(row)] for group in asked.groups)
    return {"stories": [{"items": own} for own in named if own]}


def _is_mine(row):
    headline = row.split(" | ")[2]
    return any(name in headline for name in STACK) and re.search(
        "(?i)flaw|vulnerab|exploit", headline
    )


def play(world, rows, beat):
    feeds, model = defaultdict(list), world.model
    for row in reversed(rows):
        feeds[f"/{row['source']}"].append(row)
    world.briefing.clear()
    world.briefing.update(
        topic=beat["topic"],
        keywords=beat["keywords"],
        feeds=[world.web.url + path for path in feeds],
        watch=STACK,
        read_articles=False,
        urgent={"when": WHEN, "to": "oncall@example.com", "per_day": 100},
    )
    model.script["pick_news"] = judge
    start = rows[0]["at"].replace(hour=0, minute=0, second=0)
    delays, tokens, requests = [], [0, 0], 0
    with App(world.settings) as app, time_machine.travel(start) as clock:
        for now in (start + n * ROUND for n in range(timedelta(DAYS) // ROUND)):
            clock.move_to(now)
            for path, own in feeds.items():
                listed = [row["entry"] for row in own if row["at"] <= now][:20]
                world.web.serve(path, Page(rss(*listed), headers={"ETag": f'"{hash((*listed,))}"'}))
            if (now.hour, now.minute) == (8, 0):
                world.run_flow(now)
            app.collect(due=True)
            with app.db.read() as connection:
                if not urgent.unjudged(connection, "ai", app.settings.briefings["ai"], now + ROUND):
                    continue
            model.questions, model.input_tokens, model.output_tokens = [], 0, 0
            context = Context(app.settings, world.folder, time.monotonic() + 600, lambda *_: None)
            tasks.tell_urgent(context, name="ai")
            app.send()
            requests += len(model.questions)
            tokens = [tokens[0] + model.input_tokens, tokens[1] + model.output_tokens]
            for mail in world.mail_to("oncall")[len(delays) :]:
                first = next(row for row in rows if row["url"].partition("?")[0] in mail.text)
                delays.append((datetime.now(now.tzinfo) - first["at"]).total_seconds() / 60)
                print(f"{now:%d %b %H:%M} {delays[-1]:3.0f} min {mail.subject}", file=sys.stderr)
    return {
        "alerts": len(delays),
        "minutes": {"median": round(median(delays), 1), "worst": round(max(delays), 1)},
        "requests_a_day": round(requests / DAYS),
        "tokens_a_day": [count // DAYS for count in tokens],
        "cents_a_day": round(sum(map(float.__mul__, PRICES, tokens)) / DAYS / 1e4, 2),
    }


def main():
    data = Path(sys.argv[1]) if len(sys.argv) > 1 else RECORDED
    if not (files := sorted(data.glob("days/security/*.jsonl"))[:DAYS]):
        sys.exit(f"Skipped: {data} has no recorded days. Name a folder that does.")
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    for row in rows:
        row["at"] = datetime.fromisoformat(row["published"])
        row["entry"] = entry(row["title"], row["at"], link=row["url"], text=row["summary"])
    rows.sort(key=lambda row: row["at"])
    beat = json.loads((data / "beats.json").read_bytes())["security"]
    for with_model in (False, True):
        folder = tempfile.TemporaryDirectory()
        with folder, WebServer() as web, Model() as model, MailServer() as mail:
            world = World(Path(folder.name), web, model, mail)
            if with_model:
                world.use_model()
            with redirect_stdout(io.StringIO()):  # CrewAI prints panels
                result = play(world, rows, beat)
        print(json.dumps({"model": with_model, **result}), flush=True)


if __name__ == "__main__":
    main()
