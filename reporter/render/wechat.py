"""An edition for WeChat's article editor, which keeps inline styles and drops outside links."""

import lxml.html
from lxml.html import builder as tags

from reporter.records import Edition
from reporter.render.report import render_report
from reporter.render.templates import Templates


def render_wechat(edition: Edition, language: str, templates: Templates) -> str:
    """Made from the report's own HTML, so that it follows the user's templates and styles."""
    report = render_report(edition, language, templates)
    body = lxml.html.document_fromstring(report.html).body
    for hidden in body.find_class("preheader"):
        hidden.drop_tree()
    # The tables around these are for mail programs.
    parts = body.find_class("sheet") + body.find_class("footer") or [body]
    notes: dict[str, tuple[int, str]] = {}
    for part in parts:
        for link in part.xpath(".//a[@href]"):
            url = link.attrib.pop("href")
            number, _ = notes.setdefault(url, (len(notes) + 1, link.text_content()))
            link.tag = "span"
            link.append(tags.SUP(f"[{number}]", style="font-size:11px;line-height:0"))
        part.tag, part.tail = "section", None
        part.set("style", part.get("style", "") + ";padding:16px 8px;border:0")
        for element in part.iter("*"):
            for name in ("class", "id"):
                element.attrib.pop(name, None)
    return templates.render(
        "report/wechat.html",
        language,
        subject=report.subject,
        content="".join(lxml.html.tostring(part, encoding="unicode") for part in parts),
        notes=[(number, name, url) for url, (number, name) in notes.items()],
    )
