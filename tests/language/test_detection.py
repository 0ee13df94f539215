import pytest

from reporter.language.detection import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Voltara recalls 3,000 vans", "en"),
        ("砚舟科技召回三千辆货车", "zh"),
        ("Voltara Motors 发布 Skiff Pro 2", "zh"),
        ("Yanzhou (砚舟) opens a battery plant in Hefei", "en"),
        ("ボルタラが新型の電気自動車を発表した", "ja"),
        ("Вольтара отзывает фургоны Skiff", "ru"),
        ("볼타라, 신형 전기차 공개", "ko"),
        ("硯舟科技召回三千輛貨車", "zh"),
        ("東京株式市場 日経平均続伸", "ja"),
        ("日銀、利上げ決定", "ja"),
        ("Bund will Strompreis senken", "de"),
        ("Le port de Brest ferme ses quais", "fr"),
        ("Sube el precio del pan", "es"),
        ("Voltara kupuje fabrykę", "pl"),
        ("Voltara Skiff Pro", "en"),
        ("2026", "und"),
        ("", "und"),
    ],
)
def test_it_tells_the_language_of_a_headline(text, language):
    assert language_of(text) == language


def test_what_is_expected_decides_only_where_the_text_does_not():
    assert language_of("Voltara Skiff Pro", expected="pl") == "pl"
    assert language_of("首相辞任", expected="ja") == "ja"
    assert language_of("The plant will close at the end of the year", expected="pl") == "en"
