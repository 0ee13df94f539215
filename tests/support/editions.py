"""Editions about invented companies. Keyword arguments replace an edition's fields."""

import hashlib
from datetime import UTC, date, datetime

from reporter.records import (
    Correction,
    Edition,
    Entry,
    Evidence,
    Line,
    Link,
    Project,
    Release,
    Theme,
)

LEDGER = {"en": "Circuit Ledger"}
WIRE = {"en": "Gradient Wire"}
POST = {"en": "Inference Post"}
SUANLI = {"en": "Suanli Daily", "zh": "算力日报"}
MOXING = {"en": "Moxing Watch", "zh": "模型观察"}


def link(outlet, path, language="en", origin=None):
    host = outlet["en"].lower().replace(" ", "")
    url = f"https://{host}.example/{path}"
    return Link(url=url, title=path, language=language, outlet=outlet, origin=origin)


# Each story's sources: a link and the sentence read there. They are cited as 1, 2, 3... in order.
SOURCES = {
    "s1": [
        (link(LEDGER, "quillon-sues"), "Quillon Labs sued Hallowmere Cloud on Monday."),
        (link(WIRE, "quillon-suit"), "Hallowmere says that the contract allowed the cut."),
        (link(SUANLI, "quillon", "zh"), "Quillon Labs 起诉 Hallowmere Cloud，索赔 4 亿美元。"),
    ],
    "s2": [
        (link(POST, "tessarine-round"), "Tessarine raised $1.2 billion at a $9 billion valuation."),
        (link(MOXING, "tessarine", "zh", SUANLI), "Tessarine 完成 12 亿美元融资。"),
    ],
    "s3": [(link(MOXING, "yanzhou", "zh"), "砚舟科技开源智能体框架 Skiffwork。")],
    "s4": [(link(WIRE, "brindlewick"), "Brindlewick Robotics recalled 3,000 warehouse robots.")],
    "s5": [
        (link(LEDGER, "vantorra"), "Vantorra cut the price of its speech model by 40%."),
        (link(SUANLI, "vantorra", "zh"), "Vantorra 将语音模型降价 40%。"),
    ],
}
SKIFFWORK = Project(
    repo="yanzhou-example/skiffwork",
    url="https://code.example/yanzhou-example/skiffwork",
    description="Runs agents on a phone, with no server.",
    stars=28_715,
    stars_gained=9_006,
    gain_days=1,
)
PROJECTS = (
    Project(
        repo="lumenfold-example/tracelamp",
        url="https://code.example/lumenfold-example/tracelamp",
        stars=8_618,
        stars_gained=2_343,
        gain_days=7,
    ),
    Project(
        repo="pellucin-example/evalcrate",
        url="https://code.example/pellucin-example/evalcrate",
        stars=2_149,
        release=Release(
            tag="v2.0.0",
            url="https://code.example/pellucin-example/evalcrate/releases/v2.0.0",
            published=datetime(2026, 3, 9, 12, tzinfo=UTC),
        ),
    ),
)

# role, about, cites, English, Chinese
# fmt: off
SCRIPT = [
    ("subject", "", (1, 4), "Quillon sues Hallowmere; Tessarine raises $1.2B",
     "Quillon 起诉云厂商；Tessarine 融资 12 亿美元"),
    ("preheader", "", (6, 7), "Yanzhou opens its agent framework, and Brindlewick recalls robots.",
     "砚舟开源智能体框架，Brindlewick 召回机器人。"),
    ("summary", "", (1, 4), "A fight over computing power reached court as money kept flowing "
     "into chips.", "算力之争闹上法庭，资金仍在涌向芯片。"),
    ("summary", "", (6,), "In China, Yanzhou put agents on the phone.",
     "国内，砚舟把智能体装进了手机。"),
    ("headline", "s1", (1,), "Quillon Labs sues Hallowmere Cloud over lost capacity",
     "Quillon Labs 起诉 Hallowmere Cloud"),
    ("body", "s1", (1, 3), "The model maker filed on Monday and seeks $400 million.",
     "这家模型公司周一提起诉讼，索赔4亿美元。"),
    ("body", "s1", (2,), "Hallowmere says that the contract allowed the cut.",
     "Hallowmere 称合同允许削减算力。"),
    ("why", "s1", (1,), "Teams that reserve capacity may find their contracts weaker than they "
     "thought.", "预订算力的团队，手里的合同未必靠得住。"),
    ("headline", "s2", (4,), "Tessarine raises $1.2 billion for inference chips",
     "推理芯片公司 Tessarine 融资 12 亿美元"),
    ("body", "s2", (4,), "The round values the company at $9 billion.",
     "本轮融资后估值 90 亿美元。"),
    ("why", "s2", (4,), "Buyers of inference hardware gain a well-funded second supplier.",
     "推理硬件的买家多了一家资金充足的供应商。"),
    ("headline", "s3", (6,), "Yanzhou open-sources its agent framework", "砚舟科技开源智能体框架"),
    ("body", "s3", (6,), "Skiffwork runs agents on a phone.", "Skiffwork 可在手机上运行智能体。"),
    ("brief", "s4", (7,), "Brindlewick Robotics recalled 3,000 warehouse robots.",
     "Brindlewick Robotics 召回 3000 台仓储机器人。"),
    ("brief", "s5", (8,), "Vantorra cut the price of its speech model by 40%.",
     "Vantorra 将语音模型降价 40%。"),
    ("project", "lumenfold-example/tracelamp", (), "Replays an agent's run, step by step.",
     "逐步回放智能体的运行过程。"),
    ("project", "pellucin-example/evalcrate", (), "Tests prompts before they ship.",
     "在上线前测试提示词。"),
    ("trend", "", (4, 8), "Inference is getting cheaper: Tessarine raised money for its chips, and "
     "Vantorra cut prices.", "推理越来越便宜：Tessarine 为芯片融资，Vantorra 宣布降价。"),
    ("action", "", (1,), "If you reserve cloud capacity: ask counsel whether your supplier may cut "
     "it.", "预订了云端算力：请法务确认供应商能否单方面削减。"),
]
# fmt: on


def edition(**changes):
    """Written by a model in English and Chinese: three stories, two briefs and every section."""
    sources = [(about, *source) for about, found in SOURCES.items() for source in found]
    return Edition(
        briefing="ai",
        titles={"en": "AI Daily", "zh": "AI 日报"},
        date=date(2026, 3, 10),
        cutoff=datetime(2026, 3, 10, tzinfo=UTC),
        timezone="Asia/Shanghai",
        pages={
            language: tuple(
                Line(role=role, about=about, cites=cites, text=texts[column])
                for role, about, cites, *texts in SCRIPT
            )
            for column, language in enumerate(("en", "zh"))
        },
        stories=tuple(
            Entry(
                id=about,
                links=tuple(link for link, _ in found),
                update=about == "s2",
                project=SKIFFWORK if about == "s3" else None,
            )
            for about, found in SOURCES.items()
        ),
        projects=PROJECTS,
        evidence=tuple(
            Evidence(id=number, about=about, link=link, text=text)
            for number, (about, link, text) in enumerate(sources, 1)
        ),
        written_by="model",
    ).but(**changes)


def corrected(note, replaces=1):
    """The `corrections` of an edition that has this one notice, in both languages."""
    languages = ("en", "zh")
    notes = dict.fromkeys(languages, note)
    return (Correction(changed=languages, notes=notes, replaces=replaces),)


def extracted_edition(**changes):
    """The same news with no model: the sources' own words, and a counted theme."""
    written = edition()
    first = {source.about: source for source in reversed(written.evidence)}
    page = (
        Line(role="subject", text="Quillon Labs sued Hallowmere Cloud", by="source"),
        *(
            Line(
                role=role,
                about=about,
                text=first[about].text,
                cites=(first[about].id,),
                by="source",
            )
            for about, role in zip(SOURCES, ["headline"] * 3 + ["brief"] * 2, strict=True)
        ),
    )
    links = (first["s2"].link, first["s5"].link)
    theme = Theme(
        name={"en": "Inference", "zh": "推理"},
        count=5,
        usual=1.5,
        stories=("s2", "s5"),
        links=links,
    )
    extracted = written.but(
        pages={"en": page, "zh": page}, themes=(theme,), written_by="extraction"
    )
    return extracted.but(**changes)


def long_edition(stories=30, outlets=40, path_length=150):
    """As many stories as a briefing may have, each with many outlets and long addresses."""
    entries, lines = [], []
    for number in range(stories):
        about = f"s{number}"
        paths = (
            hashlib.shake_128(f"{about} {n}".encode()).hexdigest(path_length // 2)
            for n in range(outlets)
        )
        links = tuple(link({"en": f"Outlet {n}"}, path) for n, path in enumerate(paths))
        entries.append(Entry(id=about, links=links, project=SKIFFWORK))
        lines += [
            Line(role="headline", about=about, text=f"砚舟科技发布第 {number} 个智能体框架"),
            Line(role="body", about=about, text="该框架可在手机上运行智能体，无需服务器。" * 4),
            Line(role="why", about=about, text="开发者多了一个不依赖云端的选择。" * 2),
        ]
    return edition(stories=tuple(entries), pages={"en": tuple(lines), "zh": tuple(lines)})


def deep_dive(**changes):
    """A researched brief, on which the stored news tells nothing of users."""
    script = [
        (
            "subject",
            "",
            (),
            "Can Tessarine win the inference market?",
            "Tessarine 能拿下推理市场吗？",
        ),
        ("summary", "", (4,), "It has the money to try.", "它有足够的资金一试。"),
        ("headline", "market", (), "Market", "市场"),
        ("headline", "competitors", (), "Competitors", "竞争对手"),
        ("headline", "users", (), "Users", "用户"),
        ("body", "market", (4, 5), "Investors put in $1.2 billion.", "投资方投入 12 亿美元。"),
        ("body", "market", (8,), "Prices of models are falling.", "模型价格正在下降。"),
        (
            "body",
            "competitors",
            (1,),
            "Hallowmere Cloud is in court.",
            "Hallowmere Cloud 正在应诉。",
        ),
    ]
    pages = {
        language: tuple(
            Line(role=role, about=about, cites=cites, text=texts[column])
            for role, about, cites, *texts in script
        )
        for column, language in enumerate(("en", "zh"))
    }
    return edition(pages=pages, stories=(), projects=()).but(**changes)
