"""How well a source's headline or sentence would serve, lifted out of its article."""

import re
from collections import Counter

from reporter.language.cleaning import clean_headline, is_finished
from reporter.language.length import reading_words
from reporter.records import Story
from reporter.stories.cues import cues
from reporter.stories.terms import terms

_MOST_ITEMS = 40

_TEASER = re.compile(
    r"[?？!！…]|\.\.\.|^(?:This|These|That|Here|It|Forget|Meet|Inside|Yes|No)\b"
    r"|^Watch out"
    r"|(?i:\b(?:finally|just|actually|really|insane|huge|wild|stunning|game.?chang\w+)\b)"
    r"|重磅|炸裂|颠覆|引爆|刚刚|震惊|疯狂|杀疯|狂飙|来了|竟|神器|逆袭|背后|真相|[吗呢吧了](?:$|[，。])"
)
_TWO_PARTS = re.compile(r"[a-z]{2}[.:;] | [-–—] |—|[，：；]")
_QUOTED = re.compile(r"(?:^| )['‘\"“]")
_CHATTY = re.compile(
    r"\b(?:I|[Mm]y|[Yy]ou|[Yy]our|[Ww]e|us|[Oo]ur|[Ll]et['’]s|[Hh]ere(?:['’]s| is| are))\b|[?？!！]"
    r"|^(?:Discover|Meet|Learn|Explore|Imagine|Stop|See|Read|Find out|If|Well|Yes|No|Sure)\b"
    r"|^Welcome\b|我|你|咱|本文|笔者"
)
_REPORTING = re.compile(
    r"\b(?:said|says|announced|according to|reported|confirmed|filed|agreed|will|plans"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b|宣布|表示|发布|称|据|推出|完成"
)
_UNDATED = re.compile(r"(?i:\b(?:today|yesterday|tomorrow|tonight)\b)|[今昨明][天日晚]")
_SCENE_SETTING = re.compile(
    r"^(?:Last (?:year|month|week)|Earlier this|Most|Many|Traditional|In recent)\b"
    r"|^(?:For years|For decades|去年|近年来|过去|长期以来|随着|众所周知)"
)
_LEANING = re.compile(
    r"^[\"“]?(?:It|Its|He|His|She|Her|They|Their|This(?! (?:week|month|year))|That|These|Those|Such"
    r"|Both|Each|But|And|Or|So|Yet|Still|Also|However|Instead|Meanwhile|Then|Now|Plus|Other|Another"
    r"|Separately|In other words|At the same time|Even so|Nevertheless|Besides|Similar(?:ly)?"
    r"|Additionally|Moreover|Furthermore|In addition|As a result|For (?:example|instance)|There)\b"
    # "The company" or "the new tool" was named earlier; "the European Commission" needs no help.
    r"|^(?:[^,]{1,40}, t|T)he (?:\$?\d\S* )?[a-z]+\b(?! of [A-Z]| [A-Z])"
    r"|^(?:[^,]{1,40}, )(?:it|he|she|they|this)\b|^(?:\S{1,30} ){1,4}also "
    r"|^(?:[^，]{1,40}，)?(?:[该这那其他它她此但而]|本次|本轮|上述|双方|两家|同时|另外|不过|然而|因此|所以"
    r"|随后|对此|为此|与此|公司|第[一二三四五]，|[一二三]是|首先|最后|例如|比如)"
)
# Paragraphs run together, a heading run into its text, an address or code.
_GARBLED = re.compile(
    r" [a-z]{4,30}[A-Z][a-z]{0,30} | [A-Z][a-z]{1,30} (?:The|This|That|In|It|To|For|When|If) "
    r"|https?://|[{}|=]|^\[|：[^：“]{1,80}："
)
_SPEECH = re.compile(r"^[\"“‘']")


class Gist:
    """The terms on which a story's headlines agree."""

    def __init__(self, story: Story) -> None:
        titles = [clean_headline(item.title) for item in story.items[:_MOST_ITEMS]]
        self._counts = Counter(term for title in titles for term in set(terms(title)))
        self._core = sum(sorted(count**2 for count in self._counts.values())[-6:]) or 1

    def share(self, text: str) -> float:
        """How much of the gist the text has, from 0 to 1."""
        return min(1, sum(self._counts[term] ** 2 for term in set(terms(text))) / self._core)


def headline_merit(headline: str, gist: Gist) -> float:
    """Highest for a short, plain statement of what other outlets report, with its actor first."""
    length = reading_words(headline)
    return (
        1.5 * gist.share(headline)
        + 0.4 * gist.share(" ".join(headline.split()[:3])[:24])
        + 0.3 * ("event" in cues(headline))
        - 1.0 * (not is_plain(headline))
        - 0.2 * len(_TWO_PARTS.findall(headline))
        - 0.2 * bool(_QUOTED.search(headline))
        - 0.04 * max(0, length - 11)
        - 0.2 * max(0, 5 - length)
    )


def is_plain(headline: str) -> bool:
    """Neither a teaser nor an opinion."""
    return not (_TEASER.search(headline) or cues(headline) - {"event"})


def sentence_merit(sentence: str, position: int, gist: Gist) -> float:
    """Highest for an early, factual sentence on the story's own subject."""
    length = reading_words(sentence)
    return (
        1.2 * gist.share(sentence)
        + 0.8 / (1 + position / 2)
        + 0.25 * any(map(str.isdigit, sentence))
        + 0.25 * bool(_REPORTING.search(sentence))
        - 0.15 * bool(_UNDATED.search(sentence))
        - 0.5 * bool(_SCENE_SETTING.match(sentence))
        - 0.9 * is_chatty(sentence)
        - 0.9 * (not is_intact(sentence))
        - 0.1 * max(0, 9 - length)
        - 0.02 * max(0, length - 42)
    )


def is_chatty(sentence: str) -> bool:
    """In the writer's or a speaker's own voice, which the briefing would seem to adopt."""
    return bool(_CHATTY.search(sentence) or _SPEECH.match(sentence))


def is_intact(sentence: str) -> bool:
    """Finished, and not a piece of a longer quotation."""
    paired = sentence.count("“") == sentence.count("”") and sentence.count('"') % 2 == 0
    return paired and is_finished(sentence) and not _GARBLED.search(sentence)


def leans_back(sentence: str) -> bool:
    """Makes sense only after the sentence before it."""
    return _LEANING.search(sentence) is not None


def novelty(text: str, said: set[str]) -> float:
    """The share of the text's terms that are not among those already `said`."""
    own = set(terms(text))
    return len(own - said) / len(own) if own else 0
