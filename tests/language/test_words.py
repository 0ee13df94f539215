import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.language.words import words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Quillon’s factories were closing", "the Quillon factory closed"),
        ("new A.I. chips", "new AI chip"),
        ("ＧＰＵ２", "gpu2"),
        ("1,600 jobs", "1600 job"),
    ],
)
def test_spellings_of_the_same_words_are_equal(one, other):
    assert words(one) == words(other) != []


def test_a_version_stays_whole():
    assert words("Heron-5.2 is out.") == ["heron", "5.2"]


def test_chinese_is_segmented_around_latin_words():
    assert words("公司发布了Heron电池") == ["公司", "发布", "heron", "电池"]


def test_english_does_not_load_the_segmenter():
    code = (
        "import sys, reporter.language.words as w; w.words('Plain'); print('rjieba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@given(st.text())
def test_any_text_gives_words_without_spaces(text):
    assert all(word.split() == [word] for word in words(text))


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("de", "die neuen Fabriken", "eine neue Fabrik"),
        ("fr", "les usines de l’entreprise", "une usine des entreprises"),
        ("pl", "ceny w fabrykach", "cena z fabryki"),
        ("it", "i prezzi della benzina", "il prezzo di benzina"),
        ("zh", "公司發佈了電池", "公司发布电池"),
        ("ja", "工場がバッテリーを増産した", "工場のバッテリー増産"),
        ("ko", "공장에서 전기차를", "공장 전기차"),
    ],
)
def test_inflections_and_scripts_of_a_language_are_equal(language, one, other):
    assert words(one, language) == words(other, language) != []
