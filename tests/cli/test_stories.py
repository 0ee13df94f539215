import json

import pytest
from typer.testing import CliRunner

from reporter.cli import app
from reporter.errors import UsageError
from tests.support.headlines import FERRY, TAKEOVER


def run(tmp_path, *lines, options=()):
    path = tmp_path / "items.jsonl"
    path.write_text("\r\n".join(lines), encoding="utf-8-sig")
    result = CliRunner().invoke(app, ["stories", str(path), *options], catch_exceptions=False)
    return [json.loads(line)["story"] for line in result.stdout.splitlines()]


def test_it_numbers_each_item_with_no_settings_however_the_file_was_saved(tmp_path):
    first, second, ferry = (entry.model_dump(mode="json") for entry in (*TAKEOVER[:2], FERRY))
    first |= {"published": "2026-05-12", "summary": f"<p>{first['summary']}</p><img src='cut"}
    second |= {"published": "2026-05-12T06:00:00"}
    ferry |= {"published": None, "summary": "A line\u2028separator"}
    rows = [json.dumps(row, ensure_ascii=False) for row in (first, ferry, second, {"title": "Hm"})]
    assert run(tmp_path, rows[0], "", " ", *rows[1:]) == [1, 2, 1, 3]


def test_an_empty_file_prints_nothing(tmp_path):
    assert run(tmp_path) == []


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("{oops", "is not one JSON object"),
        ("[" * 100_000, "is not one JSON object"),
        ("[1]", "is not one JSON object"),
        ('{"url": "https://a.example/"}', 'has no "title"'),
        ('{"title": "Fine", "summary": [3]}', 'no text in "summary"'),
    ],
    ids=lambda value: value[:20],
)
def test_it_names_the_line_of_a_bad_row(tmp_path, row, problem):
    with pytest.raises(UsageError, match=f"line 3.*{problem}"):
        run(tmp_path, '{"title": "Fine"}', "", row)
