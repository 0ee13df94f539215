"""Whether a claim's figures are its source's, and whether one that is not is certainly wrong."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from reporter.checks.closest import closest_sentences
from reporter.checks.same_figure import agrees, is_backed, is_near, is_plural, same_unit
from reporter.checks.texts import Text, joined
from reporter.language import cldr
from reporter.language.local_figures import in_english, is_readable
from reporter.language.names import Glossary
from reporter.language.quantities import Quantity, quantities
from reporter.language.words import words
from reporter.records import Finding, doubt, veto

_MOST_COMPARISONS = 20_000
_FUNDING_ROUND = re.compile(r"S[eé]rie[s]? ([A-H])\b|(?<![A-Za-z])([A-H])[+\d]{0,2} ?轮", re.ASCII)
_LIST = re.compile(r"(?:[^,.;:\n，。；：、]{1,40}[,、] ?){1,9}[^,.;:\n，。；：、]{1,40}")
_SEPARATOR = re.compile(r",? (?:and|or) |[,、]|[和及与](?![^、]*、)")
_PERIOD = re.compile(r"\b(?:an?|last|past|next|per) (?:hour|day|week|month|year)|同比|[去每]年")
_HAN_OR_DIGIT = re.compile(r"[\d\u3400-\u9fff]")


def wrong_figures(
    claim: Text, source: tuple[Text, ...], context: tuple[Text, ...], glossary: Glossary
) -> Iterator[Finding]:
    """Vetoed if the source gives another figure in its place, and doubted if only absent."""
    claimed = _figures([claim], glossary)
    given = _figures(source, glossary) if claimed else []
    backing = [*given, *_figures(context, glossary)] if claimed else []
    if len(claimed) * len(backing) > _MOST_COMPARISONS:
        yield veto("form", "Too many figures to check. Give a shorter claim or source.")
        return
    text = joined(source)
    # In "five rather than eight percent" one unit serves both.
    units = {figure.unit for figure in claimed}
    backing += [Quantity(other.value) for other in given if other.unit == "%" and "%" in units]
    missing = [
        one for one in claimed if not is_backed(one, backing) and not _is_a_period(one, text)
    ]
    used = {figure for figure in claimed if figure not in missing}
    unused = [other for other in given if not any(is_backed(one, [other]) for one in used)]
    readable = all(is_readable(piece.language) for piece in (claim, *source))
    for figure in missing:
        rivals = _rivals(figure, given, unused) if readable else []
        if rivals:
            listed = ", ".join(list(dict.fromkeys(map(_quoted, rivals)))[:3])
            yield veto(
                "figure", f"The figure “{figure.text}” is not in the source. It has {listed}."
            )
        elif not _is_a_tally(figure, claim, text, unused, glossary):
            yield doubt("figure", f"The figure {_quoted(figure)} was not found in the source.")
    rounds = {"".join(letter) for letter in _FUNDING_ROUND.findall(text)}
    for stage in _FUNDING_ROUND.finditer(claim.text):
        if (stage[1] or stage[2]) not in rounds:
            found = veto if rounds else doubt
            yield found("figure", f"The funding round “{stage[0]}” is not in the source.")


def _figures(pieces: Sequence[Text], glossary: Glossary) -> list[Quantity]:
    lines = (Text(line, language) for text, language in pieces for line in text.split("\n"))
    found = (figure for line in lines for figure in _in_line(line, glossary))
    return list({(one, one.counted, one.before): one for one in found}.values())


@lru_cache(maxsize=4096)  # Every line of a story is checked against the same reports.
def _in_line(line: Text, glossary: Glossary) -> list[Quantity]:
    return list(quantities(in_english(_without_numbered_names(line.text, glossary), line.language)))


def _without_numbered_names(text: str, glossary: Glossary) -> str:
    """36Kr states no figure, and the 周 of a Chinese name is not a week."""
    letters = list(text)
    for _, start, end in glossary.mentions(text):
        if _HAN_OR_DIGIT.search(text, start, end):
            letters[start:end] = "_" * (end - start)
    return "".join(letters)


def _rivals(figure: Quantity, given: list[Quantity], unused: list[Quantity]) -> list[Quantity]:
    """The source's figures that this one contradicts, the nearest first."""
    if figure.version.count(".") > 1:
        return [other for other in unused if other.version.count(".") > 1]
    if not figure.step or figure.hedge == "several":
        return []
    exact = [other for other in unused if other.step and other.hedge != "several"]
    if slips := [other for other in exact if _is_a_slip(figure, other)]:
        return slips
    if any(is_near(figure, other) for other in given) or _is_worked_out(figure, given):
        return []
    # The source's "996g" has a unit that we cannot read.
    if figure.unit and any(
        not other.unit and re.match(rf"{re.escape(other.text)}(?![\d.,])", figure.text)
        for other in unused
    ):
        return []
    alike = (other for other in exact if _measures_the_same(figure, other))
    return sorted(alike, key=lambda other: abs(other.value - figure.value))


def _is_a_slip(figure: Quantity, other: Quantity) -> bool:
    """The source's digits, with another scale or currency."""
    digits, others = (one.value.normalize().as_tuple().digits for one in (figure, other))
    if digits != others:
        return False
    money = _is_money(figure) and _is_money(other)
    if figure.value == other.value:
        return money and _currency_noun(figure) != _currency_noun(other)
    # A bare number may be followed by a scale that we cannot read.
    comparable = bool(figure.unit) or min(figure.value, other.value) >= 1000
    return comparable and same_unit(figure, other)


def _is_money(figure: Quantity) -> bool:
    return figure.unit in cldr.currencies()


def _currency_noun(figure: Quantity) -> str:
    """A text seldom says whose dollars, pesos or crowns it means."""
    english = cldr.locale("en")
    noun = str(english.currencies[figure.unit]).split()[-1] if english else ""
    return re.sub("[aeiou]", "", noun)  # Krona, krone and koruna are one word.


def _measures_the_same(figure: Quantity, other: Quantity) -> bool:
    if not same_unit(figure, other):
        return False
    in_digits = any(map(str.isdecimal, figure.text))
    if figure.unit:
        # Writers count the days between two dates, and call a rise of 110% a doubling.
        return (in_digits or figure.unit not in ("seconds", "months")) and figure.unit != "times"
    same_words = any(
        one == two and one.isascii() and words(one)
        for one, two in ((figure.counted, other.counted), (figure.before, other.before))
    )
    in_reach = other.value / 10 < figure.value < other.value * 10
    return bool(same_words) or (in_reach and min(figure.value, other.value) > 10)


def _is_worked_out(figure: Quantity, given: list[Quantity]) -> bool:
    """Whether it may be the sum, difference or ratio of two figures that stand close together."""
    results = [Quantity(100 - one.value, "%") for one in given if one.unit == "%" and not one.hedge]
    for place, one in enumerate(given):
        for two in given[place + 1 : place + 3]:
            if one.unit == two.unit and one.value and two.value:
                low, high = sorted([one.value, two.value])
                unit = "points" if (one.unit, figure.unit) == ("%", "points") else one.unit
                results += [Quantity(high + low, unit), Quantity(high - low, unit)]
                shares = (low / high, 1 - low / high, high / low - 1) if one.unit != "%" else ()
                results += [Quantity(100 * share, "%", step=Decimal(1)) for share in shares]
    return any(same_unit(figure, result) and agrees(figure, result) for result in results)


def _is_a_period(figure: Quantity, source: str) -> bool:
    """Chinese must say 一年 where English says "a year" or "last year"."""
    one = re.match("(?i)one |一(?![十百])", figure.text) and figure.unit in ("months", "seconds")
    return bool(one and _PERIOD.search(source))


def _is_a_tally(
    figure: Quantity, claim: Text, source: str, unused: list[Quantity], glossary: Glossary
) -> bool:
    """A writer may count what the source lists ("two founders"), unless it gives its own count."""
    if figure.unit or figure.hedge or not 2 <= figure.value <= 10 or not figure.text.isalpha():
        return False
    counts = [other for other in unused if other.step and not other.unit and other.value < 1000]
    closest = "\n".join(closest_sentences(claim.text, source, glossary, 2)) if counts else ""
    if any(
        other.text in closest and (other.counted or is_plural(figure.counted)) for other in counts
    ):
        return False
    lists = (items for items in _LIST.findall(source) if "、" in items or " and " in items)
    if figure.value == 2:
        return bool(_SEPARATOR.search(source))
    return any(len(_SEPARATOR.split(each)) == figure.value for each in lists)


def _quoted(figure: Quantity) -> str:
    hedge = "" if figure.hedge == "several" else figure.hedge
    return f"“{hedge} {figure.text}”".replace("“ ", "“")
