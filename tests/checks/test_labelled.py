"""The gate's targets, on the labelled English and Chinese claims."""

import json
from collections import defaultdict
from functools import cache
from statistics import mean

from reporter.checks.claims import check_claim
from reporter.language.names import Glossary


@cache
def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def test_it_stops_faults_and_spares_faithful_claims(shared):
    stopped = defaultdict(list)
    for row in rows(shared / "data" / "claims" / "bilingual.jsonl"):
        item = rows(shared / "data" / "days" / "news" / f"{row['day']}.jsonl")[row["line"]]
        problems = check_claim(row["claim"], f"{item['title']}\n{item['summary']}", Glossary.load())
        stopped[row["kind"] or "faithful"].append(bool(problems))
    assert mean(stopped["number"] + stopped["scale"] + stopped["quote"] + stopped["link"]) >= 0.95
    assert mean(stopped["name"]) >= 0.55
    assert mean(stopped["faithful"]) <= 0.075
