import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.gate.claims import LONGEST_CLAIM, check_claim
from reporter.gate.texts import closest_sentences
from reporter.language.names import Glossary

GLOSSARY = Glossary.load()
ENGLISH = """Quillon raises $2.07 billion to build battery plants
Quillon, a maker of grid batteries, said on Tuesday that Nvidia led its Series C.
Revenue rose 31.4% last year, and more than 430 utilities now run its Lumen 3 software.
It has 4 plants in 6 countries and will hire up to 900 people by March 9, 2031.
"We will keep the lights on," said its founder, Petra Coleman, who does not plan layoffs.
Orders doubled. Its backers are Tidewell, Marrow and Oakhaven.
The HOA approved the site. Details are at https://quillon.example/news/round."""
CHINESE = """青岚科技完成5.6亿元融资
青岚科技3月9日宣布，本轮融资由腾讯领投，公司位于杭州，法定代表人为周明远。
公司1-2月出货近900万颗芯片，逾七成销往海外，毛利率提升至25.4%。
公司称“产能已经排满”，目前无法满足全部订单。"""


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (ENGLISH, "Quillon has raised about $2 billion."),
        (ENGLISH, "Quillon took in $2.1B, and sales grew over 30%."),
        (ENGLISH, "Quillon 获英伟达领投的 20.7 亿美元 C 轮融资，周二公布。"),
        (ENGLISH, "Quillon 的营收增长逾三成，订单增长 100%。"),
        (ENGLISH, "Its three backers put billions of dollars into Quillon."),
        (ENGLISH, "Hundreds of utilities use Lumen 3."),
        (ENGLISH, "Hiring ends on 9 March."),
        (ENGLISH, "Coleman promised to “keep the lights on”."),
        (ENGLISH, "创始人佩特拉·科尔曼看好“电网电池”。"),
        (ENGLISH, "See quillon.example/news/round."),
        (ENGLISH, "Here is a summary in 20 words: Quillon makes batteries."),
        (ENGLISH, "Quillon привлекла 2,07 млрд долларов."),
        (CHINESE, "Bluemist raised 560 million yuan in a round led by Tencent."),
        (CHINESE, "青岚科技前两个月出货约九百万颗，超过70%卖到海外。"),
    ],
)
def test_a_faithful_claim_passes(source, claim):
    assert check_claim(claim, source, GLOSSARY) == []


@pytest.mark.parametrize(
    ("source", "claim", "named"),
    [
        (ENGLISH, "Quillon raised $2.7 billion.", "It has “$2.07 billion”"),
        (ENGLISH, "Quillon 融资 2.07 亿美元。", "2.07 亿美元"),
        (ENGLISH, "Quillon raised €2.07 billion.", "€2.07 billion"),
        (ENGLISH, "Quillon raised nearly $2 billion.", "$2 billion"),
        (ENGLISH, "Quillon raised tens of billions of dollars.", "10 billion"),
        (ENGLISH, "Revenue rose 30%.", "30%"),
        (ENGLISH, "Revenue rose 430%.", "430%"),
        (ENGLISH, "It will hire more than 900 people.", "900"),
        (ENGLISH, "It has six plants.", "six"),
        (ENGLISH, "Orders tripled.", "3x"),
        (ENGLISH, "Nvidia led the Series B.", "Series B"),
        (ENGLISH, "Utilities run Lumen 4.", "Lumen 4"),
        (ENGLISH, "Quillon spoke on Monday.", "Monday"),
        (ENGLISH, "招聘将于 3 月 19 日结束。", "3 月 19 日"),
        (ENGLISH, "It will hire by 2030.", "2030"),
        (ENGLISH, "微软领投了 Quillon。", "微软"),
        (ENGLISH, "Its backers include Fernhill.", "Fernhill"),
        (ENGLISH, 'Coleman said "we will keep the lights off".', "lights off"),
        (ENGLISH, "创始人称“灯不会灭”。", "灯不会灭"),
        (ENGLISH, "Details are at https://quillon.example/login.", "/login"),
        (ENGLISH, "Write to deals@fernhill.example.", "deals@"),
        (ENGLISH, "Quillon привлекла 3,5 млрд долларов.", "3.5 billion USD"),
        (CHINESE, "The firm raised $560 million.", "$560 million"),
        (CHINESE, "The firm is based in Shenzhen.", "Shenzhen"),
        (CHINESE, "Bluemist raised money from Fernhill.", "Fernhill"),
    ],
)
def test_a_fault_is_stopped_and_named(source, claim, named):
    assert named in " ".join(map(str, check_claim(claim, source, GLOSSARY)))


def test_invisible_characters_hide_nothing():
    assert check_claim("Quillon has 4\u200b6 plants.", ENGLISH, GLOSSARY)


def test_half_of_an_emoji_is_passed_over():
    assert check_claim("It has 4 plants \ud83d.", "It has 4 plants \ud83d.", GLOSSARY) == []


def test_a_claim_past_the_limit_is_refused():
    [problem] = check_claim("a" * (LONGEST_CLAIM + 1), ENGLISH, GLOSSARY)
    assert "Too long" in problem.message


@given(st.sampled_from([*ENGLISH.splitlines(), *CHINESE.splitlines()]), st.text(max_size=80))
def test_a_sentence_of_the_source_passes_whatever_else_is_there(sentence, noise):
    assert check_claim(sentence, f"{sentence}\n\n{noise}", GLOSSARY) == []


@given(st.text(max_size=80))
def test_any_claim_gets_a_verdict_in_words(claim):
    assert all(problem.message.endswith(".") for problem in check_claim(claim, ENGLISH, GLOSSARY))


def test_the_closest_sentences_cover_each_part_of_a_claim_across_languages():
    claim = "英伟达领投，公司融资 20.7 亿美元。"
    assert closest_sentences(claim, ENGLISH, GLOSSARY, 2) == ENGLISH.splitlines()[:2]
    assert closest_sentences(claim, "", GLOSSARY, 2) == []


@pytest.mark.parametrize(
    ("quoted", "holds"),
    [
        ("unsafe for US children", True),
        ("not legal", True),
        ("safe for U.S. children", False),
        ("unsafe for U.S. child", False),
    ],
)
def test_a_quotation_begins_and_ends_with_whole_words(quoted, holds):
    source = 'He said it is "unsafe for U.S. children" and "isn\'t legal".'
    found = check_claim(f'He said "{quoted}".', source, GLOSSARY)
    assert any(one.kind == "quotation" and one.certain for one in found) != holds
