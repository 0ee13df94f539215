"""The gate's targets, on the model-labelled claims."""

import json
from collections import defaultdict
from functools import cache
from statistics import mean

import pytest

from reporter.gate.claims import check_claim
from reporter.language.names import Glossary


@cache
def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


@pytest.mark.parametrize(
    ("name", "most_doubted", "least_caught"), [("bilingual", 0.075, 0.95), ("subjects", 0.2, 0.9)]
)
def test_it_stops_faults_and_spares_faithful_claims(shared, name, most_doubted, least_caught):
    stopped, vetoed = defaultdict(list), defaultdict(list)
    for row in rows(shared / "data" / "claims" / f"{name}.jsonl"):
        beat = row.get("beat", "ai")
        folder = shared / "data" / "days" / ("news" if beat == "ai" else beat)
        item = rows(folder / f"{row['day']}.jsonl")[row["line"]]
        source = f"{item['title']}\n{item['summary']}"
        found = check_claim(row["claim"], source, Glossary.load(), language=row.get("language"))
        kind = "true" if row["faithful"] else row["kind"]
        stopped[kind].append(bool(found))
        vetoed[kind].append(any(one.certain for one in found))
    wrong = [*stopped["number"], *stopped["scale"], *stopped["date"], *stopped["name"]]
    assert mean(wrong) >= least_caught
    assert mean(vetoed["number"] + vetoed["scale"]) >= 0.7
    assert mean(stopped["true"]) <= most_doubted
    assert mean(vetoed["true"]) <= 0.025
