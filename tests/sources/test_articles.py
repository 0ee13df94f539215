import pytest

from reporter.records import Item
from reporter.settings.sections import Fetch
from reporter.sources import articles
from tests.support.web import HANG, Page, WebServer, redirect

pytestmark = pytest.mark.filterwarnings("ignore:SOCKS support in urllib3")
LOCAL = Fetch(allow_private=True)
TEXT = [
    f"Quillon opened plant number {n}, which will make cooling parts for servers." for n in "123456"
]
TITLE = "Quillon opens cooling plants"


def page(title, *lines):
    body = "".join(f"<p>{line}</p>" for line in lines)
    return Page(
        f"<html><head><title>{title} | Wire</title></head><body><nav><a href='/'>Subscribe</a>"
        f"</nav><article><h1 id='top'>{title}</h1>{body}</article></body></html>",
        headers={"Content-Type": "text/html; charset=utf-8"},
    )


ARTICLE = page(TITLE, *TEXT)


def read_articles(urls, fetch=LOCAL, title=TITLE, **fields):
    items = [Item(source="Wire", title=title, url=url, **fields) for url in urls]
    return articles.read_articles(items, fetch)


def test_it_reads_the_text_of_a_page_once(web):
    url = web.serve("/a", ARTICLE)
    texts = read_articles([url, url, f"{url}#more"], LOCAL)
    assert texts[url].splitlines()[-6:] == TEXT
    assert "Subscribe" not in texts[url]
    assert texts[f"{url}#more"] == texts[url]
    assert [request.path for request in web.requests] == ["/robots.txt", "/a"]


def test_it_obeys_robots_txt_even_after_a_redirect(web):
    web.serve("/robots.txt", Page("User-agent: reporter\nDisallow: /closed"))
    closed, allowed = web.serve("/closed", ARTICLE), web.serve("/open", ARTICLE)
    with WebServer() as shortener:
        short = shortener.serve("/s", redirect(closed))
        assert list(read_articles([closed, allowed, short], LOCAL)) == [allowed]
    assert (len(web.asked("/closed")), len(web.asked("/robots.txt"))) == (0, 1)


@pytest.mark.parametrize(
    "rules",
    [Page(status=403), Page("User-agent: *\n#".ljust(500 * 1024 - 12) + "\nDisallow: /other")],
    ids=["refused", "cut within a path"],
)
def test_these_rules_forbid_nothing(web, rules):
    web.serve("/robots.txt", rules)
    assert read_articles([web.serve("/a", ARTICLE)])


def test_a_site_whose_rules_cannot_be_had_is_not_read(web):
    web.serve("/robots.txt", Page(status=500))
    assert read_articles([web.serve("/a", ARTICLE)], LOCAL) == {}
    assert web.asked("/a") == []


@pytest.mark.parametrize(
    "page",
    [
        Page(status=403),
        Page(ARTICLE.body, headers={"Content-Type": "application/pdf"}),
        Page("<html><body><p>Turn on scripts to go on.</p></body></html>"),
        Page(b"\x00\xff" * 50),
    ],
    ids=["refused", "pdf", "wall", "junk"],
)
def test_what_is_no_article_is_left_out(web, page):
    assert read_articles([web.serve("/a", page), "not a link"], LOCAL) == {}


@pytest.mark.parametrize("hung", ["/robots.txt", "/a"])
def test_a_hung_site_is_given_up(web, hung):
    web.serve(hung, HANG)
    assert read_articles([f"{web.url}/a"], Fetch(allow_private=True, timeout=0.2)) == {}


def test_by_default_nothing_on_this_machine_is_read(web):
    assert read_articles([web.serve("/a", ARTICLE)], Fetch()) == {}
    assert web.requests == []


def test_captured_pages_in_both_languages_are_read(web, shared):
    for name, title in [("en_wired", "Chasing Instagram analytics"), ("zh_sina", "华为抢跑5G芯片")]:
        body = (shared / "data" / "api" / "articles" / f"{name}.html").read_bytes()
        assert read_articles([web.serve(f"/{name}", Page(body))], title=title)


WALL = [
    "Members of Wire get every report, our evening letter and the archive for two pounds a week.",
    "Sign in if you have joined already, or start a trial that you may end whenever you like.",
    "We and our partners keep small files on your device, to learn which adverts you would enjoy.",
    "Readers in some regions cannot be served at present, for legal reasons that we regret.",
]
WALL_ZH = [
    "这篇内容仅向会员开放，请登录或者购买会员之后继续阅读，首月只需九元。",
    "我们发现您的网络存在异常，请先完成验证。",
] * 3


@pytest.mark.parametrize(
    ("title", "summary", "shown"),
    [
        (TITLE, "", page("One moment", *WALL)),
        (TITLE, "", page(TITLE, f"Join to read “{TITLE}”.", *WALL)),
        (TITLE, TEXT[0], page(TITLE, TEXT[0], *WALL)),
        (TITLE, "", page(TITLE, TEXT[0], *WALL)),
        (
            "奎隆新建冷却零件工厂",
            "",
            page("奎隆新建冷却零件工厂", *(f"{n}{z}" for n, z in enumerate(WALL_ZH))),
        ),
    ],
    ids=["wall", "headline", "summary", "teaser", "chinese"],
)
def test_a_wall_is_not_the_story(web, title, summary, shown):
    assert read_articles([web.serve("/a", shown)], title=title, summary=summary) == {}


def test_a_redirect_is_followed_only_to_the_same_story(web):
    moved = web.serve("/old", redirect(web.serve("/a", ARTICLE)))
    assert list(read_articles([moved])) == [moved]
    assert read_articles([moved], title="Quillon recalls faulty cooling fans") == {}


def test_a_page_of_many_entries_is_not_one_entrys_text(web):
    url = web.serve("/log", ARTICLE)
    assert read_articles([f"{url}#top"]) == read_articles([url], shares_link=True) == {}
    assert read_articles([f"{url}#/2"], title="Quillon makes parts for servers") == {}


def test_an_articles_markup_keeps_its_meaning(web):
    line = "Plants cost <del>$7 billion</del> <ins>$70 million</ins> and do 10<sup>9</sup> tests."
    (text,) = read_articles([web.serve("/a", page(TITLE, line, *TEXT))]).values()
    assert "Plants cost $70 million and do 10⁹ tests." in text


@pytest.mark.parametrize(
    "layout",
    [
        "<h2 id='v{0}'>Agent {0}.0</h2>{1}",
        "<a name='v{0}'></a><h2>Agent {0}.0</h2>{1}",
        "<section id='v{0}'><h2>Agent {0}.0</h2>{1}</section>",
        "<div><h2 id='v{0}'>Agent {0}.0</h2><a href='#v{0}'></a></div>{1}",
    ],
)
def test_a_link_to_a_heading_gives_that_section_alone(web, layout):
    notes = [f"<p>{TEXT[n]}</p><h3>Fixed</h3><ul><li>{TEXT[n + 3]}</li></ul>" for n in range(3)]
    body = "".join(layout.format(n, one) for n, one in enumerate(notes))
    url = web.serve("/log", page("Release notes", f"</p>{body}<p>"))
    own, other = f"{url}#v1", f"{url}#v2"
    assert read_articles([own, other], title="Agent 1.0") == {own: f"{TEXT[1]}\nFixed\n{TEXT[4]}"}


def test_the_lead_is_kept_and_what_is_not_the_story_is_not(web):
    lead = "Quillon will open six cooling plants on 1 March because its first is full, it said."
    other = "<a href='/old'>Quillon gives up its cooling plants as too costly.</a>"
    body = ARTICLE.body.replace("</h1>", f"</h1><div class='teaser-text'><p>{lead}</p></div>")
    body = body.replace(TEXT[2], f"{TEXT[2]}</p><p><b>Also read:</b> {other}</p><p>{other}")
    (text,) = read_articles([web.serve("/a", Page(body))]).values()
    assert text.removeprefix(f"{TITLE}\n").splitlines() == [lead, *TEXT]


def test_a_long_article_on_a_heavy_page_is_read_whole(web):
    lines = [TEXT[0].replace("number 1", f"number {n}") for n in range(120)]
    body = page(TITLE, *lines).body.replace("<head>", f"<head><style>{' ' * 4_500_000}</style>")
    (text,) = read_articles([web.serve("/a", Page(body))]).values()
    assert text.splitlines()[-120:] == lines
