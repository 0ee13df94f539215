"""A source's text and headline, without what is no part of the news."""

import re
from collections.abc import Iterable
from itertools import takewhile

import regex

from reporter.language.characters import HAN, visible
from reporter.language.detection import language_of
from reporter.language.injection import is_injection
from reporter.language.rules import Rules, boilerplate, rules
from reporter.language.words import sentences, words

# A source's text without what surrounds the news: bylines, adverts, menus, cut-off endings.

_LONGEST_STANDFIRST = 240
_LONGEST_MASTHEAD = 400
_WORDS_THAT_TIE = 2
_SHORTEST_START = 40

# Thai has no full stop.
_FINISHED = regex.compile(r"\p{Sentence_Terminal} ?[\"'\p{Pi}\p{Pf}\p{Pe}]{0,2}$|\p{Thai}$")
_CUT_OFF = re.compile(r"(?:\.\.\.|…|[,，、:：;；]|[:：] ?1)[\]）)]?\.?$")
# With any figure that it may be part of, since "$1.5" is not "$1.5 billion".
_LAST_WORD = re.compile(r"[\s$€£¥\d.,]{0,30}(?:[A-Za-zÀ-ž]{1,30}|\w)?\W{0,12}$")
# Capitalised words with nothing between them are a menu, a byline or a heading run into the text.
_MENU = re.compile(r"(?<!\S)(?:[A-Z][\w-]{0,20} (?:[&+/|·] )?){10}")
_BREADCRUMBS = re.compile(r"(?:[^\d<>›]{1,25}[>›]){2}")
_STRAY_SPACE = re.compile(
    r" (?=[,.](?:[\s\"”)]|$)|['’]s\b|[)，。；：！？、（）”])|(?<=[(（，。；：！？、]) |(?<=\s“) "
)
# Paragraphs whose tags were dropped with no space left behind.
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3}[.!?])(?=(?:[A-Z][a-z]{1,20},?|A|I) [a-z])")
# On a line of its own, a label such as [Satire] would be dropped as a fragment.
_LONE_LABEL = re.compile(r"\A(\s*[\[【(（][^\n\]】)）]{1,20}[\]】)）])\s+")
_QUOTATION = re.compile(r"[“„«「\"][^“„«「\"”»」]{1,400}[”“»」\"]")
# Ticks, crosses and warning signs stay: fact-checkers give their verdicts with them.
_EMOJI = regex.compile(
    r"(?![✅❌❎⭕✔✖☑⚠⛔🚫❓❔])(?:\p{Extended_Pictographic}\ufe0f|\p{Emoji_Presentation})\u200d?"
)


def news_sentences(text: str, title: str = "", url: str = "") -> list[str]:
    """A masthead that ends in the `title` goes too, and the boilerplate of the `url`'s site.

    Headings and the items of lists stay. A last sentence that was cut short ends in an ellipsis.
    """
    text = _after_masthead(visible(text).replace("\xa0", " "), title)
    language = language_of(f"{title} {text}")
    applying = [rules(language), *boilerplate(url)]
    for each in applying:
        text = each.pattern("inserts").sub("", text)
    text = _LONE_LABEL.sub(r"\1 ", _RUN_TOGETHER.sub(" ", text))
    found = sentences(tidied(text), language)
    opened = [_opened(sentence, applying) for sentence in before_orders(found)]
    news = [one for one in opened if _is_prose(one) and not _is_furniture(one, title, applying)]
    if not news or is_finished(news[-1]):
        return news
    # With no full stop at its very end a text was cut short, unless it is a lone standfirst.
    standfirst = len(found) == 1 and len(found[0]) <= _LONGEST_STANDFIRST
    if (standfirst or news[-1] != opened[-1]) and not _is_cut_off(news[-1]):
        return news
    start = _LAST_WORD.sub("", news.pop())
    return news + [f"{start} …"] * (len(start.encode()) > _SHORTEST_START)


def before_orders(found: list[str]) -> list[str]:
    """What follows an order to a model may be the rest of the order, so it goes too."""
    return list(takewhile(lambda sentence: not is_injection(sentence), found))


def is_finished(sentence: str) -> bool:
    return bool(_FINISHED.search(sentence[-5:])) and not _is_cut_off(sentence)


def tidied(text: str) -> str:
    """Without emoji, unseen characters, doubled spaces and spaces beside punctuation."""
    if not text.isascii():
        text = _EMOJI.sub(" ", visible(text))
    return _STRAY_SPACE.sub("", re.sub(r"[ \t]+", " ", text)).strip()


def _after_masthead(text: str, title: str) -> str:
    title = " ".join(title.split())
    start = text.rfind(title, 0, _LONGEST_MASTHEAD + len(title)) if len(title) > 15 else -1
    masthead, rest = text[:start], text[start + len(title) :]
    # A title inside a sentence, or after one or a label, belongs to the text.
    if start < 0 or re.search(r"The post $|[a-z]{3}\. |[。\[【]", masthead):
        return text
    return rest if re.match(f'\\s+[A-Z“"{HAN}]', rest) else text


def _opened(sentence: str, applying: list[Rules]) -> str:
    for each in applying * 2:
        sentence = each.pattern("openers").sub("", sentence)
        label, colon, rest = sentence.partition(": ")
        if colon and label.lower() in each.words("empty_labels"):
            sentence = rest
    return sentence


def _is_prose(sentence: str) -> bool:
    has_menu = _MENU.search(sentence) or _BREADCRUMBS.match(sentence)
    return any(map(str.isalpha, sentence)) and not has_menu


def _is_cut_off(sentence: str) -> bool:
    return _CUT_OFF.search(sentence[-8:]) is not None


def _is_furniture(sentence: str, title: str, applying: list[Rules]) -> bool:
    """About the page, its publisher or an advertiser. What is quoted, or on the story, is not."""
    language, *publisher = applying
    if any(each.pattern("not_news").search(sentence) for each in publisher):
        return True
    if not language.pattern("not_news").search(_QUOTATION.sub("“”", sentence)):
        return False
    return len(set(words(sentence)) & set(words(title))) < _WORDS_THAT_TIE


# A headline without what is provably no part of it. Any other label may change its meaning.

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
