import pytest

from reporter.language.detection import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Voltara recalls 3,000 vans", "en"),
        ("砚舟科技召回三千辆货车", "zh"),
        ("Voltara Motors 发布 Skiff Pro 2", "zh"),
        ("Yanzhou (砚舟) opens a battery plant in Hefei", "en"),
        ("ボルタラが新型の電気自動車を発表した", "und"),
        ("Вольтара отзывает фургоны Skiff", "und"),
        ("볼타라, 신형 전기차 공개", "und"),
        ("2026", "und"),
        ("", "und"),
    ],
)
def test_it_tells_the_language_by_its_script(text, language):
    assert language_of(text) == language
