import os
import re
import shutil
from contextlib import redirect_stderr
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from reporter.cli import app, printing
from reporter.cli.interview import interview
from reporter.resources import CONFIG, TEMPLATES, read_yaml, use_overrides
from reporter.service import doctor
from reporter.settings import Settings, load_settings, starter
from tests.support.model import Calls, Model
from tests.support.web import Page, WebServer


def init(*options):
    return CliRunner().invoke(app, ["init", *options])


@pytest.mark.parametrize("subject", starter.subjects())
def test_each_subject_gives_settings_that_load(subject):
    assert (
        init("--subject", subject, "--languages", "zh-CN,en", "--schedule", "7:30").exit_code == 0
    )
    briefing = load_settings().briefings[subject]
    assert (briefing.languages, briefing.schedule) == (("zh", "en"), "30 7 * * *")
    assert len(briefing.feeds) >= 8


@pytest.mark.parametrize(
    ("options", "opening"),
    [
        (["--topic", "Vulnerabilities and attacks affecting Fortinet and Chrome"], ()),
        (["--topic", "Chips", "--keywords", "HBM，light source"], ("HBM", "light source")),
        (["--topic", "Chips", "--keywords", "none"], ()),
        (["--topic", "Chips", "--provider", "deepseek"], ()),
    ],
)
def test_with_no_model_to_ask_the_only_keywords_are_those_given(options, opening):
    assert init(*options).exit_code == 0
    assert load_settings().briefings["daily"].keywords[:2] == opening


@pytest.mark.parametrize(
    ("reply", "keywords"),
    [({"keywords": ["CVE", "Chrome"]}, ("CVE", "Chrome")), (Page("", 401), ())],
)
def test_the_model_suggests_keywords(monkeypatch, reply, keywords):
    with Model() as model:
        model.script["*"] = lambda *_: reply
        monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "sk-1")
        assert init("--topic", "Flaws in Chrome", "--provider", "openai").exit_code == 0
    assert load_settings().briefings["daily"].keywords == keywords


def test_the_plain_title_is_in_the_readers_language():
    init("--topic", "电动汽车", "--languages", "zh,it")
    briefing = load_settings().briefings["daily"]
    assert (briefing.title_in("zh"), briefing.title_in("it")) == ("每日简报", "Daily Briefing")


def test_compose_takes_the_settings_that_init_wrote_inside_it_or_outside(monkeypatch):
    named = read_yaml(CONFIG.parent / "compose.yaml")["services"]["reporter"]["environment"]
    places = [f".{place}" for place in named["REPORTER_CONFIG"].split(":")]
    monkeypatch.setenv("REPORTER_CONFIG", os.pathsep.join(places))
    assert "reporter init" in str(CliRunner().invoke(app, ["serve"]).exception)
    init("--subject", "security")
    assert list(load_settings().briefings) == ["security"]
    assert not Path("config").exists()
    with monkeypatch.context() as outside:
        outside.delenv("REPORTER_CONFIG")
        init("--subject", "devtools")
    assert list(load_settings().briefings) == ["devtools"]


@pytest.mark.parametrize("provider", starter.providers())
def test_each_provider_gives_settings_that_load(provider):
    init("--provider", provider, "--model", "chosen")
    llm = load_settings().llm
    address = starter.providers()[provider].get("base_url", "https://api.openai.com/v1")
    assert (llm.model, llm.base_url) == ("chosen", address)


def test_the_usual_openai_variables_count(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:1/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-1")
    assert "Fill in" not in init("--provider", "openai").stdout
    assert load_settings().llm.base_url == "http://localhost:1/v1"


def test_a_wrong_answer_is_asked_again_and_loses_no_other():
    answers = [
        *("secrity", "Security", "e", "both", "25:00", "6:30 pm", "Mars", "Asia/Shanghai", ""),
        *("smtp://mail.example.com", "mail.example.com:x", "mail.example.com:465"),
        *("", "a@example.com", "p #'\\\\${x}", "b@", "b@example.com c@example.com"),
    ]
    with CliRunner().isolation("\n".join(answers) + "\n"):
        interview({}, silent=False).write(Path("mine.yaml"))
    settings = load_settings()
    briefing = settings.briefings["security"]
    assert (briefing.languages, briefing.schedule) == (("en", "zh"), "30 18 * * *")
    assert briefing.recipients == ("b@example.com", "c@example.com")
    assert (settings.smtp.host, settings.smtp.port) == ("mail.example.com", 465)
    assert settings.smtp.password.get_secret_value() == "p #'\\\\${x}"


def test_a_second_file_does_not_take_the_place_of_the_first():
    init("--subject", "security")
    assert "--config more.yaml" in init("--config", "more.yaml").stdout
    assert list(load_settings().briefings) == ["security"]


def test_it_keeps_what_is_there_and_writes_nothing_that_would_not_load():
    Path(".env").write_text("REPORTER_SMTP__PASSWORD=kept")
    assert "time zone" in str(init("--timezone", "Mars").exception)
    assert not Path("config").exists()
    mail = ("--smtp", "mail.example.com:465", "--sender", "a@example.com")
    init(
        "--config",
        "mine.yaml",
        "--topic",
        "Cars: electric",
        "--feed",
        "https://cars.example/rss",
        *mail,
    )
    settings = load_settings()
    assert settings.briefings["daily"].topic == "Cars: electric"
    assert (settings.smtp.security, settings.smtp.password.get_secret_value()) == ("tls", "kept")
    assert "--force" in str(init().exception)


def test_doctor_passes_a_sound_setup_and_sends_a_test(world):
    world.use_model()
    world.model.script["other"] = lambda *_: {"total": 5}
    result = world.command("doctor", "--send-test", "me@example.com")
    assert (result.exit_code, world.mail.recipients) == (0, ["me@example.com"])
    assert "ai: next run" in result.stdout


def test_doctor_fails_when_readers_wait_for_a_weekly_that_is_gone(world):
    world.briefing["weekly"] = "Fri 16:00"
    world.command("subscribers", "add", "bo@example.com", "--receives", "weekly")
    del world.briefing["weekly"]
    result = world.command("doctor")
    assert result.exit_code == 1
    assert "1 of its readers chose the weekly review alone" in result.stdout


def test_doctor_says_what_postmark_must_turn_off(world):
    world.config["smtp"]["preset"] = "postmark"
    assert "Manage unsubscribes on your own" in world.command("doctor").stdout


def test_an_optional_part_that_is_not_set_up_is_no_failure(world):
    del world.config["smtp"]
    assert world.command("doctor").exit_code == 0


def test_doctor_gives_a_cause_and_a_fix_for_each_failure(world):
    world.use_model(base_url=world.model.url)
    world.briefing["feeds"] = [world.web.serve("/home", Page("<html><p>Welcome</p></html>"))]
    world.config["smtp"]["security"] = "starttls"
    result = world.command("doctor")
    page, model, mail = (line for line in result.stdout.splitlines() if line.startswith("FAIL"))
    assert result.exit_code == 1
    assert "reporter sources add" in page
    assert "ends in /v1" in model
    assert "STARTTLS" in mail


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("config/tasks.yaml", "parts: Be brief.", "parts: write its keys indented below"),
        ("config/tasks.yaml", "reveiw: {description: x}", "Did you mean review?"),
        ("config/tasks.yaml", "review: {agent: reviwer}", "Did you mean reviewer?"),
        ("config/tasks.yaml", "parts: {actions: [a, b]}", "parts.actions: write text here"),
        ("config/tasks.yaml", "parts: {actions: '{% if %}'}", "parts.actions: line 1"),
        ("config/tasks.yaml", "parts: {mine: '{% include \"stlye\" %}'}", "Did you mean style?"),
        ("config/agents.yaml", "writer:", "such as `role:`"),
        ("config/agents.yaml", "writer: {gaol: x}", "Did you mean goal?"),
        ("config/agents.yaml", "writer: {temperature: hot}", "writer.temperature: Input should"),
        ("config/agents.yaml", "writer: {max_tokens: }", "writer.max_tokens: give a value"),
        ("config/agents.yaml", "writer:\n  goal: {{ x }}", "line 2: not valid YAML"),
        ("tasks.yml", "", "Move it to"),
        ("templates/layout.html", "", "templates/report/layout.html"),
        ("templates/report/layout.html", "{% block %}", "layout.html, line 1"),
        ("templates/translations/fr.yaml", "report: {top_storys: x}", "Did you mean top_stories?"),
        ("templates/translations/fr.yaml", "report: {cutoff: '{heure}'}", "may have time, zone"),
        ("templates/translations/fr.yaml", "report: {why: [x]}", "must be text"),
    ],
)
def test_doctor_finds_a_broken_override(tmp_path, file, text, advice):
    path = tmp_path / "custom" / file
    path.parent.mkdir(parents=True)
    path.write_text(text)
    [finding] = examined(tmp_path / "custom")
    assert finding.state == "FAIL"
    assert str(path) in finding.detail
    assert advice in finding.detail


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("words/kinds.yaml", "sales: [sale]", "kinds.yaml is no longer read"),
        ("languages/de.yaml", "more_other_side: [dementiert]", "other_side is no longer read"),
    ],
)
def test_doctor_names_a_word_list_that_is_no_longer_read(tmp_path, file, text, advice):
    (path := tmp_path / "custom/config" / file).parent.mkdir(parents=True)
    path.write_text(text)
    [finding] = examined(tmp_path / "custom")
    assert advice in finding.detail


def examined(overrides, languages="en"):
    """What the doctor says of the overrides and the languages."""
    use_overrides(overrides)
    with WebServer() as web:
        briefing = {"topic": "Chips", "feeds": web.url, "languages": languages}
        found = doctor.examine(Settings(overrides=overrides, briefings={"news": briefing}), None)
        return [each for each in found if each.part.startswith(("overrides", "language"))]


def test_copies_of_the_packaged_files_are_sound_overrides(tmp_path):
    shutil.copytree(TEMPLATES, tmp_path / "templates")
    shutil.copytree(CONFIG, tmp_path / "config")
    findings = examined(tmp_path, "zh, it")
    assert [(each.state, each.part) for each in findings] == [
        ("ok", "overrides"),
        ("-", "language it"),
    ]


def test_progress_names_parallel_steps_and_leaves_the_line_free_for_logs():
    screen, device = os.openpty()
    with os.fdopen(device, "w") as terminal, redirect_stderr(terminal):
        with printing.shown_progress() as note:
            for step in ("collect_news", "collect_projects"):
                note(step, "started")
            note("collect_news", "done")
            note("pick_news", "started")
            shown = b""
            while b"s  collect projects + pick news " not in shown:
                assert len(shown) < 20_000
                shown += os.read(screen, 4096)
        terminal.write("end\n")
        while not shown.endswith(b"\n"):
            shown += os.read(screen, 4096)
    os.close(screen)
    assert shown.count(b"\n") == 1
    assert shown.split(b"\r")[-3].isspace()


def test_doctor_names_an_unknown_model(world):
    world.use_model()
    world.model.script["other"] = lambda *_: Page("The model `scripted` does not exist", 404)
    assert "check llm.model" in world.command("doctor").stdout


def test_doctor_warns_of_a_shutdown_date_and_still_passes(world):
    world.use_model()
    world.model.script["other"] = lambda *_: {"total": 5}
    listed = [{"id": "other"}, {"id": "scripted", "shutdown_date": "2027-01-14"}]
    world.model.serve("/v1/models", Page({"data": listed}))
    result = world.command("doctor")
    (warning,) = (line for line in result.stdout.splitlines() if line.startswith("warn"))
    assert (result.exit_code, "2027-01-14" in warning) == (0, True)


@pytest.mark.parametrize(
    ("deep_dive", "with_tools", "exit_code"),
    [
        (False, Page("does not support tools", 400), 0),
        (True, Page("does not support tools", 400), 1),
        (True, Calls([("record_total", {"total": 5})]), 0),
    ],
)
def test_doctor_tries_a_tool_when_the_settings_need_one(world, deep_dive, with_tools, exit_code):
    world.use_model()
    world.briefing["deep_dive"] = deep_dive
    world.model.script["*"] = lambda _, asked: (
        with_tools if "tools" in asked.body and not asked.tool_results else {"total": 5}
    )
    result = world.command("doctor")
    assert (result.exit_code, ", tools:" in result.stdout) == (exit_code, deep_dive)


def test_microsoft_365_is_set_up_with_oauth():
    flags = {"smtp": "microsoft365", "sender": "a@example.com", "provider": "none"}
    with CliRunner().isolation("\n" * 4 + "my-tenant\n\nmy-app\nsesame\n\n"):
        interview(flags, silent=False).write(Path("mine.yaml"))
    oauth = load_settings().smtp.oauth
    assert "/my-tenant/" in oauth.token_url
    assert (oauth.client_id, oauth.client_secret.get_secret_value()) == ("my-app", "sesame")
    silent = init("--smtp", "microsoft365", "--sender", "a@example.com", "--force")
    assert "smtp.oauth" in silent.stdout


def test_no_help_shows_a_flag_as_taking_a_value():
    def paths(command, *path):
        yield path
        for name, inner in getattr(command, "commands", {}).items():
            yield from paths(inner, *path, name)

    for path in paths(get_command(app)):
        shown = CliRunner().invoke(app, [*path, "--help"]).stdout
        assert "--help" in shown and "<bool>" not in shown and "...\n  " not in shown


def test_help_lists_every_command_once_and_the_everyday_ones_first():
    listed = re.findall(r"^  (\w+)  ", CliRunner().invoke(app, ["--help"]).stdout, re.M)
    assert listed[:5] == ["init", "doctor", "once", "serve", "status"]
    assert sorted(listed) == sorted(get_command(app).commands)
