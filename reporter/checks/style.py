"""Whether a line is in its page's language and keeps to the house style."""

import re
from collections.abc import Iterator

from reporter.checks.quotes import QUOTATION
from reporter.language.capitals import HAN
from reporter.language.detection import language_of
from reporter.language.names import Glossary

_BANNED = re.compile(
    r"\b(?:game[ -]?chang(?:ers?|ing)|landmark|revolutionary|underscor(?:es?|ed|ing)|highlights|"
    r"landscape|remains to be seen)\b|重磅|炸裂|颠覆|赋能|引爆|值得关注|标志着|拭目以待|[!！](?!=)",
    re.IGNORECASE | re.ASCII,
)
_ENGLISH_CLAUSE = re.compile(r"\b[a-z]{1,20}(?:,? [a-z]{1,20}\b){3}", re.ASCII)
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{2}", re.ASCII)
_LONGEST_CHINESE_NAME = 8


def wrong_language(text: str, language: str, glossary: Glossary) -> Iterator[str]:
    """Names and quotations keep their own script. Only English and Chinese are judged."""
    own = QUOTATION.sub(" ", text)
    han = len(HAN.findall(own))
    if language == "zh":
        english = _ENGLISH_CLAUSE.search(own) if han else not HAN.search(text)
        if english and (
            han or _LOWER_CASE_WORD.search(glossary.without_known(text)) or " " in text
        ):
            yield "Write it in Chinese."
    elif language == "en" and any(sign.isalpha() for sign in text):
        mostly = language_of(own if any(sign.isalpha() for sign in own) else text)
        if mostly != "en" or han > _LONGEST_CHINESE_NAME:
            yield "Write it in English."


def wrong_style(text: str, glossary: Glossary) -> Iterator[str]:
    own = glossary.without_known(QUOTATION.sub(" ", text))
    for word in dict.fromkeys(_BANNED.findall(own)):
        yield f"The house style bans “{word}”. Say plainly what happened."
