from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_compact_decimal, format_decimal, get_currency_name
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import UsageError
from reporter.language.dates import dates
from reporter.language.local_figures import in_english, is_readable
from reporter.language.quantities import quantities
from reporter.language.rules import Rules

LANGUAGES = st.sampled_from(["de", "fr", "es", "pl", "ja", "ru", "tr"])


def keys(text, language):
    return [quantity.key for quantity in quantities(in_english(text, language))]


@pytest.mark.parametrize(
    ("english", "spellings"),
    [
        (
            "€1.2 billion",
            "de 1,2 Mrd. Euro|fr 1,2 milliard d'euros|fr 1,2 Md€|es 1.200 millones de euros"
            "|es 1,2 mil millones de euros|pl 1,2 mld euro|ja 12億ユーロ|zh 12億歐元",
        ),
        ("$1 trillion", "de eine Billion Dollar|pl 1 bln dol.|ja 1兆ドル|es un billón de dólares"),
        ("44,500", "de 44.500|fr 44\u202f500|pl 44,5 tys.|ja 4万4500|ru 44,5 тыс."),
        ("5%", "pl 5 proc.|pl 5-procentowy|de fünf Prozent|fr cinq pour cent|tr %5"),
        ("$8.5-9.8 billion", "pl od 8,5 do 9,8 mld dolarów|de 8,5 bis 9,8 Milliarden Dollar"),
        ("85,000 tonnes", "pl 85 tys. ton|fr 85 000 tonnes"),
        ("10^26", "en 10²⁶"),
        ("2026", "pl w 2026 roku|pl ten rok 2026|ja 2026年"),
    ],
)
def test_a_figure_is_the_same_in_every_language(english, spellings):
    for spelling in spellings.split("|"):
        assert keys(spelling[3:], spelling[:2]) == keys(english, "en") != [], spelling


def test_english_and_chinese_know_every_currency():
    for text, language in [("5 zlotys", "en"), ("PLN 5", "en"), ("5兹罗提", "zh"), ("5 zł", "pl")]:
        assert keys(text, language) == [(5, "PLN")], text
    assert keys("100 AMD chips", "en") == [(100, "")]


@pytest.mark.parametrize(
    ("text", "language"), [("Oni mają środki", "pl"), ("con Julio en Tres Cantos", "es")]
)
def test_look_alike_words_are_no_figures_or_dates(text, language):
    assert keys(text, language) == dates(in_english(text, language)) == []


@pytest.mark.parametrize("given", [["ponad"], {"more than": ["ponad"]}, {False: "Norge"}])
def test_a_faulty_table_of_words_is_named(given):
    with pytest.raises(UsageError, match=r"pl\.yaml: `figure_words`"):
        Rules("pl.yaml", {"figure_words": given}).meanings("figure_words")


def test_a_language_whose_scales_are_unknown_says_so():
    assert is_readable("pl")
    assert not is_readable("xx")
    assert in_english("25 zuk", "xx") == "25 zuk"


@given(LANGUAGES, st.integers(11, 999), st.sampled_from([5, 8]), st.sampled_from(["EUR", "CAD"]))
def test_it_reads_sums_as_cldr_writes_them(language, digits, power, code):
    value = digits * 10**power
    short = format_compact_decimal(value, format_type="long", fraction_digits=3, locale=language)
    for number in (short, format_decimal(value, locale=language)):
        text = f"{number} {get_currency_name(code, 5, language)}"
        assert keys(text, language) == [(Decimal(value), code)], text


@given(LANGUAGES, st.dates(date(2020, 1, 1), date(2040, 1, 1)))
def test_it_reads_dates_as_cldr_writes_them(language, day):
    found = dates(in_english(format_date(day, "full", language), language))
    assert {one.key for one in found} == {
        ("date", day.month, day.day),
        ("weekday", day.weekday(), 0),
    }


@given(LANGUAGES, st.text(max_size=40))
def test_any_text_can_be_read(language, text):
    assert all(value.is_finite() for value, _ in keys(text, language))
