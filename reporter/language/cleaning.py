"""A source's text without what surrounds the news: bylines, adverts, menus, cut-off endings."""

import re
from itertools import takewhile

from reporter.language import boilerplate
from reporter.language.detection import HAN
from reporter.language.injection import is_injection
from reporter.language.sentences import sentences

_LONGEST_STANDFIRST = 240
_LONGEST_MASTHEAD = 400

_FINISHED = re.compile(r"[.!?。！？][\"'”’）)」]{0,2}$")
_CUT_OFF = re.compile(r"(?:\.\.\.|…|[,，、:：;；]|[:：] ?1)[\]）)]?\.?$")
# Capitalised words with nothing between them are a menu, a byline or a heading run into the text.
_MENU = re.compile(r"(?<!\S)(?:[A-Z][\w-]{0,20} (?:[&+/|·] )?){10}")
_STRAY_SPACE = re.compile(
    r" (?=[,.;:!?](?:[\s\"”)]|$)|['’]s\b|[)，。；：！？、（）”])|(?<=[(（“，。；：！？、]) "
)
# Paragraphs whose tags were dropped with no space left behind.
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3}[.!?])(?=(?:[A-Z][a-z]{1,20},?|A|I) [a-z])")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23fa\ufe0f\u200d]")


def without_boilerplate(text: str, title: str = "") -> str:
    """The text's whole sentences of news, a line each."""
    return "\n".join(news_sentences(text, title))


def news_sentences(text: str, title: str = "") -> list[str]:
    """With the `title`, a masthead that ends in it is dropped too."""
    text = _after_masthead(_INVISIBLE.sub("", text).replace("\xa0", " "), title)
    text = _RUN_TOGETHER.sub(" ", boilerplate.INSERTS.sub("", text))
    found = sentences(tidied(text))
    news = [sentence for sentence in map(_opened, before_orders(found)) if _is_news(sentence)]
    # Many outlets write a lone standfirst with no full stop. Anywhere else that marks a fragment.
    if len(found) == 1 and len(found[0]) <= _LONGEST_STANDFIRST:
        return news
    return [sentence for sentence in news if is_finished(sentence)]


def before_orders(found: list[str]) -> list[str]:
    """What follows an order to a model may be the rest of the order, so it goes too."""
    return list(takewhile(lambda sentence: not is_injection(sentence), found))


def is_finished(sentence: str) -> bool:
    return _FINISHED.search(sentence) is not None


def clean_headline(title: str) -> str:
    """The headline without column names, labels and teasers. It is never left empty."""
    title = " ".join(title.split())
    plain = tidied(_INVISIBLE.sub("", title).replace("\\#", "#"))
    return boilerplate.HEADLINE_LABELS.sub("", plain).strip() or title


def tidied(text: str) -> str:
    """Without emoji, doubled spaces and spaces beside punctuation."""
    return _STRAY_SPACE.sub("", re.sub(r"[ \t]+", " ", _EMOJI.sub(" ", text))).strip()


def _after_masthead(text: str, title: str) -> str:
    title = " ".join(title.split())
    start = text.rfind(title, 0, _LONGEST_MASTHEAD + len(title)) if len(title) > 15 else -1
    masthead, rest = text[:start], text[start + len(title) :]
    # A title inside a sentence, or after one, belongs to the text.
    if start < 0 or re.search(r"The post $|[a-z]{3}\. |。", masthead):
        return text
    return rest if re.match(f'\\s+[A-Z“"{HAN}]', rest) else text


def _opened(sentence: str) -> str:
    return boilerplate.OPENERS.sub("", boilerplate.OPENERS.sub("", sentence))


def _is_news(sentence: str) -> bool:
    return any(map(str.isalpha, sentence)) and not (
        _CUT_OFF.search(sentence[-8:])
        or boilerplate.NOT_NEWS.search(sentence)
        or _MENU.search(sentence)
    )
