import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.editing import ANA, BO, editing

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WIDTH = 320
expect.set_options(timeout=30_000)
# The lowest contrast between any visible text and what is behind it, as WCAG measures it.
CONTRAST = """() => {
  const rgb = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => rgb(colour).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0) + 0.05;
  const behind = e => { const c = getComputedStyle(e).backgroundColor;
    return rgb(c)[3] === 0 ? behind(e.parentElement) : c; };
  return Math.min(...[...document.body.querySelectorAll(':not(:disabled)')]
    .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.data?.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e))).map(r => Math.max(r, 1 / r)));
}"""
SMALLEST_BUTTON = """() => Math.min(...[...document.querySelectorAll('button, .tools summary, .go')]
  .filter(e => e.checkVisibility()).map(e => Math.min(e.offsetWidth, e.offsetHeight)))"""


@pytest.fixture
def editor(world, no_child, request):
    world.use_model()
    world.briefing["stories"] = 3
    with editing(world, made=request.param) as editor:
        yield editor


@pytest.fixture
def phone(editor):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def open_page(url, locale, scheme):
            size = {"width": WIDTH, "height": 640}
            options = {"locale": locale, "color_scheme": scheme, "java_script_enabled": False}
            page = browser.new_page(viewport=size, **options)
            page.goto(url)
            return page

        yield open_page
        browser.close()


def look(page, name):
    """SCREENSHOTS=FOLDER keeps a picture of each step."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    assert page.evaluate(CONTRAST) >= 4.5
    assert page.evaluate(SMALLEST_BUTTON) >= 44


def swap_the_lead(editor, page):
    """The page moves on by itself once the story is written."""
    page.locator("article").get_by_role("button", name="替换").first.click()
    page.get_by_role("radio").first.check()
    look(page, "10-choosing")
    with editor.site.db.lock("late-story"):
        page.get_by_role("button", name="撰写并加入").click()
        expect(page.get_by_role("status")).to_contain_text("正在撰写")
    expect(page.get_by_role("status")).to_contain_text("新闻已加入")
    expect(page.locator("article.top_stories").first).to_be_in_viewport()
    page.get_by_role("link", name="查看被移除的内容").click()
    look(page, "11-taken-off")
    page.get_by_role("button", name="放回版面").click()
    expect(page.get_by_role("status")).to_have_text("已保存。")
    assert not editor.world.edition().set_aside


@pytest.mark.parametrize("editor", [True], indirect=True)
def test_two_editors_fix_approve_and_correct_an_edition_on_their_phones(editor, phone):
    ana = phone(editor.link(ANA), "en-GB", "light")
    bo = phone(editor.link(BO, preview=1), "zh-CN", "dark")
    look(ana, "1-opened")
    look(bo, "2-opened")
    swap_the_lead(editor, bo)
    ana.reload()
    lead = editor.world.edition().stories[-1].id
    hers, his = (page.locator(f"[id='{lead}']") for page in (ana, bo))
    hers.locator(".headline > summary").click()
    expect(hers.locator(".headline q").first).to_be_visible()
    look(ana, "3-evidence")

    his.get_by_text("修改", exact=True).click()
    his.get_by_label("编者按").first.fill("此事仍在核实。")
    hers.get_by_text("Edit", exact=True).click()
    headline = hers.get_by_label("Headline").first
    wrong = headline.input_value() + " for $987 million"
    headline.fill(wrong)
    look(ana, "4-typing")
    hers.get_by_role("button", name="Save").click()
    expect(hers.get_by_text("A figure is in doubt.")).to_be_visible()
    look(ana, "5-warned")

    his.get_by_role("button", name="保存").click()
    expect(bo.get_by_role("status")).to_contain_text("已保存")
    pages = editor.world.edition().pages
    assert wrong in [line.text for line in pages["en"]]
    assert "此事仍在核实。" in [line.text for line in pages["zh"]]

    bo.get_by_role("link", name="去批准").click()
    look(bo, "7-deciding")
    bo.get_by_role("button", name="批准并发给 1 位读者").dblclick()
    expect(bo.get_by_role("status")).to_contain_text("已批准")
    editor.send()
    ana.reload()
    hers.get_by_text("Edit", exact=True).click()
    headline.fill(wrong.removesuffix(" for $987 million"))
    hers.get_by_role("button", name="Save and publish").click()
    ana.get_by_role("link", name="Tell readers").click()
    ana.get_by_label("Correction in English").fill("No sum was announced.")
    look(ana, "8-correcting")
    ana.get_by_role("button", name="See who would be mailed").click()
    expect(ana.get_by_text("AI Daily of Tuesday 10 March 2026")).to_be_visible()
    look(ana, "9-asked")
    ana.get_by_role("button", name="Mail it to one reader").dblclick()
    expect(ana.get_by_role("status")).to_contain_text("on its way")
    editor.send()
    first, second = editor.world.mail_to("reader")
    assert ("987" in first.text, "987" in second.text) == (True, False)
    assert "No sum was announced." in second.text


@pytest.mark.parametrize("editor", [False], indirect=True)
def test_back_reload_and_other_buttons_lose_no_text_and_bring_none_back(editor, phone):
    ana, bo = (phone(editor.link(who), "en-GB", "light") for who in (ANA, BO))

    def write(page, about, label, text, save=True):
        story = page.locator(f"#{about}")
        if not story.get_by_label(label).first.is_visible():
            story.get_by_text("Edit", exact=True).click()
        story.get_by_label(label).first.fill(text)
        if save:
            with page.expect_navigation():
                story.get_by_role("button", name="Save").click()

    def said():
        return [line.text for line in editor.world.edition().pages["en"]]

    write(ana, "top", "Editor's note", "Hers")
    bo.reload()
    write(bo, "top", "Editor's note", "His")
    ana.go_back()
    write(ana, "top", "Preview line", "Robots are recalled.")
    assert {"His", "Robots are recalled."} <= set(said())

    write(ana, "s1", "Why it matters", "Read your contract.", save=False)
    write(ana, "s2", "Text", "")
    look(ana, "12-saved")
    ana.get_by_role("button", name="Undo").click()
    expect(ana.get_by_role("status")).to_contain_text("is back")
    assert "The round values the company at $9 billion." in said()
    ana.locator("#s2").get_by_role("button", name="More like this").click()
    expect(ana.locator("#s2 .marks")).to_have_text("Marked: More like this · Undo")
    expect(ana.locator("#s2 .marks")).to_be_in_viewport()
    look(ana, "13-marked")
    ana.get_by_role("navigation").get_by_role("button", name="中文").click()
    expect(ana.locator("#s1 .headline > summary")).to_contain_text("起诉")
    ana.reload()

    write(bo, "s1", "Why it matters", "Ask a lawyer.")
    ana.locator("#s1").get_by_role("button", name="Save").click()
    expect(ana.get_by_role("alert")).to_be_in_viewport()
    expect(ana.locator("#s1").get_by_label("Why it matters").last).to_have_value(
        "Read your contract."
    )
    expect(ana.get_by_text("It now reads: Ask a lawyer.")).to_be_in_viewport()
    look(ana, "14-conflict")
    assert "Ask a lawyer." in said()
