"""A headline without what is provably no part of it. Any other label may change its meaning."""

import re
from collections.abc import Iterable

from reporter.language.cleaning import tidied
from reporter.language.detection import language_of
from reporter.language.length import clipped
from reporter.language.rules import Rules, boilerplate, rules

_FIRST_PART = re.compile(
    r"^(?:[\[【]([^\]】]{1,40})[\]】]|([^|｜丨:：！!]{1,40}?) ?([|｜丨:：！!])) ?"
)
_LAST_PART = re.compile(
    r" ?[\[【]([^\[\]【】]{1,40})[\]】]$|(?: ?[|｜丨] ?| [-–—] )((?:(?! [-–—] )[^|｜丨]){1,40})$"
)
_LABEL = re.compile(
    r"[\[\]【】〔〕［］|｜丨]|[)）]$| [-–—] \S+(?: \S+)?$"
    # An opening word or two before a colon, a word in capitals, a bracket or a sign.
    r"|^(?:[^\s:：]{1,20}(?: \S{1,20})? ?(?::\s|：)|[A-Z]{6}|[^\w\"'“‘„«「《¿¡$€£#@.])"
)


def clean_headline(title: str, url: str = "", outlet: Iterable[str] = ()) -> str:
    """Without the `outlet`'s own names, and labels listed as empty. It is never left empty."""
    title = " ".join(title.split())
    text = tidied(title.replace("\\#", "#"))
    language = rules(language_of(text))
    own = {_letters(name) for name in outlet} - {""}
    while (shorter := _shortened(text, [language, *boilerplate(url)], own)) != text:
        text = shorter
    return text or title


def has_label(headline: str) -> bool:
    """Whether some part, such as `[Rumor]` or `| Satire`, may say how the rest is to be taken."""
    return _LABEL.search(headline) is not None


def clipped_headline(headline: str, characters: int) -> str:
    """Cut in the middle, since a label or a hedge is at one end or the other."""
    if len(headline) <= characters:
        return headline
    ending = headline[-characters // 3 :]
    return f"{clipped(headline, characters - len(ending) - 2)} {ending.split(' ', 1)[-1]}"


def _shortened(text: str, applying: list[Rules], own: set[str]) -> str:
    empty = {_letters(label) for each in applying for label in each.words("empty_labels")}
    if first := _FIRST_PART.match(text):
        # A name before a colon is a speaker's, even if it is the outlet's too.
        speaker = first[3] in (":", "：", "!", "！")
        if _letters(first[1] or first[2]) in (empty if speaker else empty | own):
            text = text[first.end() :]
    if (last := _LAST_PART.search(text)) and _letters(last[1] or last[2]) in empty | own:
        text = text[: last.start()]
    for each in applying:
        text = each.pattern("headline_inserts").sub("", text)
    return text.strip()


def _letters(name: str) -> str:
    """A question mark counts: "Exclusive?" is a doubt."""
    return re.sub(r"[^\w?？]", "", name.casefold().removeprefix("the "))
