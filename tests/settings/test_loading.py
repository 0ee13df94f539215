import json
import re
from datetime import time
from pathlib import Path

import jsonschema
import pytest
import yaml

from reporter.errors import UsageError
from reporter.resources import CONFIG
from reporter.settings import GitHub, load_settings
from reporter.settings.root import Settings, schema

LEAST = "briefings:\n  news:\n    topic: Chips\n    feeds: https://example.com/feed\n"
MANUAL = [*CONFIG.parent.glob("README*.md"), *CONFIG.parent.glob("docs/*.md")]


def load(text, encoding="utf-8"):
    Path("mine.yaml").write_bytes(text.encode(encoding))
    return load_settings(Path("mine.yaml"))


@pytest.mark.parametrize(
    ("typed", "key", "meant"),
    [
        ("schedule: 08:00", "schedule", "0 8 * * *"),
        ("schedule: 18:30", "schedule", "30 18 * * *"),
        ("schedule: 0 8 * * 1-5", "schedule", "0 8 * * 1-5"),
        ("languages: zh-CN", "languages", ("zh",)),
        ("languages: EN, zh_Hans, zh", "languages", ("en", "zh")),
        ("keywords: 芯片，GPU", "keywords", ("芯片", "GPU")),
        ("keywords: [5090, no]", "keywords", ("5090", "no")),
        ("keywords:", "keywords", ()),
        ("keywords: [芯片，GPU, 'Acme, Inc.']", "keywords", ("芯片", "GPU", "Acme, Inc.")),
        ("keywords: |\n      EUV\n      007", "keywords", ("EUV", "007")),
        ("keywords: [007]", "keywords", ("007",)),
        ("<<: [&a {<<: {stories: 2}, stories: 3}, *a]", "stories", 3),
        ("late_hours: 1e1", "late_hours", 10),
        ("stories: 08", "stories", 8),
        ("schedule: 12 AM", "schedule", "0 0 * * *"),
        ("schedule: 6:30pm", "schedule", "30 18 * * *"),
        ("send_by: 12:15 p.m.", "send_by", time(12, 15)),
        ("github: true", "github", GitHub(trending=True)),
        ("github: no", "github", GitHub()),
        ("' stories ': 3", "stories", 3),
        ("hacker_news: yes", "hacker_news", True),
        ("recipients: Team <team@Example.com>", "recipients", ("team@example.com",)),
    ],
)
def test_settings_are_read_as_people_type_them(typed, key, meant):
    settings = load(f"{LEAST}    {typed}\n".replace("\n", "\r\n"), "utf-8-sig")
    assert getattr(settings.briefings["news"], key) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("    shedule: 8:00", "briefings.news.shedule: unknown setting. Did you mean schedule?"),
        ("    schedule: '*/5 * * * *'", "more than once a day"),
        ("    schedule: '0 8 */30 2 1#5'", "no date ever matches"),
        ("    schedule: 25:00", "bad hour"),
        ("    timezone: shanghai", "such as Asia/Shanghai"),
        ("    timezone: UTC+8", "such as Asia/Shanghai or"),
        ("    timezone: new york", "such as America/New_York."),
        ("    recipients: ['a@example.com, b@example.com']", "more than one address"),
        ("  b: {topic: t, feeds: 'https://a.example https://b.example'}", "a line of its own"),
        ("llm: gpt-4o", "indented below, such as model, base_url"),
        ("llm: {api_key: hunter2…}", "llm.api_key: this has a character that no key has"),
        ("smtp: {host: h, password:hunter2}", "smtp.password: write `key: value`"),
        ("llm: {base_url: 'https://me:hunter2/x@a.example'}", "write a full address"),
        ("  b: {topic: t, feeds: 'https://me:hunter2？@a.example'}", "write a full address"),
        ("run_timeout: 10m", "with no unit"),
        ("overrides: absent", "there is no folder"),
        ("```", "remove the ``` lines"),
        ("    topic: Again", "line 5: this key is there twice"),
        ("\tstories: 3", "line 5: there is a tab"),
        ("timezone: UTC", "Did you mean briefings.NAME.timezone? Check the indent"),
        ("smtp: {host: h, sender: a@b.c, user: me}", "Did you mean username?"),
        ("smtp: {host: h, password: hunter2}", "smtp.sender: this is required"),
        ("smtp:\n  password: hunter2: x", "line 6: not valid YAML"),
        ("    chat: team", "define it under the top-level chat"),
        ("x: " + "[" * 500, "nested over 50 levels"),
        ("x: !!bool maybe", "number or flag"),
        (
            "x:\n- &a0 {k: 1}\n"
            + "".join(f"- &a{n + 1} {{<<: *a{n}}}\n" for n in range(3000))
            + "<<: *a3000",
            "nested over 50 levels",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_fix_and_no_secret(typed, advice):
    with pytest.raises(UsageError) as error:
        load(f"{LEAST}{typed}\n")
    assert str(error.value).startswith("mine.yaml")
    assert advice in str(error.value)
    assert "hunter2" not in str(error.value)


def test_a_file_in_another_encoding_is_refused_with_the_cause():
    with pytest.raises(UsageError, match="Save it as UTF-8"):
        load(LEAST, "utf-16")


def test_the_environment_beats_dotenv_which_beats_the_file(monkeypatch):
    Path(".env").write_text(
        "REPORTER_SMTP__PASSWORD=pa${ss}\r\nexport REPORTER_SMTP__PORT = 1\r\nOTHER=1\r\n"
        "OPENAI_API_KEY='sk-1'\r\nOPENAI_BASE_URL=http://localhost:1/v1/\r\nGITHUB_TOKEN=gh\r\n",
        "utf-8-sig",
    )
    monkeypatch.setenv("REPORTER_SMTP__PORT", "2")
    settings = load(f"{LEAST}llm: {{model: m}}\nsmtp: {{host: h, sender: a@b.c, password: file}}")
    assert (settings.smtp.password.get_secret_value(), settings.smtp.port) == ("pa${ss}", 2)
    assert (settings.llm.api_key.get_secret_value(), settings.llm.base_url) == (
        "sk-1",
        "http://localhost:1/v1",
    )
    assert settings.github_token.get_secret_value() == "gh"
    assert load(f"{LEAST}smtp: {{host: h, sender: a@b.c}}").llm is None


@pytest.mark.parametrize("typed", [" sk-1 ", '"sk-1"', "' sk-1'", "“sk-1”", "Bearer sk-1\r"])
def test_a_key_is_read_without_what_was_pasted_around_it(typed, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", typed)
    monkeypatch.setenv("REPORTER_GITHUB_TOKEN", typed)
    settings = load(f"{LEAST}llm: {{}}")
    assert settings.llm.api_key.get_secret_value() == "sk-1"
    assert settings.github_token.get_secret_value() == "sk-1"


def test_a_bad_value_from_a_usual_variable_names_it(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "localhost:1")
    with pytest.raises(UsageError, match="from OPENAI_BASE_URL"):
        load(f"{LEAST}llm: {{}}")


@pytest.mark.parametrize("blank", ["", "llm:\nsmtp:\n"])
def test_secrets_alone_switch_nothing_on(blank, caplog):
    names = ["LLM__API_KEY", "SMTP__PASSWORD", "SMTP__OAUTH__CLIENT_SECRET", "CHAT__TEAM__URL"]
    Path(".env").write_text("".join(f"REPORTER_{name}=hunter2\n" for name in names))
    settings = load(LEAST + blank)
    assert (settings.llm, settings.smtp, settings.chat) == (None, None, {})
    assert all(f"REPORTER_{name} is not used" in caplog.text for name in names)
    assert ("llm is blank" in caplog.text) == bool(blank)
    assert "hunter2" not in caplog.text


def test_a_variable_reaches_a_key_with_capitals_or_a_dash(monkeypatch):
    monkeypatch.setenv("REPORTER_CHAT__DEV_TEAM__URL", "https://chat.example/hook")
    room = load(f"{LEAST}chat: {{Dev-Team: {{service: slack}}}}").chat["Dev-Team"]
    assert room.url.get_secret_value() == "https://chat.example/hook"


def test_a_header_comes_from_a_variable_and_switches_no_model_on(monkeypatch):
    monkeypatch.setenv("REPORTER_LLM__HEADERS__API_KEY", "hunter2")
    assert load(LEAST).llm is None
    assert load(f"{LEAST}llm: {{}}").llm.headers["api-key"].get_secret_value() == "hunter2"


def test_a_mistyped_variable_gets_a_word(caplog):
    Path(".env").write_text(
        "REPORTER_SMTP_PASSWORD=x\nREPORTER_SERVICE_HOST=x\nREPORTER_DATA_DIR=d"
    )
    load(LEAST)
    assert caplog.messages == [
        "REPORTER_SMTP_PASSWORD is not a setting, and is ignored. "
        "Did you mean REPORTER_SMTP__PASSWORD?"
    ]


def test_a_settings_file_in_the_wrong_place_gets_a_word(caplog):
    Path("reporter.yml").write_text(LEAST)
    load_settings()
    assert "reporter.yml is not read" in caplog.text


def test_a_file_replaces_the_default_briefing():
    assert len(load_settings().briefings["ai"].feeds) >= 20
    assert list(load(LEAST).briefings) == ["news"]


def examples():
    for path in MANUAL:
        for block in re.findall(r"```yaml\n(.*?)```", path.read_text(encoding="utf-8"), re.S):
            content = yaml.safe_load(block)
            if isinstance(content, dict) and content.keys() & Settings.model_fields.keys():
                yield pytest.param(block, id=f"{path.name}:{next(iter(content))}")


@pytest.fixture(scope="module")
def validator():
    jsonschema.Draft202012Validator.check_schema(whole := schema())
    return jsonschema.Draft202012Validator(whole)


@pytest.mark.parametrize("block", list(examples()))
def test_the_documented_examples_load_and_fit_the_schema(block, validator):
    content = yaml.safe_load(block)
    Path(content.get("overrides", ".")).mkdir(exist_ok=True)
    required = {"topic": "Chips", "hacker_news": True}
    briefings = content.get("briefings", {"ai": {}})
    content["briefings"] = {name: required | briefing for name, briefing in briefings.items()}
    assert load(json.dumps(content)).briefings
    validator.validate(content)


def test_every_setting_is_in_the_manual():
    manual = "\n".join(path.read_text(encoding="utf-8") for path in MANUAL)
    whole = schema()
    sections = [whole, *(s.get("anyOf", [s])[-1] for s in whole["$defs"].values())]
    keys = {key for section in sections for key in section.get("properties", ())}
    assert [
        key for key in sorted(keys) if not re.search(rf"(\b{key}|__{key.upper()})[`:]", manual)
    ] == []
