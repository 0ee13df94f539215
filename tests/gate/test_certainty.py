"""What passes, what is doubted and what is vetoed, within and across languages."""

import pytest

from reporter.gate.claims import check_claim
from reporter.language.names import Glossary

BLAST = "A blast at a mill in Dublin killed 14 workers and injured others, Al Jazeera reported."
PRICE = "The pass costs €19 a month from March 9, and the Justice Dept. has approved it."
FARMS = (
    "Rolnicy stracili 8,5 mld zł\nStraty rolników w Niemczech wyniosły w środę 8,5 mld zł, "
    "o 12 proc. więcej niż w styczniu - podał minister Władimir Brelak."
)
STORE = "The store in Kansas City sells a 13-megapixel camera, now with 512GB instead of 256GB."
DEAL = "Brelmax sprzedaje dwie spółki\nBrelmax sprzedaje dwie spółki grupie Norvik za 40 mln zł."
SALES = "Quillon's sales rose from $40 million to $55 million, and its staff grew to 1,480."


def verdict(source, claim, language=None):
    found = check_claim(claim, source, Glossary.load(), language=language)
    return "vetoed" if any(one.certain for one in found) else "doubted" if found else "passed"


@pytest.mark.parametrize(
    ("source", "language", "claim", "expected"),
    [
        (BLAST, "en", "The blast killed two people.", "vetoed"),
        (BLAST, "en", "Two people died in the blast.", "doubted"),
        (BLAST, "de", "Bei einer Explosion in Dublin starben vierzehn Arbeiter.", "passed"),
        (BLAST, "de", "Bei einer Explosion in Dublin starben 41 Arbeiter.", "vetoed"),
        (BLAST, "en", "Reuters reported a blast at a mill.", "doubted"),
        (BLAST, "en", "The mill was called a “death trap”.", "doubted"),
        (BLAST, "en", "A worker said “the mill was a death trap”.", "vetoed"),
        (PRICE, "de", "Das Ticket kostet ab dem 9. März 19 Euro.", "passed"),
        (PRICE, "de", "Das Ticket kostet 100 Euro.", "vetoed"),
        (PRICE, None, "Das Ticket kostet künftig 19 Dollar im Monat.", "vetoed"),
        (PRICE, "fr", "L'abonnement coûte 19 euros dès le 9 avril.", "vetoed"),
        (PRICE, "ja", "パスは3月9日から19ユーロになる。", "passed"),
        (FARMS, "en", "Losses on Wednesday were 12% above January's.", "passed"),
        (FARMS, "en", "Losses on Friday were 12% above January's.", "doubted"),
        (FARMS, "en", "French farmers lost 8.5 billion zlotys.", "doubted"),
        (FARMS, "pl", "Zdaniem Władimira Brelaka rolnicy stracili ponad 8 mld złotych.", "passed"),
        (FARMS, "pl", "Rolnicy stracili 8,5 mln zł.", "vetoed"),
        (FARMS, "pl", "Rolnicy stracili 8,5 mld euro.", "vetoed"),
        (FARMS, "en", "Farmers lost about $2.4 billion.", "doubted"),
        (STORE, "zh", "堪萨斯城的门店出售 1300 万像素相机，存储翻倍。", "passed"),
        ("股东拟减持不超过356.22万股。", "en", "It will sell up to 3.56 million shares.", "passed"),
        ("The sub-1kg laptop weighs 996g.", "zh", "这款电脑重 996 克。", "doubted"),
        ("这款立体打印机售价13999元。", "en", "The 3D printer costs 13,999 yuan.", "passed"),
        (SALES, "en", "Sales doubled.", "doubted"),
        ("Its backers are Tidewell and Marrow.", "en", "It has two backers.", "doubted"),
        (DEAL, "pl", "Kupuje je grupa Norvik.", "passed"),
        (DEAL, "pl", "Według źródeł cena to 40 mln zł.", "passed"),
        (DEAL, "pl", "Uzgodniona cena to 40 mln zł.", "passed"),
        ("It may cut 20% of jobs.", "en", "It may cut a fifth or more.", "passed"),
        ("[Rumor] Quillon buys a mine", "en", "Quillon buys a mine", "doubted"),
        ("[Rumor] Quillon buys a mine", "en", "Quillon reportedly buys a mine", "passed"),
        ("[Rumor] Quillon buys a mine", "zh", "消息称 Quillon 收购矿山", "passed"),
        ("【辟谣】地铁下周停运", "zh", "地铁下周停运", "doubted"),
        ("【辟谣】地铁下周停运", "zh", "地铁下周停运系谣言", "passed"),
        ("Mayor bans rain | Satire", "en", "Mayor bans rain", "doubted"),
        ("Mayor bans satire", "en", "Mayor bans comedy", "passed"),
        ("[Video] Mayor bans fires", "en", "Mayor bans fires", "passed"),
        (SALES, "en", "Sales rose by $15 million.", "doubted"),
        (SALES, "en", "Sales rose to $75 million.", "vetoed"),
        (SALES, "en", "Sales rose to A$55 million.", "doubted"),
        (SALES, "en", "Its staff grew to 1,400.", "doubted"),
        (SALES, "sw", "Mauzo yalifikia dola milioni 55.", "doubted"),
        (
            '"We didn\'t get it right at all," she said.',
            "en",
            'She said "we did not get it right".',
            "passed",
        ),
        ("Training took 10²⁶ operations.", "en", "Training took 1026 operations.", "doubted"),
    ],
)
def test_only_what_code_can_prove_is_vetoed(source, language, claim, expected):
    assert verdict(source, claim, language) == expected


def test_thousands_of_figures_are_refused_rather_than_compared():
    claim, source = (" ".join(f"${n}." for n in range(1000, 1000 + size)) for size in (100, 300))
    [found] = check_claim(claim, source, Glossary.load())
    assert (found.kind, found.certain) == ("form", True)


def test_figures_in_a_sources_markup_back_nothing():
    assert verdict('<p><img width="945" />It hired 310 people.</p>', "It hired 945.") == "vetoed"
