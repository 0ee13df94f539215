"""A headline for an entry whose own is missing, or is only a version number."""

import re

from reporter.language.sentences import sentences
from reporter.records import Item
from reporter.sources.plain_text import one_line

_LONGEST = 240
_LEAST_BYTES = 20
_LINK = r"(?:https?://|www\.)[!-~]+|\b[a-z\d.-]{1,60}\.[a-z]{2,12}/[!-~]*…?"
# Mastodon opens a post that quotes another with "RE:" and that one's link.
_LINKS = re.compile(rf"(?:^RE)?[:：]? ?(?:{_LINK})")
_TAG = r"[#＃][^\W\d]\w*"
# Tags that stand before or after the sentences. One within a sentence is one of its words.
_LOOSE_TAGS = re.compile(
    rf"^(?:{_TAG}#? ?){{1,30}}$|^(?:{_TAG} ){{2,30}}"
    rf"|(?:(?<=[.!?。！？]) ?{_TAG}| {_TAG}(?= [#＃]))(?: {_TAG}){{0,30}}$"
)
_HASH = re.compile(r"(?<![A-Za-z\d])[#＃](?=[^\W\d])|(?<=[^\x00-\x7f])#")
_NUMBER = r"\d{1,4}(?:\.\d{1,3}){1,3}(?:[-+.]?[a-z][\w.-]*)?"
_VERSION = re.compile(
    rf"(?:release |version )?(?:v\.?{_NUMBER}(?!\w).*|{_NUMBER}(?: released| ?[(:].*| [-–—] .*)?)",
    re.I,
)
_ABOUT_RELEASES = re.compile(
    r"^(?:release notes|releases|tags|pypi recent updates) (?:from|for|of) "
    r"|[ :|–-]+(?:release notes|releases|changelog|tags)$",
    re.I,
)


def with_headline(item: Item) -> Item:
    if _VERSION.fullmatch(item.title):
        project = _ABOUT_RELEASES.sub("", item.source)
        if project.casefold() not in item.title.casefold():
            return item.but(title=one_line(f"{project} {item.title}"))
    if item.title:
        return item
    lines = (_LINKS.sub("", line).strip() for line in item.summary.splitlines())
    worded = (_HASH.sub("", _LOOSE_TAGS.sub("", line)).strip() for line in lines)
    text = "\n".join(line for line in worded if any(map(str.isalpha, line))) or item.summary
    opening = ""
    for sentence in sentences(text[: 4 * _LONGEST]):
        opening = f"{opening} {sentence}".strip()
        # "Big news!" says nothing by itself.
        if len(opening.encode()) >= _LEAST_BYTES and not opening.endswith((":", "：")):
            break
    return item.but(title=one_line(re.sub(r"(?<!\.)[.。]$", "", opening), _LONGEST), summary=text)
