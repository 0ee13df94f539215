import re
from datetime import UTC, datetime, timedelta
from email import policy
from email.message import EmailMessage

import lxml.html
import pytest

from reporter.editions.report_files import ReportFiles
from reporter.errors import StoreError
from reporter.records import Entry, Evidence, Line, SourceFailure
from reporter.render.deep_dive import render_brief
from reporter.render.report import render_mail, render_report
from reporter.render.templates import Templates
from reporter.render.view import view
from reporter.settings import Settings
from tests.support.editions import (
    LEDGER,
    SKIFFWORK,
    SUANLI,
    corrected,
    deep_dive,
    edition,
    extracted_edition,
    link,
    long_edition,
)

TEMPLATES = Templates()


def markdown(made, language="en"):
    return render_report(made, language, TEMPLATES).markdown


def with_lines(*lines, **changes):
    made = edition(**changes)
    return made.but(pages={language: page + lines for language, page in made.pages.items()})


def encoded_size(html):
    part = EmailMessage(policy.SMTP)
    part.set_content(html, subtype="html", cte="quoted-printable")
    return len(part.as_bytes())


def link_names(story):
    return [[group.label, *(anchor.name for anchor in group.links)] for group in story.sources]


def test_a_page_has_its_sections_in_the_order_of_the_house_style():
    assert re.findall(r"^## (.+)", markdown(edition()), re.MULTILINE) == [
        "Top stories",
        "In brief",
        "GitHub projects",
        "Trends",
        "Suggested actions",
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_format_carries_every_line(language):
    report = render_report(edition(), language, TEMPLATES)
    mail = render_mail(edition(), language, TEMPLATES)
    for page in (report.markdown, mail.text, lxml.html.fromstring(mail.html).text_content()):
        for line in edition().pages[language][2:]:
            assert line.text.replace(" ", "") in re.sub(r"[\s*]", "", page)


def test_empty_sections_are_left_out():
    report = render_report(extracted_edition(projects=(), themes=()), "en", TEMPLATES)
    for heading in ("GitHub projects", "Trends", "Suggested actions", "Our view"):
        assert heading not in report.markdown + report.html
    assert "\n\n\n" not in report.markdown


@pytest.mark.parametrize(
    ("language", "changes", "dateline"),
    [
        ("en", {}, "Tuesday 10 March 2026 · News to 08:00 Beijing time · 1-minute read"),
        ("zh", {}, "2026 年 3 月 10 日 星期二 · 截至北京时间 08:00 · 约 1 分钟"),
        ("en", {"timezone": "UTC"}, "News to 00:00 UTC"),
        ("en", {"timezone": "America/New_York"}, "News to 9 March 20:00 Eastern Daylight Time"),
        ("zh", {"cutoff": datetime(2026, 3, 9, 15, tzinfo=UTC)}, "截至北京时间 3 月 9 日 23:00"),
    ],
)
def test_the_date_line_gives_the_cut_off_in_its_zone(language, changes, dateline):
    assert dateline in markdown(edition(**changes), language)


@pytest.mark.parametrize(("language", "text"), [("en", "word " * 650), ("zh", "字" * 1100)])
def test_the_longest_page_of_the_house_style_is_a_three_minute_read(language, text):
    made = edition(pages={language: (Line(role="summary", text=text),)})
    assert "3" in view(made, language, TEMPLATES).dateline[2]


def test_links_in_the_readers_language_come_first_and_the_others_are_marked():
    assert link_names(view(edition(), "en", TEMPLATES).stories[1]) == [
        ["", "Inference Post"],
        ["In Chinese:", "Suanli Daily via Moxing Watch"],
    ]
    assert link_names(view(edition(), "zh", TEMPLATES).stories[1]) == [
        ["", "模型观察转算力日报"],
        ["英文：", "Inference Post"],
    ]


def test_a_story_shows_one_link_an_outlet_up_to_a_cap_but_always_what_it_cites():
    others = [link({"en": f"Outlet {n // 2}"}, f"page-{n}") for n in range(20)]
    cited = [link(SUANLI, "first", "zh"), link(SUANLI, "second", "zh")]
    made = edition(
        pages={"en": (Line(role="headline", about="s1", text="News", cites=(1, 2, 99)),)},
        stories=(Entry(id="s1", links=(*others, *cited)),),
        evidence=tuple(Evidence(id=n, about="s1", text="", link=cited[n - 1]) for n in (1, 2)),
    )
    assert link_names(view(made, "en", TEMPLATES).stories[0]) == [
        ["", "Outlet 0", "Outlet 1", "Outlet 2"],
        ["In Chinese:", "Suanli Daily", "Suanli Daily (2)"],
    ]


def test_an_update_is_marked():
    assert "### 2. Update: Tessarine raises" in markdown(edition())
    assert "### 2. 进展：推理芯片" in markdown(edition(), "zh")


def test_a_line_in_another_language_is_marked_once_and_has_its_lang():
    made = extracted_edition()
    body = Line(role="body", about="s3", text="它可离线运行。", by="source")
    report = render_report(made.but(pages={"en": (*made.pages["en"], body)}), "en", TEMPLATES)
    assert report.markdown.count("(in Chinese)") == 1
    assert lxml.html.fromstring(report.html).xpath("//span[@lang='zh']/text()") == [
        "砚舟科技开源智能体框架 Skiffwork。",
        "它可离线运行。",
    ]


def test_a_sources_words_are_quoted_only_where_they_could_pass_for_the_models():
    quoted = Line(role="body", about="s2", text="It ships in May.", cites=(4,), by="source")
    assert "$9 billion. “It ships in May.” (from Inference Post)" in markdown(with_lines(quoted))
    assert "“" not in markdown(extracted_edition())


def test_a_project_in_the_news_stands_with_its_story_and_only_there():
    page = view(edition(projects=(SKIFFWORK,)), "en", TEMPLATES)
    assert page.stories[2].project.repo == SKIFFWORK.repo
    assert page.projects == ()


@pytest.mark.parametrize(
    ("changes", "english", "chinese"),
    [
        ({"stars": 287_153}, "287,153 stars, +9,006 in a day", "28.7 万星，日增 9006"),
        ({"stars": 8618, "gain_days": 7}, "8,618 stars, +9,006 in a week", "8618 星，周增 9006"),
        (
            {"stars": None, "stars_gained": 12_000, "gain_days": 3},
            "+12,000 in 3 days",
            "3 天增 1.2 万",
        ),
        ({"stars": 1, "stars_gained": None}, "1 star", "1 星"),
        ({"stars": 50, "gain_days": None}, "50 stars", "50 星"),
    ],
)
def test_a_gain_is_given_with_its_period_or_not_at_all(changes, english, chinese):
    made = edition(stories=(), projects=(SKIFFWORK.but(**changes),))
    figures = [view(made, language, TEMPLATES).projects[0].figures for language in ("en", "zh")]
    assert figures == [english, chinese]


def test_a_written_trend_links_its_evidence_and_counted_themes_stand_in_for_none():
    [trend] = view(edition(themes=extracted_edition().themes), "en", TEMPLATES).trends
    assert trend.lead == "Inference is getting cheaper:"
    assert link_names(trend) == [["", "Inference Post", "Circuit Ledger"]]
    assert "**Inference:** 5 stories, against 1.5 on a usual day." in markdown(extracted_edition())


def test_the_colon_of_a_time_makes_no_lead_in():
    action = Line(role="action", text="Patch by 18:00 on Friday.")
    assert "- Patch by 18:00 on Friday." in markdown(with_lines(action))


def test_a_short_note_is_not_taken_for_a_foreign_language():
    note = Line(role="note", text="Gdynia, not Gdansk. Quokka.", by="editor")
    assert f"{note.text}\n" in markdown(with_lines(note))


def test_an_editors_notes_stand_at_the_top_or_with_their_story():
    notes = [
        Line(role="note", about=about, text=f"On {about or 'all'}.", by="editor")
        for about in ("", "s1", "s4")
    ]
    report = render_report(with_lines(*notes), "en", TEMPLATES)
    order = ["On all.", "Top stories", "On s1.", "chips<", "recalled 3,000", "On s4.", "An editor"]
    for page in (report.markdown.replace("chips\n", "chips<"), report.html):
        assert sorted(order, key=page.index) == order


def test_a_correction_and_a_sample_are_marked_in_subject_and_page():
    report = render_report(
        edition(corrections=corrected("It was $1.2B."), sample=True), "en", TEMPLATES
    )
    assert report.subject.startswith("[Sample] Correction: Quillon")
    for page in (report.markdown, report.html):
        assert "It was $1.2B." in page
        assert "is invented" in page


def test_a_page_with_no_subject_goes_by_its_title_and_date():
    report = render_report(edition(pages={"en": ()}), "en", TEMPLATES)
    assert report.subject == "AI Daily · Tuesday 10 March 2026"


def test_the_footer_says_how_the_page_was_made_but_not_the_technical_reason():
    made = edition(stand_ins={"analyse": "HTTP 429", "pick_news": "HTTP 429"}, articles_read=4)
    footer = view(made, "en", TEMPLATES).footer
    assert footer.startswith("Written by an AI model")
    assert "It draws on 4 articles" in footer
    assert "choosing the stories and looking for trends" in footer
    assert "“Why it matters”, trends, and suggested actions" in footer
    assert "429" not in footer
    assert "no AI model wrote it" in view(extracted_edition(), "en", TEMPLATES).footer


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("https://me:secret@feeds.example/secret.xml?key=secret#secret", "feeds.example"),
        ("http://me:p@secret@feeds.example:81/;secret", "feeds.example:81"),
        ("https://feeds.example?mail=a@secret", "feeds.example"),
        ("Hacker News", "Hacker News"),
    ],
)
def test_a_failed_source_is_named_without_its_secrets(source, name):
    made = edition(failed_sources=(SourceFailure(source=source, reason="secret"),))
    report = render_report(made, "en", TEMPLATES)
    assert f"could not be read: `{name}`" in report.markdown
    assert name in report.html
    assert "secret" not in report.markdown + report.html


def test_chinese_is_spaced_from_latin_except_inside_a_brand_or_beside_punctuation():
    line = Line(role="summary", text="据36氪报道，Vantorra降价40%后 （API） 用户增至3万。")
    summary = view(edition(pages={"zh": (line,)}), "zh", TEMPLATES).summary
    assert summary.text == "据 36氪报道，Vantorra 降价 40% 后（API）用户增至 3 万。"


def test_the_text_of_a_mail_has_references_and_no_distracting_escapes():
    line = Line(role="brief", about="s9", text="Node.js *and* [beta] C# cost <5%", cites=(1,))
    text = render_mail(with_lines(line), "en", TEMPLATES).text
    assert "- Node.js *and* [beta] C# cost <5% · [Circuit Ledger][1]\n" in text
    assert f"\n[1]: {link(LEDGER, 'quillon-sues').url}\n" in text
    assert "](" not in text


def test_a_mail_carries_its_banner_and_its_links_as_given():
    links = {"unsubscribe": "%%LEAVE%%", "web": "https://daily.example/ai"}
    mail = render_mail(edition(), "en", TEMPLATES, links=links, banner="Preview <1>")
    assert mail.text.startswith("Preview <1>\n")
    assert "Unsubscribe: %%LEAVE%%\n" in mail.text
    assert "Preview &lt;1&gt;" in mail.html
    assert lxml.html.fromstring(mail.html).xpath("//td/a/@href") == [links["web"], "%%LEAVE%%"]


def test_the_longest_edition_fits_a_mail_by_losing_spare_links():
    html = render_mail(long_edition(), "zh", TEMPLATES).html
    assert encoded_size(html) < 90_000
    assert html.count("<h3") == 30


def test_an_edition_that_cannot_fit_says_so_and_keeps_its_footer():
    made = long_edition(outlets=1, path_length=4000)
    mail = render_mail(made, "en", TEMPLATES, links={"unsubscribe": "https://daily.example/u"})
    assert encoded_size(mail.html) < 90_000
    assert "too long for one mail" in mail.html
    assert "https://daily.example/u" in mail.html
    assert mail.text.count("### ") == 30


def write_files(edition, folder):
    smtp = {"host": "127.0.0.1", "sender": "daily@example.com"}
    settings = Settings(briefings={"ai": {"topic": "AI", "hacker_news": True}}, smtp=smtp)
    files = ReportFiles(edition, settings, folder)
    files.write()
    return files.paths


def test_files_are_named_by_date_and_language_and_replace_earlier_ones(tmp_path):
    folder = tmp_path / "reports"
    write_files(extracted_edition(), folder)
    files = write_files(edition(), folder)
    assert files["zh"]["html"] == folder / "2026-03-10.zh.html"
    assert (folder / "2026-03-10.zh.md").read_text("utf-8") == markdown(edition(), "zh")
    assert len(list(folder.iterdir())) == 4


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(StoreError, match=r"taken.*cannot be written"):
        write_files(edition(), tmp_path / "taken")


def test_a_deep_dive_numbers_its_sources_in_the_order_of_first_use():
    brief = render_brief(deep_dive(), "en", TEMPLATES)
    assert brief.subject == "Deep dive: Can Tessarine win the inference market?"
    assert "$1.2 billion. [1] [2] Prices of models are falling. [3]\n" in brief.text
    assert f"[3]: {link(LEDGER, 'vantorra').url}\n" in brief.text
    page = lxml.html.fromstring(brief.html)
    assert page.xpath("//a[text()='[3]']/@href") == page.xpath("//li[3]/a/@href")


def test_a_deep_dive_says_where_the_news_does_not_tell():
    assert "## 用户\n\n已收录的新闻未涉及" in render_brief(deep_dive(), "zh", TEMPLATES).markdown


def test_an_older_story_shows_its_date_and_the_days_own_do_not():
    made = edition()
    ages = {"s1": timedelta(days=2), "s4": timedelta(days=3)}
    evidence = tuple(
        one.but(published=made.cutoff - ages.get(one.about, timedelta(hours=20)))
        for one in made.evidence
    )
    made = made.but(evidence=evidence)
    english, chinese = (render_report(made, code, Templates()) for code in ("en", "zh"))
    assert re.findall(r"\(\d+ March\)", english.markdown) == ["(8 March)", "(7 March)"]
    assert "（3 月 8 日）" in chinese.html


def test_a_quoted_sentence_is_credited_to_its_own_outlet():
    lines = (
        Line(role="headline", about="s1", cites=(1,), by="source", text="Quillon sues Hallowmere"),
        Line(role="body", about="s1", cites=(2,), by="source", text="Hallowmere denies the claim."),
    )
    today = edition().but(pages={"en": lines}, written_by="extraction")
    assert "(from Gradient Wire)" in markdown(today, "en")
