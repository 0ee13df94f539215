from reporter.gate.loop import Slot, control_table, controls, mixed
from reporter.records import Evidence, Line, Link, Material


def page(day):
    places = ["", "s1", "s1", "s2", "s3"]
    return [Slot(line=Line(role="body", text=f"{day} {n}", about=a)) for n, a in enumerate(places)]


def review(day, language="en"):
    return mixed(page(day), controls(page(day), Material(), language)[0])


def test_the_same_lines_get_the_same_controls_and_other_lines_get_others_elsewhere():
    assert review(1) == review(1)
    false = [
        (place, slot.line.text)
        for day in range(20)
        for place, slot in enumerate(review(day))
        if slot not in page(day)
    ]
    assert len(false) == 40
    assert len({text for _, text in false}) > 30
    assert len({place for place, _ in false}) >= 5


def test_a_storys_lines_stay_together_and_the_pages_own_come_last():
    for day in range(20):
        subjects = [slot.line.about for slot in review(day)]
        assert subjects[subjects.index("s1") + 1] == "s1"
        assert subjects[-1] == ""


def test_a_control_has_the_outlet_and_the_form_of_a_real_brief():
    link = Link(url="a", title="Mill shuts", language="en", outlet={"en": "Harbor Post"})
    real = Evidence(id=1, about="s1", text="Mill shuts", kind="headline", link=link)
    brief = Slot(line=Line(role="brief", text="A mill shut.", about="s1", cites=(1,)))
    false, material = controls([brief], Material(evidence=(real,)), "en")
    assert [slot.line.role for slot in false] == ["brief", "brief"]
    assert [(one.kind, one.link.outlet) for one in material.evidence] == [
        ("headline", link.outlet)
    ] * 3


def test_controls_are_in_the_pages_language_or_else_in_english():
    def texts(language):
        return [slot.line.text for slot in review(1, language) if slot not in page(1)]

    assert all(text.endswith("。") for text in texts("zh"))
    assert texts("de") != texts("en") == texts("fi")


def test_every_control_names_both_parties_in_its_source_and_one_in_its_sentence():
    for case in control_table()["cases"].values():
        for source, false in case.values():
            assert "{a}" in source and "{b}" in source
            assert "{a}" in false or "{b}" in false
