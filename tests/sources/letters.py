"""Newsletters in the shapes that the large senders give them. Every personal link holds READER."""

import base64
import json
from datetime import UTC, datetime
from email.message import EmailMessage
from urllib.parse import quote

from tests.sources.layouts import NEWS

READER = "7f3a9c1e5b"
TO = "ann@reader.example"
ESSAY = "Packaging has become the limit on how many accelerators the industry can build. " * 5
TARGETS = [f"https://wire{n}.example/2026/story-{n}" for n in range(4)]


def packed(text):
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def letter(markup=None, plain=None, sender="Chip Letter <hi@mail.chips.example>", **headers):
    message = EmailMessage()
    usual = {"From": sender, "To": TO, "Subject": "Why packaging is the bottleneck"}
    usual |= {"Date": datetime.now(UTC), "List_Unsubscribe": f"<https://out.example/u/{READER}>"}
    for name, value in (usual | headers).items():
        message[name.replace("_", "-")] = value
    message.set_content(plain or "This mail is in HTML.")
    if markup:
        message.add_alternative(markup, subtype="html")
    return message.as_bytes()


def framed(body, wrap):
    return f"""<html><head><style>p {{margin: 0}}</style></head><body>
    <div style="display:none">A preview of what is inside the mail&zwnj;&nbsp;</div>
    <table><tr><td><a href="{wrap(f"https://chips.example/view?e={READER}")}">View this email in
    your browser</a></td></tr><tr><td><p>Hi Ann,</p>{body}</td></tr><tr><td>
    <p><a href="{wrap(f"https://chips.example/refer/{READER}")}">Your own referral link is here</a>
    <p>This email was sent to {TO}.</p><p>If you want no more of these, unsubscribe
    <a href="{wrap(f"https://chips.example/leave/{READER}")}">here</a>.</p>
    <a href="{wrap(f"https://chips.example/p?x={READER}")}">Update your preferences</a>
    <img src="https://chips.example/open/{READER}.gif" width="1"></td></tr></table></body></html>"""


LINKED = '<p><a href="{u}"><strong>{t} (3 minute read)</strong></a><br><br><span>{s}</span></p>'
READ_MORE = '<h2>{t}</h2><p>{s}</p><table><tr><td><a href="{u}">Read more</a></td></tr></table>'
BULLETS = '<ul><li><a href="{u}">{t}</a> — {s}</li></ul>'


def digest(wrap=str, story=LINKED, **more):
    body = "<h1>Chips and fabs</h1>" + story.format(
        u=wrap("https://ads.example/buy"),
        t="Try our cloud for free today (Sponsor)",
        s="It is fast.",
    )
    for (title, text), url in zip(NEWS, TARGETS, strict=True):
        body += story.format(u=wrap(f"{url}?utm_source=letter&sub={READER}"), t=title, s=text)
    return letter(framed(body, wrap), **more)


def essay(wrap=str, **more):
    cited = (
        f'<p>{ESSAY} As <a href="{wrap(url)}">one report of last week</a> says.</p>'
        for url in TARGETS
    )
    return letter(
        framed(
            "".join(f"<h2>Part {n} of the matter</h2>{p * 3}" for n, p in enumerate(cited)), wrap
        ),
        **more,
    )


# Redirectors whose links hold their target.
OPEN = {
    "none": str,
    "Amazon SES": lambda u: f"https://tracking.chips.example/CL0/{quote(u, '')}/1/0100{READER}/k=4",
    "Kit": lambda u: f"https://click.convertkit-mail2.com/{READER}/x8hk2/{packed(u)}",
    "Substack": lambda u: (
        f"https://substack.com/redirect/2/{packed(json.dumps({'e': u, 'u': READER}))}.s"
    ),
    "Postmark": lambda u: f"https://click.pstmrk.it/3s/{quote(u[8:], '')}/aB/{READER}",
    "Mandrill": lambda u: (
        "https://mandrillapp.com/track/click/3/x?p="
        + packed(json.dumps({"p": json.dumps({"url": u, "id": READER}).replace("/", "\\/")}))
    ),
    "Safe Links": lambda u: (
        "https://eur01.safelinks.protection.outlook.com/?url="
        + f"{quote(OPEN['Kit'](u), '')}&data={TO}"
    ),
    "Proofpoint": lambda u: f"https://urldefense.com/v3/__{u}__;!!{READER}$",
}


def _code(url):
    return f"{sum(url.encode()) * 7919:x}"


# And those that keep it to themselves.
CLOSED = {
    "Mailchimp": lambda u: (
        f"https://chips.us4.list-manage.com/track/click?id={_code(u)}&e={READER}"
    ),
    "SendGrid": lambda u: f"https://url81.chips.example/ls/click?upn=u001.{_code(u)}{READER}",
    "beehiiv": lambda u: f"https://link.mail.beehiiv.com/ss/c/u001.{_code(u)}/4a/{READER}/h1",
    "Substack": lambda u: f"https://substack.com/redirect/{_code(u)}-4c1d?j={READER}",
    "Ghost": lambda u: f"https://www.chips.example/r/{_code(u)}?m={READER}",
    "the sender's own": lambda u: f"https://post.chips.example/x/{_code(u)}z",
}
