"""List pages as sites of many kinds lay them out, each inside the usual menus."""

NEWS = [
    ("Acme opens a wafer plant in Dresden", "The plant will employ 900 people by next spring."),
    ("Acme reports fourth-quarter results", "Revenue rose 12% on demand for power chips."),
    ("Mira Holt joins Acme as finance chief", "She comes from a maker of industrial robots."),
    ("Acme and Borel sign a supply agreement", "The contract covers five years of substrates."),
]
CHINESE = [
    ("华芯发布新一代车规级芯片", "该芯片将于下半年量产，首批客户为三家车企。"),
    ("关于开展集成电路企业认定工作的通知", "申报材料应当在四月底以前提交。"),
    ("华芯与南湖大学共建联合实验室", "双方将围绕先进封装开展研究。"),
    ("二月份电子信息制造业运行情况", "规模以上企业增加值同比增长一成。"),
]
MENU = "".join(
    f'<li><a href="/about/{n}">Solutions for the industry number {n}</a></li>' for n in range(12)
)


def framed(body, title="Newsroom | Acme"):
    return f"""<!doctype html><html><head><title>{title}</title></head><body class="has-sidebar">
    <header><a href="/">Acme</a><nav><ul>{MENU}</ul></nav></header>
    <div class="top-menu"><ul>{MENU}</ul></div>{body}
    <div id="footer"><ul>{MENU}</ul><p>Updated 1 March 2026</p></div></body></html>"""


def rows(template, news=NEWS):
    return [template.format(t=t, s=s, n=n, d=19 - n) for n, (t, s) in enumerate(news)]


def listed(template, around="<main><h1>News</h1>{}</main>", news=NEWS):
    return framed(around.format("".join(rows(template, news))))


CARD = """<div class="card post-{n}"><a href="/news/{n}"><img src="x.png"></a><div class="body">
<a class="tag" href="/tags/{n}">Company</a><time datetime="2026-03-{d}T09:00:00Z">Mar {d}</time>
<h3><a href="/news/{n}">{t}</a></h3><p>{s}</p><a href="/news/{n}">Read more</a></div></div>"""
_cards = rows(CARD)

# Name: the page, its entries, their link and whether they are dated.
LAYOUTS = {
    "cards": (listed(CARD), NEWS, "/news/{n}", True),
    "cards in rows of a grid": (
        framed("".join(f'<div class="row">{a}{b}</div>' for a, b in (_cards[:2], _cards[2:]))),
        NEWS, "/news/{n}", True,
    ),
    "a lead above the cards": (
        framed(f"""<section class="hero"><h2><a href="/news/0">{NEWS[0][0]}</a></h2>
        <span>March 19, 2026</span></section><div>{"".join(_cards[1:])}</div>"""),
        NEWS, "/news/{n}", True,
    ),
    "cards that are links": (
        listed("""<a class="tile" href="/news/{n}"><span class="k">Product</span><span
        class="d">Mar {d}, 2026</span><span class="x1">{t}</span></a>"""),
        NEWS, "/news/{n}", True,
    ),
    "only Read more is a link": (
        listed("""<article><header><h2>{t}</h2><p>Posted on {d} March 2026</p></header><p>{s}</p>
        <footer><a href="/news/{n}">Read the full press release</a></footer></article>"""),
        NEWS, "/news/{n}", True,
    ),
    "table": (
        listed("""<tr class="r{n}"><td>03/{d}/2026</td><td><a href="/news/{n}">{t}</a></td>
        <td><a href="/{n}.pdf">PDF</a></td></tr>""",
        "<table><tr><th>Date<th>Title<th>File{}</table>"),
        NEWS, "/news/{n}", True,
    ),
    "table of files": (
        listed('<tr><td>{d}.03.2026<td>{t}<td><a href="/{n}.pdf">PDF</a>', "<table>{}</table>"),
        NEWS, "/{n}.pdf", True,
    ),
    "dated list under months": (
        listed('<li>{d} März 2026 – <a href="/news/{n}">{t}</a></li>',
               "<h2>März 2026</h2><ul>{}</ul><h2>Februar 2026</h2>"),
        NEWS, "/news/{n}", True,
    ),
    "definition list": (
        listed('<dt>2026-03-{d}</dt><dd><a href="/news/{n}">{t}</a></dd>', "<dl>{}</dl>"),
        NEWS, "/news/{n}", True,
    ),
    "undated links": (
        listed('<li><a href="/news/{n}">{t}</a></li>', "<ul>{}</ul>"), NEWS, "/news/{n}", False,
    ),
    "headings and paragraphs": (
        listed('<h3><a href="/news/{n}">{t}</a></h3><p><em>March {d}th, 2026</em></p><p>{s}</p>'),
        NEWS, "/news/{n}", True,
    ),
    "changelog of features": (
        listed("""<section id="e{n}"><time datetime="2026-03-{d}">Mar {d}</time><h2>{t}</h2>
        <p>{s} See <a href="/docs/{n}">the docs</a>.</p></section>"""),
        NEWS, "/press#e{n}", True,
    ),
    "changelog of versions": (
        listed("""<h2 id="v{n}">[2.{n}.0] - 2026-03-{d}<a class="headerlink" href="#v{n}">¶</a></h2>
        <h3>Added</h3><ul><li>{s} (<a href="/pull/{n}">#4{n}</a>)</li><li>{t}</li></ul>""",
        "<main><h1>Changelog</h1><h2>Unreleased</h2><p>Nothing so far, come back.</p>{}</main>"),
        [(f"Acme 2.{n}.0", "") for n in range(4)], "/press#v{n}", True,
    ),
    "changelog with wrapped headings": (
        listed("""<div class="markdown-heading"><h2>v2.{n}.0</h2><a
        id="u{n}" href="#v2{n}0"></a></div>
        <ul><li>{s}</li><li><a href="/docs/{n}">A guide</a> to the new flag {n}</li></ul>"""),
        [(f"Acme v2.{n}.0", "") for n in range(4)], "/press#v2{n}0", False,
    ),
    "changelog of days": (
        listed('<h3 id="d{n}">March {d}, 2026</h3><ul><li>{t}.</li><li>{s}</li></ul>'),
        NEWS, "/press#d{n}", True,
    ),
    "Telegram": (
        listed("""<div class="tgme_widget_message_wrap js-widget_message_wrap"><div
        class="tgme_widget_message" data-post="acme/{n}"><div class="tgme_widget_message_user"><a
        href="https://t.me/acme"><i></i></a></div><div class="tgme_widget_message_bubble"><div
        class="tgme_widget_message_author"><a href="https://t.me/acme">Acme Wire</a></div><a
        class="tgme_widget_message_reply" href="https://t.me/acme/9{n}">An older post number {n}</a>
        <div class="tgme_widget_message_text"><b>{t}</b><br><br>{s} <a href="https://b.example/{n}"
        >https://b.example/a-long-address-of-a-story/{n}</a></div><div
        class="tgme_widget_message_footer"><span class="tgme_widget_message_views">1.{n}K</span>
        <span class="tgme_widget_message_meta"><a class="tgme_widget_message_date"
        href="https://t.me/acme/{n}"><time datetime="2026-03-{d}T09:00:00+00:00">09:00</time></a>
        </span></div></div></div></div>"""),
        NEWS, "https://t.me/acme/{n}", True,
    ),
    "Chinese ministry": (
        listed("""<li><a href="./202603/t{n}.html" title="{t}">{t:.8}...</a><span
        >[2026-03-{d}]</span>
        </li>""", '<div class="list"><ul>{}</ul></div>', CHINESE),
        CHINESE, "/202603/t{n}.html", True,
    ),
    "Chinese company": (
        listed("""<li><a href="/show.php?id={n}"><div class="date">2026年3月{d}日</div><div
        class="tit">{t}</div><div class="des">{s}</div><span>查看详情</span></a></li>""",
        "<ul>{}</ul>", CHINESE),
        CHINESE, "/show.php?id={n}", True,
    ),
    "Chinese list kept for a script": (
        listed('<record><![CDATA[<li><a href="/a/{n}">{t}</a>'
               '<i>发布时间：2026-03-{d}</i></li>]]></record>',
               '<div><script type="text/xml"><datastore>{}</datastore></script></div>', CHINESE),
        CHINESE, "/a/{n}", True,
    ),
    "beside the most read": (
        listed('<div><h3><a href="/news/{n}">{t}</a></h3><p>{s}</p></div>',
               f'<div class="layout-sidebar-first">{{}}</div>'
               f'<div><h3>Most read</h3><ul>{MENU}</ul>'),
        NEWS, "/news/{n}", False,
    ),
    "Chinese without years": (
        listed('<tr><td>·</td><td><a href="/info/{n}.htm">{t}</a></td><td>03-{d}</td></tr>',
               "<table><tr><td><table>{}</table></td></tr></table>", CHINESE),
        CHINESE, "/info/{n}.htm", False,
    ),
}  # fmt: skip
