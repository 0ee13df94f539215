import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.language.cleaning import clean_headline, has_label

OUTLET = ["The Circuit Ledger", "算力日报"]


@pytest.mark.parametrize(
    ("title", "clean"),
    [
        ("Exclusive: Voltara recalls vans | Circuit Ledger", "Voltara recalls vans"),
        ("Voltara recalls vans | Satire - Circuit Ledger", "Voltara recalls vans | Satire"),
        ("[Circuit Ledger] BREAKING: [Rumor] Voltara sold", "[Rumor] Voltara sold"),
        ("Voltara recalls 3,000 vans - here's why", "Voltara recalls 3,000 vans"),
        ("Show HN: 🚀 A map of chargers [video]", "A map of chargers"),
        ("【独家】砚舟科技完成三亿元融资｜算力日报", "砚舟科技完成三亿元融资"),
        ("Eilmeldung: Voltara ruft Wagen zurück", "Voltara ruft Wagen zurück"),
        ("【速報】ボルタラが配送車を回収", "ボルタラが配送車を回収"),
        ("[Exclusive]", "[Exclusive]"),
    ],
)
def test_the_outlets_own_name_and_empty_labels_go(title, clean):
    assert clean_headline(title, outlet=OUTLET) == clean


@pytest.mark.parametrize(
    "title",
    [
        "[Rumor] Voltara to buy Tessarine",
        "[Exclusive, unconfirmed] Voltara to buy Tessarine",
        "Cold cures rust, study finds [Retracted]",
        "RETRACTED Cold cures rust",
        "【辟谣】砚舟科技将被收购",
        "传闻｜砚舟科技将被一家欧洲车企收购",
        "【誤報】ボルタラが破綻",
        "Voltara buys the moon | Satire",
        "Voltara kupuje księżyc [PRIMA APRILIS]",
        "Voltara kauft den Mond (Glosse)",
        "Rumeur : Voltara rachète Tessarine",
        "Voltara to cut jobs – Gradient Wire",
        "Circuit Ledger: Voltara to cut jobs",
        "❌ Voltara vans run on water",
    ],
)
def test_every_other_label_stays(title):
    assert clean_headline(title, outlet=OUTLET) == title
    assert has_label(title)


def test_a_teaser_that_denies_the_headline_stays():
    title = "Voltara vans run on water - here's why that is nonsense"
    assert clean_headline(title) == title


@given(st.text() | st.text("aB. \n|｜【】[]()。，独家：-"))
def test_no_headline_is_left_empty(title):
    assert bool(clean_headline(title)) == bool(title.strip())
