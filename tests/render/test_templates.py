import re
from string import Formatter

import pytest
from markupsafe import Markup

from reporter.errors import UsageError
from reporter.render.report import render_report
from reporter.render.templates import Templates
from reporter.resources import TEMPLATES, read_yaml, use_overrides
from tests.support.editions import edition


@pytest.fixture
def overridden(tmp_path):
    def templates(name, content, encoding="utf-8"):
        path = tmp_path / "mine" / "templates" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(encoding))
        use_overrides(tmp_path / "mine")
        return Templates()

    return templates


def test_a_users_phrase_replaces_that_phrase_alone(overridden):
    templates = overridden("translations/en.yaml", "report:\r\n  trends: Signals\r\n", "utf-8-sig")
    markdown = render_report(edition(), "en", templates).markdown
    assert "## Signals" in markdown
    assert "## Top stories" in markdown


def test_a_further_language_needs_only_a_translation_file(overridden):
    templates = overridden("translations/it.yaml", "report: {top_stories: In primo piano}")
    made = edition(titles={"it": "Il Quotidiano"}, pages={"it": edition().pages["en"]})
    report = render_report(made, "it", templates)
    assert "martedì 10 marzo 2026" in report.markdown
    assert "## In primo piano\n" in report.markdown
    assert "## GitHub projects" in report.markdown
    assert '<html lang="it"' in report.html


def test_a_language_that_nobody_knows_is_given_in_english():
    made = edition(titles={"qqq": "Daily"}, pages={"qqq": edition().pages["en"]})
    assert "Tuesday 10 March 2026" in render_report(made, "qqq", Templates()).markdown


def test_plural_forms_follow_the_language(overridden):
    templates = overridden("translations/pl.yaml", "n: {one: minuta, few: minuty, other: minut}")
    said = [templates.say("pl", "n", count=count) for count in (1, 3, 5)]
    assert said == ["minuta", "minuty", "minut"]


def test_a_phrase_is_text_in_html_even_around_markup(overridden):
    overridden("translations/en.yaml", 'go: "<Go> {to}"')
    templates = overridden("x.html", "{{ t('go', to=text) }} {{ t('go', to=markup) }}")
    html = templates.render("x.html", "en", text="<i>", markup=Markup("<b>"))
    assert html == "&lt;Go&gt; &lt;i&gt; &lt;Go&gt; <b>"


def test_a_users_template_can_extend_the_packaged_one(overridden):
    templates = overridden(
        "report/layout.html",
        '{% extends "packaged/report/layout.html" %}'
        "{% block footer %}{{ super() }}<p>Our address</p>{% endblock %}",
    )
    html = render_report(edition(), "en", templates).html
    assert html.index("Top stories") < html.index("Written by") < html.index("Our address")


def test_a_users_styles_are_inlined_over_the_packaged_ones(overridden):
    templates = overridden("report/custom.css", "h1 { font-size: 50px }")
    assert re.search(r"<h1 [^>]*font-size: ?50px", render_report(edition(), "en", templates).html)


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("report/edition.md", "\n{% if %}", "utf-8", "line 2"),
        ("report/edition.md", "{{ page.nothing }}", "utf-8", "nothing"),
        ("report/edition.md", "{{ t('report.nothing') }}", "utf-8", "report.nothing"),
        ("report/edition.md", "日报", "gbk", "UTF-8"),
        ("report/layout.html", "{% include 'gone.html' %}", "utf-8", "gone.html"),
        ("report/layout.html", "{% extends 'report/layout.html' %}", "utf-8", "Recursion"),
        ("report/style.css", "{{ colour }}", "utf-8", "colour"),
        ("translations/en.yaml", "report: [", "utf-8", "not valid YAML"),
        ("translations/en.yaml", "report: {via: '{who}'}", "utf-8", "{origin}, {outlet}"),
        ("translations/en.yaml", "report: {trends: [a, b]}", "utf-8", "report.trends"),
        ("translations/en.yaml", "report:\n  cutoff: {time}", "utf-8", "in quotes"),
        ("translations/en.yaml", "report: {date_format: HH}", "utf-8", "date pattern"),
    ],
)
def test_a_broken_override_is_named_with_its_fault(overridden, name, content, encoding, cause):
    templates = overridden(name, content, encoding)
    with pytest.raises(UsageError) as refusal:
        render_report(edition(), "en", templates)
    assert f"mine/templates/{name}" in str(refusal.value)
    assert cause in str(refusal.value)


def placeholders(section, prefix=""):
    is_plural = isinstance(section, dict) and section.keys() <= {"one", "few", "many", "other"}
    if is_plural and prefix != ".report.languages":
        section = " ".join(section.values())
    if isinstance(section, str):
        return {prefix: {name for _, name, _, _ in Formatter().parse(section) if name}}
    return {
        key: names
        for name, inner in (section or {}).items()
        for key, names in placeholders(inner, f"{prefix}.{name}").items()
    }


def shipped(language):
    return placeholders(read_yaml(TEMPLATES / "translations" / f"{language}.yaml"))


# CLDR supplies the first of these, and the rest are punctuation that most languages share.
MAY_BE_LEFT_OUT = re.compile(
    r"\.report\.(direction|date_format|day_format|zones\..*|languages\.(en|zh)"
    r"|comma|stop|bar|mark|theme\.name)|\.pages\.list_separator"
)


@pytest.mark.parametrize(
    "language", sorted({path.stem for path in TEMPLATES.glob("translations/*.yaml")} - {"en"})
)
def test_a_shipped_language_has_every_phrase_with_the_same_values(language):
    english, own = shipped("en"), shipped(language)
    assert [key for key in english if key not in own and not MAY_BE_LEFT_OUT.fullmatch(key)] == []
    assert [key for key in own if key in english and own[key] != english[key]] == []
