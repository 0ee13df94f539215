from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import SourceError
from reporter.sources.mail_links import MailLinks
from reporter.sources.newsletters import Newsletter
from tests.sources import letters
from tests.sources.layouts import CHINESE, NEWS
from tests.sources.letters import CLOSED, OPEN, READER, TARGETS, TO, digest, essay, letter, packed


def read(raw):
    items = Newsletter(raw).items()
    for private in (READER, TO, "Ann", "nsubscribe", "referral", "preview"):
        assert private not in repr(items)
    return items


@pytest.mark.parametrize("sender", OPEN)
def test_a_link_that_holds_its_target_gives_it(sender):
    assert [item.url for item in read(digest(OPEN[sender]))] == TARGETS


@pytest.mark.parametrize("story", [letters.LINKED, letters.READ_MORE, letters.BULLETS])
def test_a_digest_gives_its_stories_without_the_advert(story):
    items = read(digest(story=story))
    assert [(item.title, item.summary) for item in items] == NEWS
    assert [item.url for item in items] == TARGETS
    assert {(item.source, item.kind) for item in items} == {("Chip Letter", "listing")}


@pytest.mark.parametrize(
    "story",
    [
        '<p><strong>{t}.</strong> {s} (<a href="{u}">Reuters</a>)</p>',
        '<div style="font-weight:bold">{t}</div><div>{s}</div><a href="{u}">Read the story →</a>',
        '<h2>1. {t}</h2><p>{s} So it <a href="{u}">said</a>.</p>'
        '<ul><li>Rivals <a href="https://b.example/x">have followed</a> it closely.</li></ul>',
    ],
)
def test_other_ways_to_lay_out_a_story(story):
    found = [(item.title, item.url) for item in read(digest(story=story))]
    assert found == [(title, url) for (title, _), url in zip(NEWS, TARGETS, strict=True)]


@pytest.mark.parametrize("sender", CLOSED)
def test_a_story_behind_a_hidden_target_leads_to_the_sender(sender):
    items = read(digest(CLOSED[sender]))
    assert [(item.title, item.summary) for item in items] == NEWS
    assert len({item.url for item in items}) == 4
    assert all(item.url.startswith("https://chips.example/#") for item in items)


def test_the_text_part_gives_a_hidden_target_away():
    plain = "\n\n".join(f"** {t} ({u})\n{s}" for (t, s), u in zip(NEWS, TARGETS, strict=True))
    assert [item.url for item in read(digest(CLOSED["Mailchimp"], plain=plain))] == TARGETS


def test_a_digest_in_plain_text():
    body = "\n\n".join(
        f"{t}\n{s}\n{u}?u={READER}" for (t, s), u in zip(CHINESE, TARGETS, strict=True)
    )
    items = read(letter(plain=f"{body}\n\n退订：https://chips.example/x/{READER}"))
    assert [(item.title, item.summary) for item in items] == CHINESE
    assert [item.url for item in items] == TARGETS


def test_an_essay_is_one_item_with_its_public_page():
    post = "https://chips.substack.com/p/packaging"
    [item] = read(essay(CLOSED["Substack"], List_Post=f"<{post}>"))
    assert (item.title, item.url) == ("Why packaging is the bottleneck", post)
    assert "Packaging has become" in item.summary
    app = f"https://open.substack.com/pub/chips/p/packaging?token={READER}"
    [item] = read(letter(f'<a href="{app}">READ IN APP</a><p>{letters.ESSAY}</p>'))
    assert item.url == post


def test_an_essay_with_no_public_page_leads_to_the_sender():
    [item] = read(essay())
    assert item.url == f"https://chips.example/#{item.published:%F}-why-packaging-is-the-bottleneck"
    [item] = read(
        letter(plain=f"{letters.ESSAY * 4} See https://chips.example/me/{READER} for more.")
    )
    assert "http" not in item.summary


@pytest.mark.parametrize(
    "link",
    [
        "https://www.bbc.com/news/articles/c4g5y7zq2lpo",
        "https://www.ft.com/content/0b7c2f6e-1d2a-4c55-9e10-3f6a7b8c9d0e",
        "https://apnews.com/article/chips-plant-0f1e2d3c4b5a69788796a5b4c3d2e1f0",
        "https://mp.weixin.qq.com/s/Xk3dPq9Zr_LmN2bV7cYt1A",
        "https://www.youtube.com/watch?v=aB3dE5fG7hI",
        "https://news.ycombinator.com/item?id=41234567",
        "https://x.com/acme/status/1899012345678901234",
        "https://www.reddit.com/r/chips/comments/1j2k3l/a_new_fab/",
        "https://github.com/acme/DeepSeek-R1-Distill-Qwen-32B",
        "https://go.dev/blog/go1.26",
        "https://www.theverge.com/news/812345/acme-opens-a-wafer-plant",
        "https://36kr.com/p/3123456789012",
        "https://e-learning.example.com/news/a-course",
        "https://news.example/why-people-unsubscribe-from-everything",
    ],
)
def test_public_links_are_kept(link):
    assert MailLinks([], [], [TO]).public(link) == link


@pytest.mark.parametrize(
    "link",
    [
        f"https://a.example/story/{TO}",
        f"https://a.example/story/{packed(TO)}",
        f"https://a.example/story/{READER}",
        "https://a.example/unsubscribe?list=4",
        "https://a.example/login?next=https%3A%2F%2Fa.example%2Fstory",
        "https://a.example/gift/Zk3Jd8Qp2Lx9Vb4Nc7Rt1Ys6Hw",
        "https://a.example/go.php?who=41",
        "https://bit.ly/3abcde",
        "https://a.example/r/u8Kq2/acme-opens-a-wafer-plant",
        "https://a.example/n/x7k2p/acme-opens-a-wafer-plant",
        "https://a.example/acme-opens-a-wafer-plant/uKqZ",
        "https://www.chips.example/news/48213/acme-opens-a-wafer-plant",
        "https://www.chips.example/s/bakomi/acme-opens-a-wafer-plant",
        "https://chips.example/p/wafer-plant/ab12",
        "https://u8kq2.chips.example/p/wafer-plant",
        "https://bakomi.chips.example/p/wafer-plant",
        "https://u8kq2.a.example/wafer-plant",
        "https://a.example/news/Qzkx7/wafer-plant",
        "https://a.example/news/xkqzvb/wafer-plant",
        "https://a.example/m/bakomi/wafer-plant",
        "https://a.example/read/ann/wafer-plant",
        "https://a.example/read/lorupa/wafer-plant",
        "mailto:editor@a.example",
    ],
)
def test_personal_links_are_given_up(link):
    leaving = [f"https://out.example/?u={READER}", "https://out.example/leave/lorupa"]
    assert MailLinks([], leaving, [TO], "chips.example").public(link) == ""


@pytest.mark.parametrize("path", ["p/wafer-plant", "2026/11/wafers", "issues/412", "blog/gpt5"])
def test_the_senders_own_pages_are_kept(path):
    link = f"https://www.chips.example/{path}"
    assert MailLinks([], [], [TO], "chips.example", "Wafers for GPT5").public(link) == link


@given(st.lists(st.sampled_from(list(OPEN.values())), max_size=3), st.text())
def test_no_wrapping_lets_the_reader_through(wrappers, path):
    link = f"https://a.example/{path}?who={READER}"
    for wrap in wrappers:
        link = wrap(link)
    assert READER not in MailLinks([link], [], [TO]).public(link)


@pytest.mark.parametrize("box", ["{}", "<div>{}</div>"])
def test_an_advert_under_its_label_is_no_story(box):
    told = [f'<h3>NEWS</h3><h1>{t}</h1><p>{s} <a href="{TARGETS[0]}">So</a></p>' for t, s in NEWS]
    advert = "<h3>TOGETHER WITH LEDGERLY</h3><h1>Close your books in half the time</h1>"
    advert += "<p>Ledgerly matches all invoices by itself.</p>"
    items = read(letter("".join(map(box.format, [told[0], advert, *told[1:]]))))
    assert [item.title for item in items] == [title for title, _ in NEWS]
    assert "Ledgerly" not in repr(items)


def test_sections_without_links_are_stories():
    body = "".join(
        f"<h2>{t}</h2><p><b>What is the catch here?</b></p><p>{s * 40}</p>" for t, s in NEWS
    )
    assert [item.title for item in read(letter(body))] == [title for title, _ in NEWS]


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("731904 is all you need", "<p>Type 731904 into the page that you have open.</p>"),
        ("Ihr Code", "<p>Bitte geben Sie diesen Code auf der Seite ein.</p><p>731 904</p>"),
        (
            "Noch ein Schritt",
            '<p>Es fehlt nur noch <a href="https://a.example/confirm/9d">ein Klick</a>.',
        ),
        ("Please confirm your subscription", "<p>There is one more step to take.</p>"),
        ("Your one-time passcode", "<p>Use 771204 to get in. It expires in ten minutes.</p>"),
        ("Ihr Anmeldecode", "<p>Ihr Code lautet 553311 und ist zehn Minuten gültig.</p>"),
        ("New login from Chrome on Windows", "<p>A new login from Chrome on Windows: 10.2.6.14"),
        ("Your password was changed", "<p>The password was changed.</p><p>Was it someone else?"),
        ("Mot de passe modifié", "<p>Le mot de passe a été modifié.</p><p>Merci et à bientôt."),
        ("Receipt #2291-4410", "<p>Amount paid was $80.00 with the Visa card ending in 4242.</p>"),
        ("Your receipt", f"<p>We charged the card ending in 4242.</p><p>{letters.ESSAY * 5}</p>"),
        ("Welcome to Chip Letter", f"<p>{letters.ESSAY * 5}</p>"),
        ("您的登录验证码", "<p>请在十分钟之内输入，不要告诉其他任何人。</p>"),
    ],
)
def test_account_mail_is_no_news(subject, body):
    with pytest.raises(SourceError, match=r"Chip Letter, \d{4}-.* not .* an issue") as refusal:
        read(letter(body, Subject=subject))
    assert subject not in str(refusal.value)


def bare(*body, **headers):
    message = message_from_bytes(letter(*body, **headers))
    del message["List-Unsubscribe"]
    return message.as_bytes()


def test_long_mail_that_went_to_no_list_is_no_issue():
    with pytest.raises(SourceError, match="an issue"):
        read(bare(f"<p>{letters.ESSAY * 5}</p>"))


@pytest.mark.parametrize(
    "headers", [{"Subject": "TR : Packaging"}, {"References": "<a@b.example>"}]
)
def test_a_forward_in_any_language_needs_its_senders_name(headers):
    with pytest.raises(SourceError, match="forwarded"):
        read(bare(letters.framed(f"<p>{letters.ESSAY * 5}</p>", str), sender=PAT, **headers))


@pytest.mark.parametrize("to", ['"Okafor, Rhea" <ro@corp.example>', "rhea.okafor@corp.example"])
def test_the_subscriber_is_not_named(to):
    body = f"<p>Good morning Rhea Okafor, here is the news of the day.</p><p>{letters.ESSAY * 5}"
    [item] = read(letter(body, To=to, Subject="Rhea, packaging is the limit"))
    assert "Rhea" not in repr(item)
    [item] = read(letter(f"<p>Good morning Rhea. {letters.ESSAY * 5}", To=to))
    assert item.summary.startswith("Packaging has become")


@pytest.mark.parametrize(
    "subject",
    [
        "Senate confirms Acme's new chief",
        "Acme cuts 120000 port jobs",
        "台积电宣布在熊本建设第二座晶圆厂",
    ],
)
def test_short_news_is_not_account_mail(subject):
    link = "https://a.example/senate-confirms-chief"
    [item] = read(
        letter(f'<p>{subject}, <a href="{link}">it said</a>. {NEWS[0][1] * 4}', Subject=subject)
    )
    assert item.title == subject


FROM, WHEN, TITLE = "Chip Letter <hi@chips.example>", "5 Nov 2026 07:02", "Packaging is the limit"
PAT = "Pat Quennell <pat@corp.example>"


@pytest.mark.parametrize("as_html", [True, False])
@pytest.mark.parametrize(
    ("subject", "header"),
    [
        (f"Fwd: {TITLE}", f"From: {FROM}|Date: {WHEN}|Subject: {TITLE}|To: <pat@corp.example>"),
        (f"WG: {TITLE}", f"Von: {FROM}|Gesendet: {WHEN}|An: {PAT}|Betreff: {TITLE}"),
        (f"转发：{TITLE}", f"发件人：{FROM}|发送时间：{WHEN}|收件人：{PAT}|主题：{TITLE}"),
        ("Look at this", f"Begin forwarded message:||Subject: {TITLE}|Date: {WHEN}|From: {FROM}"),
    ],
)
def test_a_forwarded_issue_has_nothing_of_the_forwarder(subject, header, as_html):
    text = f"I think that they are bluffing.||{header}||Good morning to you, Pat.||{letters.ESSAY}"
    text += "||Pat Quennell, head of buying and of much else besides"
    body = (escape(text).replace("|", "<br>"),) if as_html else (None, text.replace("|", "\n"))
    [item] = read(letter(*body, sender=PAT, Subject=subject))
    assert (item.source, item.title, item.summary) == ("Chip Letter", TITLE, letters.ESSAY.strip())
    assert item.url.startswith("https://chips.example/#")


def test_an_attached_issue_is_read_and_one_without_its_sender_is_not():
    outer = EmailMessage()
    outer["From"], outer["Subject"] = PAT, "Fwd: Look"
    outer.set_content("I think that they are bluffing.")
    with pytest.raises(SourceError, match="forwarded"):
        read(outer.as_bytes())
    outer.add_attachment(message_from_bytes(digest(), policy=policy.default))
    assert [(i.source, i.url) for i in read(outer.as_bytes())] == [
        ("Chip Letter", u) for u in TARGETS
    ]


def test_a_non_joiner_stays_within_a_word():
    text = "قیمت بلیت قطارها افزایش می\u200cیابد"
    [item] = read(letter(f"<p>\u200c \u200c {text} ده درصد</p><p>{letters.ESSAY}", Subject=text))
    assert (item.title, item.summary.splitlines()[0]) == (text, f"{text} ده درصد")


def test_issues_with_one_subject_are_told_apart():
    first, second = (
        read(
            letter(
                f"<p>{text} {letters.ESSAY * 4}",
                Subject="Your daily Chip Letter",
                Date=f"{day} Nov 2026 9:00",
            )
        )[0]
        for day, (_, text) in enumerate(NEWS[:2], 5)
    )
    assert first.identity != second.identity
    assert [first.title, second.title] == [text.rstrip(".") for _, text in NEWS[:2]]
