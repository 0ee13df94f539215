import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.language.words import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Voltara Inc. raised $1.5 billion on Jan. 5.", "Its U.S. plant opens in May."],
        ["砚舟发布了 Skiff 2.5。", "该公司表示：“产能充足。交付不变。”", "售价未公布。"],
        ["规定已被撤回。", "2025年，官员称“暂缓。3月再议”。"],
        ["Ms. Okafor met Gov. Reyes in the U.S.", "The talks failed."],
        ["Am 5. Januar kam der 47. Präsident mit Dr. Meier.", "Das kostet 3 Mio. Euro."],
        ["Ceny wzrosły o 5 proc. w grudniu, m.in. Voltary, a płace o 2 proc.", "To dużo."],
        ["W 2025 r. Polska miała 5 tys. nowych firm.", "Rok wcześniej było ich mniej."],
        ["Zarząd Voltara Bros. Motors odrzucił ofertę.", "Nie podano powodu."],
        ["M. Durand et Mme. Le Gall sont à Brest.", "Ils partent demain."],
        ["El Sr. Pérez llegó de EE. UU. con su hija.", "La visita dura un mes."],
        ["社長は「工場を閉じる。」と述べた。", "3人が辞任した。"],
    ],
)
def test_abbreviations_decimals_and_quotations_stay_whole(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "parts",
    [
        ["Voltara will repair the vans.", '"The work began on Monday.'],
        ['We are sorry for the delay."', "The ministry did not comment."],
        ["Voltara will repair the vans.", "“The work began on Monday."],
    ],
)
def test_a_quotation_that_spans_paragraphs_keeps_its_marks(parts):
    assert sentences(" ".join(parts)) == parts


def test_a_line_break_ends_a_sentence_unless_it_only_wraps_one():
    assert sentences("The recall\nVoltara called back\nits vans.") == [
        "The recall",
        "Voltara called back its vans.",
    ]


def test_a_very_long_paragraph_is_split_only_between_sentences():
    sentence = "Voltara recalled vans in Norway."
    assert sentences(f"{sentence} " * 400) == [sentence] * 400


@given(st.text() | st.text('aB. \n“”"。（）!?3甲'))
def test_nothing_but_white_space_is_lost(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
