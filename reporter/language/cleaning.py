"""A source's text without what surrounds the news: bylines, adverts, menus, cut-off endings."""

import re
from itertools import takewhile

import regex

from reporter.language.detection import HAN, language_of
from reporter.language.injection import is_injection
from reporter.language.rules import Rules, boilerplate, rules
from reporter.language.sentences import sentences
from reporter.language.words import words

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
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")
# Ticks, crosses and warning signs stay: fact-checkers give their verdicts with them.
_EMOJI = regex.compile(
    r"(?![✅❌❎⭕✔✖☑⚠⛔🚫❓❔])(?:\p{Extended_Pictographic}\ufe0f|\p{Emoji_Presentation})\u200d?"
)


def news_sentences(
    text: str, title: str = "", url: str = "", *, unfinished: bool = False
) -> list[str]:
    """A masthead that ends in the `title` goes too, and the boilerplate of the `url`'s site.

    With `unfinished`, a last sentence that a feed cut short stays, and ends in an ellipsis.
    """
    text = _after_masthead(_INVISIBLE.sub("", text).replace("\xa0", " "), title)
    language = language_of(f"{title} {text}")
    applying = [rules(language), *boilerplate(url)]
    for each in applying:
        text = each.pattern("inserts").sub("", text)
    text = _LONE_LABEL.sub(r"\1 ", _RUN_TOGETHER.sub(" ", text))
    found = sentences(tidied(text), language)
    opened = [_opened(sentence, applying) for sentence in before_orders(found)]
    news = [one for one in opened if not _is_furniture(one, title, applying)]
    # Many outlets write a lone standfirst with no full stop. Anywhere else that marks a fragment.
    standfirst = len(found) == 1 and len(found[0]) <= _LONGEST_STANDFIRST
    whole = [one for one in news if _is_whole(one) and (standfirst or is_finished(one))]
    if unfinished and news and news[-1] not in whole:
        start = _LAST_WORD.sub("", news[-1])
        whole += (
            [f"{start} …"] if _is_whole(start) and len(start.encode()) > _SHORTEST_START else []
        )
    return whole


def before_orders(found: list[str]) -> list[str]:
    """What follows an order to a model may be the rest of the order, so it goes too."""
    return list(takewhile(lambda sentence: not is_injection(sentence), found))


def is_finished(sentence: str) -> bool:
    return _FINISHED.search(sentence[-5:]) is not None


def tidied(text: str) -> str:
    """Without emoji, unseen characters, doubled spaces and spaces beside punctuation."""
    if not text.isascii():
        text = _EMOJI.sub(" ", _INVISIBLE.sub("", text))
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


def _is_whole(sentence: str) -> bool:
    has_letters = any(map(str.isalpha, sentence))
    has_menu = _MENU.search(sentence) or _BREADCRUMBS.match(sentence)
    return has_letters and not (has_menu or _CUT_OFF.search(sentence[-8:]))


def _is_furniture(sentence: str, title: str, applying: list[Rules]) -> bool:
    """About the page, its publisher or an advertiser. What is quoted, or on the story, is not."""
    language, *publisher = applying
    if any(each.pattern("not_news").search(sentence) for each in publisher):
        return True
    if not language.pattern("not_news").search(_QUOTATION.sub("“”", sentence)):
        return False
    return len(set(words(sentence)) & set(words(title))) < _WORDS_THAT_TIE
