import json

import pytest
from typer.testing import CliRunner

from reporter.cli import app
from reporter.language.cleaning import news_sentences
from reporter.language.words import sentences, words
from reporter.resources import use_overrides
from reporter.service.doctor import faults


@pytest.fixture
def own(tmp_path):
    def write(name, text):
        path = tmp_path / "config" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        use_overrides(tmp_path)

    return write


def test_a_users_file_teaches_a_language_that_has_none(own):
    text = "Ceny rostou, tvrdí mluv. Nováková."
    assert len(sentences(text, "cs")) == 2
    own("languages/cs.yaml", "abbreviations: mluv")
    assert sentences(text, "cs") == [text]


def test_a_users_key_replaces_the_packaged_words_or_adds_to_them(own):
    own("languages/en.yaml", "more_stop_words: van")
    own("languages/de.yaml", "stop_words: werk")
    assert words("the van plant") == ["plant"]
    assert words("das Werk", "de") == ["das"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("stopwords: a", "Did you mean stop_words?"),
        ("more_endings: ['(a']", "`endings` has a faulty regular expression"),
    ],
)
def test_a_mistake_in_a_users_file_is_named(own, tmp_path, text, fault):
    own("languages/it.yaml", text)
    [found] = faults(tmp_path)
    assert "it.yaml" in found
    assert fault in found


def test_a_user_adds_a_publishers_boilerplate(own):
    own("boilerplate.yaml", "ledger.example: {not_news: ['^Ledger Live']}")
    text = "Voltara recalled vans. Ledger Live returns in May."
    assert news_sentences(text, url="https://www.ledger.example/1") == ["Voltara recalled vans."]


def test_a_users_rules_reach_the_process_that_makes_the_edition(own, tmp_path):
    own("languages/en.yaml", r"more_headline_inserts: ['\bQuillon\b ?']")
    briefings = "briefings: {ai: {topic: AI, hacker_news: true}}"
    (tmp_path / "r.yaml").write_text(f"overrides: .\n{briefings}")
    result = CliRunner().invoke(app, ["once", "--sample", "--json", "--config", "r.yaml"])
    headlines = [story["headline"] for story in json.loads(result.stdout)["editions"][0]["stories"]]
    assert any(headline.startswith("Labs ") for headline in headlines)
    assert not any("Quillon" in headline for headline in headlines)
