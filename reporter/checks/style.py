"""Whether a line is plain text of a fitting length, in its page's language and the house style."""

import re
from collections.abc import Iterator

from reporter.checks.quotes import QUOTATION
from reporter.language.capitals import HAN, capital_is_telling, plain
from reporter.language.cldr import locale
from reporter.language.detection import language_of
from reporter.language.length import reading_words
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.language.words import stop_words
from reporter.records import Finding, Line, Role, doubt, veto

MOST_WORDS: dict[Role, int] = {"subject": 30, "preheader": 40, "headline": 30, "project": 40}
MOST_WORDS |= {"brief": 60, "why": 60, "action": 60, "trend": 70, "body": 80, "summary": 80}
MOST_WORDS |= {"upcoming": 60, "step": 60, "watched": 60}
"""Far above what writers are asked for, so that only a runaway line costs a revision."""
_LETTERS_A_WORD = 10

_MARKUP = re.compile(
    r"\*\*|(?<!\w)__\w|~~|`|(?<!\S)#{2,}|^(?:#|[-*•>]) |(?<!\S)\*\w[^*]*\*(?!\w)"
    r"|</?[a-z]+(?: [^<>]*)?/?>|\[\d+(?:, ?\d+)*\]|\{\{|\{\"|\\n\b"
)
# What programs write for "nothing", in any language.
_NO_VALUE = {"na", "null", "nil", "nan", "none", "undefined", "string", "text", "tbd", "todo"}
_EXCLAMATION = re.compile(r"(\b[A-Z]\w*)?[!！](?!=)")
_ENGLISH_CLAUSE = re.compile(r"\b[a-z]{1,20}(?:,? [a-z]{1,20}\b){3}", re.ASCII)
_LONGEST_CHINESE_NAME = 8
_ENOUGH_TO_TELL = 5


def wrong_form(line: Line, language: str) -> Iterator[Finding]:
    bare = plain(line.text)
    fillers = {plain(word) for code in (language, "en") for word in rules(code).words("fillers")}
    if not bare or bare in _NO_VALUE | fillers | {line.role}:
        yield veto("form", "The line is empty of news. Write it, or leave its text empty.")
    if markup := _MARKUP.search(line.text):
        yield veto("form", f"Write plain text, without “{markup[0].strip()}”.")
    most = MOST_WORDS.get(line.role)
    if most and max(reading_words(line.text), len(line.text) / _LETTERS_A_WORD) > most:
        yield veto("form", f"It is far too long for a {line.role}. Use under {most // 2} words.")


def wrong_language(text: str, language: str, glossary: Glossary) -> Iterator[Finding]:
    """Names and quotations keep their own language."""
    own = QUOTATION.sub(" ", text)
    own = own if any(map(str.isalpha, own)) else text
    found, han = language_of(glossary.without_known(own), language), len(HAN.findall(own))
    if language in ("zh", "ja"):
        wrong = found not in (language, "und") or bool(_ENGLISH_CLAUSE.search(own))
        wrong &= han > 0 or " " in text or text.islower()
    else:
        # Among languages of one script, only a run of ordinary words tells them apart.
        ordinary = [word for word in own.split() if word.islower()]
        theirs, ours = (len(stop_words(code).intersection(ordinary)) for code in (found, language))
        wrong = found in ("zh", "ja") or han > _LONGEST_CHINESE_NAME
        wrong |= "en" in (found, language) and len(ordinary) >= _ENOUGH_TO_TELL and theirs > ours
    if wrong:
        local = locale(language)
        yield veto("language", f"Write it in {local.english_name if local else language}.")


def wrong_style(text: str, language: str, source: str, glossary: Glossary) -> Iterator[Finding]:
    """A word that is hype only when it is a figure of speech is for the reviewer to judge."""
    own = glossary.without_known(QUOTATION.sub(" ", text))
    for mark in _EXCLAMATION.finditer(own):
        if not (mark[1] and re.search(rf"{re.escape(mark[0])},? [a-z]", f"{source} {own}")):
            yield veto("style", "The house style bans exclamation marks.")
    for word in _outside_names(rules(language).pattern("hype"), own):
        yield veto("style", f"The house style bans “{word}”. Say plainly what happened.")
    for word in _outside_names(rules(language).pattern("hype_unless_literal"), own):
        yield doubt("style", f"The house style bans “{word}”, except in its literal sense.")


def _outside_names(banned: re.Pattern[str], text: str) -> Iterator[str]:
    """The "Revolutionary" of "Revolutionary Guard" is no hype."""
    for found in banned.finditer(text):
        before_a_name = re.match(" [A-Z][a-z]", text[found.end() :])
        if not (
            found[0][0].isupper() and (before_a_name or capital_is_telling(text, found.start()))
        ):
            yield found[0]
