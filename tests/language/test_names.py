from collections import Counter

import pytest

from reporter.errors import UsageError
from reporter.language.names import HAN, Glossary, proper_names
from reporter.resources import CONFIG, read_yaml, use_overrides

GLOSSARY = Glossary.load()


def extended(folder, text):
    (folder / "config").mkdir()
    (folder / "config" / "glossary.yaml").write_text(text, encoding="utf-8")
    use_overrides(folder)
    return Glossary.load()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("NVIDIA’s chips, or 英伟达的芯片", {"Nvidia"}),
        ("Two iPhones and openai/tools", {"iPhone", "OpenAI"}),
        ("美国国防部", {"Pentagon"}),
        ("The U.S. told us", {"United States"}),
        ("Chats on Signal are private", {"Signal"}),
        ("高通发布芯片", {"Qualcomm"}),
        ("An apple a day, who knows", set()),
        ("Signal strength fell", set()),
        ("Markets Send Mixed Signal After Rally", set()),
        ("Meta-learning in the Metaverse", set()),
        ("提高通信速度，加上海外的发展中国家，效果理想", set()),
    ],
)
def test_it_finds_an_entry_only_where_it_is_meant(text, names):
    assert GLOSSARY.known(text) == names


def test_names_include_those_that_it_does_not_list():
    text = "Yesterday the CEO of Harbor Light Labs showed Nvidia its QuillPad on Monday."
    assert set(proper_names(GLOSSARY.without_known(text))) == {"Harbor Light Labs", "QuillPad"}


def test_it_spells_a_name_for_each_language():
    assert GLOSSARY.spellings("Nvidia") == {"en": "Nvidia", "zh": "英伟达"}
    assert GLOSSARY.spellings("DeepSeek") == {"en": "DeepSeek", "zh": "DeepSeek"}
    assert GLOSSARY.spellings("Quillon") == {"en": "Quillon"}


def test_a_user_adds_and_replaces_entries(tmp_path):
    glossary = extended(
        tmp_path, "companies:\n  Quillon: [奎隆, QLN]\n  Nvidia: [辉达]\n  Émeri:\n"
    )
    assert glossary.known("奎隆与微软, Émeri") == {"Quillon", "Microsoft", "Émeri"}
    assert glossary.spellings("Nvidia")["zh"] == "辉达"


@pytest.mark.parametrize(
    "text", ["Quillon: [奎隆]", "companies: [Quillon]", "companies:\n  Quillon: [360]"]
)
def test_a_malformed_glossary_is_refused_by_name(tmp_path, text):
    with pytest.raises(UsageError, match=r"glossary\.yaml"):
        extended(tmp_path, text)


def test_no_spelling_belongs_to_two_entries():
    spellings = Counter(
        spelling
        for entries in read_yaml(CONFIG / "glossary.yaml").values()
        for name, aliases in entries.items()
        for spelling in {alias.lower() for alias in (name, *aliases)}
        if not (spelling.endswith("?") and HAN.search(spelling))
    )
    assert [spelling for spelling, count in spellings.items() if count > 1] == []
