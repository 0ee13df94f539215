"""Countries and large cities, under one key in every language."""

from collections.abc import Iterator
from functools import cache

from reporter.language import cldr
from reporter.language.capitals import HAN
from reporter.language.names import stands_alone
from reporter.language.rules import Rules, rules
from reporter.language.vocabulary import Found, Vocabulary


def places(text: str, language: str) -> Iterator[Found]:
    """A country's key is its code. "Swiss" names one too. Chinese must be Simplified."""
    for place in _vocabulary(language, rules(language)).within(text):
        written = text[place.start : place.end]
        if language == "zh" and HAN.match(written):
            if stands_alone(text, place.start, place.end):
                yield place
        elif not written.islower() or (language != "en" and len(written) > 5):
            yield place


@cache
def _vocabulary(language: str, own: Rules) -> Vocabulary:
    if not (local := cldr.locale(language)):
        return Vocabulary({}, {})
    listed = own.meanings("places")
    return Vocabulary({}, cldr.place_adjectives(local) | cldr.place_names(local) | listed)
