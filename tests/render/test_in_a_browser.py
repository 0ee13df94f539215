import shutil

import pytest
from playwright.sync_api import sync_playwright

from reporter.records import Line
from reporter.render.deep_dive import render_brief
from reporter.render.report import render_mail
from reporter.render.templates import Templates
from tests.support.editions import deep_dive, edition

# The lowest contrast between any visible text and what lies behind it, as WCAG reckons it.
LOWEST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *")]
    .filter(e => e.offsetWidth && [...e.childNodes].some(node => node.nodeValue?.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e)))
    .map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def tab():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": 320, "height": 600}, offline=True)
        browser.close()


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_a_mail_is_readable_on_a_small_phone_and_fetches_nothing(tab, language, scheme):
    unbroken = Line(role="brief", about="s9", text="x" * 200, cites=(1,), by="source")
    made = edition(sample=True, pages={language: (*edition().pages[language], unbroken)})
    links = {"unsubscribe": "https://daily.example/leave"}
    mail = render_mail(made, language, Templates(), links=links, banner="Preview")
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.emulate_media(color_scheme=scheme)
    for html in (mail.html, render_brief(deep_dive(), language, Templates()).html):
        tab.set_content(html)
        assert tab.evaluate("document.documentElement.scrollWidth") == 320
        assert tab.evaluate(LOWEST_CONTRAST) >= 4.5
        boxes = [link.bounding_box() for link in tab.locator("a").all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 24
        assert tab.locator(".preheader").is_hidden()
        paper = tab.evaluate("getComputedStyle(document.querySelector('.sheet')).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    assert requests == []
