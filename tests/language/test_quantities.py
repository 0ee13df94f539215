from decimal import Decimal

import cn2an
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reporter.language.dates import dates
from reporter.language.quantities import quantities

ONES = "one two three four five six seven eight nine".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
PIECES = [
    *"0123456789.,$%- 一两十百千万亿零点多成分之年月日第级≈~x",
    "half ",
    "a ",
    "million",
    "元",
]


def keys(text):
    return [quantity.key for quantity in quantities(text)]


@pytest.mark.parametrize(
    ("value", "unit", "spellings"),
    [
        ("2.07e9", "USD", "$2.07B|$2.07 billion|US$2.07bn|20.7亿美元|2,070 million dollars"),
        ("5e8", "USD", "half a billion dollars|五亿美元|USD 500m|＄５００ million"),
        ("1.2e12", "CNY", "1.2万亿元|RMB 1.2 trillion|1.2 trillion yuan|人民币12000亿元"),
        ("3.5e8", "HKD", "HK$350 million|3亿5000万港元|三点五亿港币"),
        (
            "40",
            "%",
            "40%|forty percent|40 per cent|四成|百分之四十|two-fifths|五分之二|two in five",
        ),
        ("50", "%", "half of them|一半|fell by half"),
        ("0.25", "points", "25 basis points|0.25个百分点"),
        ("25000", "", "25,000|25k|两万五|2.5万|twenty-five thousand"),
        ("250000", "", "a quarter of a million|two hundred and fifty thousand|二十五万"),
        ("18", "months", "18 months|a year and a half|一年半|1.5 years|the 18th straight month"),
        ("2e9", "W", "2 GW|two gigawatts|2吉瓦|2,000 megawatts|200万千瓦"),
        ("2", "times", "doubled|2x|两倍|twofold|plans to double output|double the size"),
        ("2031", "", "in 2031|2031年|the 2031 fiscal year"),
    ],
)
def test_every_spelling_of_a_figure_has_one_key(value, unit, spellings):
    for spelling in spellings.split("|"):
        assert keys(spelling) == [(Decimal(value), unit)], spelling


@pytest.mark.parametrize(
    ("text", "spelled_out"),
    [
        ("$3-4 billion", "$3 billion; $4 billion"),
        ("30至40亿元", "30亿元; 40亿元"),
        ("250亿到300亿美元", "250亿美元; 300亿美元"),
        ("between 10 and 15%", "10%; 15%"),
        ("2 to 5 years", "2 years; 5 years"),
        ("from 800 to 2 million", "800; 2 million"),
        ("from 9 to 4 percent", "9%; 4%"),
        ("in 2024 to $5 million", "2024; $5 million"),
    ],
)
def test_the_ends_of_a_range_share_scale_and_unit(text, spelled_out):
    assert keys(text) == keys(spelled_out)


@pytest.mark.parametrize(
    ("hedge", "spellings"),
    [
        ("about", "roughly 70|约70人|70人左右"),
        ("over", "more than 70|70-plus|70+|七十多个|逾70家|70名以上"),
        ("under", "up to 70|不超过70|70人以下"),
        ("nearly", "almost 70|近70"),
        ("several", "tens of billions of dollars|数百亿美元"),
        ("", "a takeover 70 staff opposed"),
    ],
)
def test_it_reads_the_hedge(hedge, spellings):
    assert {q.hedge for text in spellings.split("|") for q in quantities(text)} == {hedge}


@pytest.mark.parametrize(
    "text",
    ["No one came one day", "统一、一度、十分、万一", "百度千问三星", "第三方", "on March 9"],
)
def test_ordinary_words_and_dates_are_not_quantities(text):
    assert quantities(text) == []


def test_versions_differ_by_their_digits():
    assert len({*keys("v3.1"), *keys("v3.10"), *keys("3.1.0"), *keys("Lumen-3.11")}) == 4


@pytest.mark.parametrize(
    "spellings",
    [
        "March 9|9 March|Mar. 9th|the 9th of March|3月9日|三月九号|2031-03-09",
        "April 16-18|16 to 18 April|4月16日至18日",
        "January and February|1-2月|前两个月",
        "Tuesday|周二|星期二",
        "Q4|fourth-quarter|第四季度",
        "3:30 p.m.|15:30|15时30分",
    ],
)
def test_every_spelling_of_a_date_has_one_key(spellings):
    found = {tuple(date.key for date in dates(text)) for text in spellings.split("|")}
    assert len(found) == 1
    assert found != {()}


def test_may_is_a_month_only_where_it_can_be():
    assert [date.text for date in dates("May we go? It may ship in May.")] == ["May"]


@given(st.integers(1, 99_999))
def test_billions_and_yi_agree_and_another_scale_does_not(hundredths):
    billions = Decimal(hundredths) / 100
    assert keys(f"${billions}B") == keys(f"{billions * 10}亿美元") == [(billions * 10**9, "USD")]
    assert keys(f"${billions}B") != keys(f"{billions}亿美元")
    assert keys(f"${billions}B") != keys(f"€{billions}B")


@given(st.integers(2, 10**12))
@example(100_000_001)
@example(1_050_000)
@example(10_010)
def test_it_reads_any_chinese_numeral_as_an_independent_library_writes_it(number):
    assert keys(f"{cn2an.an2cn(number)}元") == [(number, "CNY")]


@given(st.integers(1, 9), st.integers(2, 9), st.integers(1, 9), st.sampled_from([3, 6, 9]))
def test_it_reads_english_number_words(hundreds, tens, ones, power):
    scale = {3: "thousand", 6: "million", 9: "billion"}[power]
    text = f"{ONES[hundreds - 1]} hundred and {TENS[tens - 2]}-{ONES[ones - 1]} {scale} users"
    assert keys(text) == [((hundreds * 100 + tens * 10 + ones) * 10**power, "")]


@given(st.lists(st.integers(0, 10**15), max_size=5))
def test_figures_come_in_order_whatever_surrounds_them(numbers):
    text = " Then it paid ".join(f"£{number:,}." for number in numbers)
    assert keys(text) == [(number, "GBP") for number in numbers]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text()))
def test_any_text_gives_finite_hashable_quantities(texts):
    for text in texts:
        assert all(q.value.is_finite() and q.value >= 0 for q in set(quantities(text)))


@pytest.mark.parametrize(
    ("word", "code"), [("元", "CNY"), ("元台币", "TWD"), ("元港币", "HKD"), ("元美金", "USD")]
)
def test_a_currency_named_after_yuan_says_whose_it_is(word, code):
    assert keys(f"销售额3亿{word}") == [(Decimal(300_000_000), code)]
