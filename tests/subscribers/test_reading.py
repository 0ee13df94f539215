import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import UsageError
from reporter.settings import Settings
from reporter.store.subscribers import Subscriber
from reporter.subscribers.lists import LARGEST, read_list, write_csv

BRIEFING = {"topic": "AI", "hacker_news": True, "languages": ["en", "zh"]}
ONE = Settings(briefings={"ai": BRIEFING})
TWO = Settings(briefings={"ai": BRIEFING, "chips": BRIEFING})
A, B = "ana@example.com", "bo@example.org"


def read(text, name="list.csv", settings=ONE, **options):
    path = Path(name)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_list(path, settings, **options)


def states(reading):
    return {person.email: person.state for person in reading.people.values()}


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"\ufeff{A}\r\n\r\n  {B} \r\n",
        f"{A}\r{B}\r",
        f"Readers\n\n# old@example.com\n{A},\n{B};\n",
        f'"Lee, Ana" <{A}>\nWu, Bo <{B}>\n',
        f"Lee, Ana <{A}>; Wu, Bo <{B}>",
        f"{A}, {B}",
        f"{A} {B}",
        f"{A}；{B}。",
        f"'{A}'; \"{B}\"",
        f"mailto:{A}\n{B} (Bo)",
        "ana＠example。com\u200b\n\u00a0bo@EXAMPLE.org",
        f"Ana,{A},2026\nBo,{B},2025",
        f"Email\n{A}\nWu, Bo <{B}>",
        f"Name,E-Mail Address\nAna,{A}\nBo,{B}",
        f"sep=;\nName;EMAIL\nLee, Ana;{A}\n;;\nBo;{B}",
        f"姓名\t电子邮箱（必填）\n安娜\t{A}\n波\t{B}",
        f"姓名，邮箱\n安娜，{A}\n波，{B}",
        f"Email list,,\n,,\nName,Email,Manager\nAna,{A},x@example.com\nBo,{B},y@example.com",
        f"Name,Work email,Invited by\nAna,{A},x@example.com\nBo,{B},",
        f'email,note\n{A},"two\nlines, x@example.com"\nemail,note\n{B},"say ""hi"""',
        f'email,status\n"Lee, Ana" <{A}>,active\n{B},',
        f"Email,City,State\n{A},Austin,TX\n{B},Ottawa,ON",
        f"| name | email |\n|---|---|\n| Ana | {A} |\n| Bo | {B} |",
        f'"Name\n(in full)",Email\nAna,{A}\nBo,{B}',
    ],
)
def test_it_reads_a_list_as_people_keep_one(text):
    reading = read(text)
    assert states(reading) == {A: "active", B: "active"}
    assert reading.bad_rows == reading.doubts == []


@pytest.mark.parametrize(
    "text",
    [
        f"Email Address,First Name,MEMBER_RATING,UNSUB_TIME\n{A},,2,\n{B},,2,2026-01-05 10:00:00",
        f"email,active_subscription,expiry,plan,email_disabled\n{A},false,,,false\n{B},true,,,TRUE",
        f'uuid,email,name,attributes,status\n1,{A},,"{{""a"":1}}",enabled\n2,{B},,{{}},blocklisted',
        f"邮箱;订阅状态\n{A};已订阅\n{B};已退订",
        f"Contact,Status\n{A},Subscribed\n{B},Non-subscribed",
        f"email,Subscribed?\n{A},Yes\n{B},No",
        f"email,unsubscribed\n{A},0.0\n{B},1.0",
        f"email,unsubscribed_at\n{A},NULL\n{B},2026-01-05",
        f"email,unsubscribed_at\n{A},0000-00-00\n{B},5 Jan 2026",
        f"email,unsubscribed\n{A},-\n{B},✓",
        f"{A},active\n{B},unsubscribed",
        f"{A}\n{B} (unsubscribed)",
        f"Ana <{A}>\nBo <{B}> unsubscribed",
        f"email,state\n{B},active\n{A},active\n{B.upper()},unsubscribed\n{B},active",
        f"email,name\n{A},Ana\n\nemail,name,UNSUB_TIME\n{B},Bo,2026-01-05",
        f"email,name,unsubscribed\n{A},Ana,\n\nemail,unsubscribed,name\n{B},yes,",
        f"Subscribed\n{A}\n\nUnsubscribed:\n{B}",
    ],
)
def test_it_honours_who_has_left(text):
    reading = read(text)
    assert states(reading) == {A: "active", B: "unsubscribed"}
    assert reading.bad_rows == []
    assert all("listmonk" in doubt for doubt in reading.doubts)


@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("subscribed_email_audience_export_1a.csv", "active"),
        ("nonsubscribed_email_audience_export_1a.csv", "unsubscribed"),
        ("cleaned_members_export_1a.csv", "bounced"),
    ],
)
def test_a_mailchimp_file_has_the_status_in_its_name(name, state):
    assert states(read(f"Email Address,LEID\n{A},1", name)) == {A: state}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "email,subscriber_type,unsubscription_date\n"
            "0@,regular,\n1@,premium,2026-01-09T08:00:00Z\n2@,unactivated,\n3@,complained,",
            ["active", "unsubscribed", "pending", "unsubscribed"],
        ),
        ("Subscriber,Opens,Subscribed\n0@,8,2025-01-04 10:00:00", ["active"]),
        ("email,status,city,state\n0@,cold,,Ohio\n1@,cancelled,,", ["active", "unsubscribed"]),
        ("email,Unsubscribe link\n0@,https://example.com/u/1", ["active"]),
        # Columns that look like a status and are not understood.
        ("email,Newsletter status\n0@,2\n1@,off", [None, None]),
        ("email,State\n0@,gone", [None]),
        ("email,Marketing consent\n0@,no\n1@,yes", [None, "active"]),
        ("email,Opted out of news\n0@,perhaps\n1@,no", [None, "active"]),
    ],
)
def test_only_a_status_that_is_understood_subscribes_anyone(text, expected):
    reading = read(text.replace("@", "@example.com"))
    assert [states(reading).get(f"{n}@example.com") for n in range(len(expected))] == expected
    assert len(reading.bad_rows) == expected.count(None)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("cy.example.com,active", "@-sign"),
        ("cy lee@example.com,active", "'cy lee@example.com' is not an address"),
        ("Cy <cy@example.com> Di <di@example.com>,active", "not an address"),
        ("cy@example.com,maybe", "'maybe' is unknown"),
        (",active", "no address"),
        ('cy@example.com,"unsubscribed', "quotation mark"),
        ("cy@example.com,,unsubscribed", "more cells"),
        ("c" * 5000 + "@example.com,active", "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_it_reports_a_bad_row_by_line_and_keeps_the_rest(row, cause):
    reading = read(f'email,status\n\n{A},active\n{row}\n"{B}",active\n')
    assert list(states(reading)) == [A, B]
    ((line, problem),) = reading.bad_rows
    assert line == 4
    assert cause in problem


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("Stage", ["lapsed", "cancelled"]),
        ("Notes", ["met in May", "unsubscribed"]),
        ("Newsletter", ["yes", "no"]),
        ("Stage", ["lapsed"]),
        ("Wants updates", ["Yes", "No"]),
        ("Mailable", ["FALSE"]),
        ("Gets email", ["1", "0"]),
        ("Subscription", ["Subscribed", "Never subscribed"]),
        ("type", ["regular"] * 30 + ["churned"]),
        ("Zustand", ["Aktiv", "Abgemeldet"]),
        ("deleted_at", ["", *(f"2026-03-{day}" for day in range(10, 30))]),
        ("left_at", ["NULL", "5 Jan 2026"]),
        ("state", ["active", "spam"]),
    ],
)
def test_a_column_that_could_be_a_status_is_asked_about(column, values):
    rows = "".join(f"\n{n}{A},Leeds,{value}" for n, value in enumerate(values))
    [doubt] = read(f"email,city,{column}{rows}").doubts
    assert repr(column) in doubt


def test_columns_that_cannot_be_a_status_are_not_asked_about():
    rows = "".join(f"\n{n}{A},Wu {n},{n + 1}.3.2025,,{'VIP' * (n % 2)}" for n in range(12))
    assert read(f"email,Kunde,Seit,Leer,Tags{rows}").doubts == []
    mailchimp = "Email Address,First Name,MEMBER_RATING,OPTIN_TIME,OPTIN_IP,CONFIRM_TIME,CC,LEID"
    assert read(f"{mailchimp}\n{A},,2,,,2025-01-05,us,1\n{B},Bo,4,2025-01-05,::1,,,2").doubts == []


def test_it_does_not_guess_between_two_addresses_in_a_row():
    reading = read(f"Ana,{A},boss@example.com\nBo,{B}\nnonsense")
    assert list(states(reading)) == [B]
    assert [line for line, _ in reading.bad_rows] == [1, 3]


def test_an_address_in_a_title_is_not_subscribed():
    reading = read(f"Exported by ops@example.com\nemail\n{A}")
    assert list(states(reading)) == [A]
    assert [line for line, _ in reading.bad_rows] == [1]


@pytest.mark.parametrize("cells", [("yes", "no"), ("no", "yes")])
def test_a_pause_in_either_of_two_rows_holds(cells):
    reading = read("email,paused\n" + "".join(f"{A},{cell}\n" for cell in cells))
    assert [person.paused for person in reading.people.values()] == [True]


def test_international_addresses_work():
    reading = read("用户@例子.公司\nzoë@xn--bcher-kva.example\nzoe\u0308@bücher.example")
    assert list(states(reading)) == ["用户@例子.公司", "zoë@bücher.example"]
    assert reading.repeats == 1


def test_languages_are_read_by_tag_or_name():
    given_ = ["zh-CN", "简体中文", "English", "", "fr"]
    reading = read("email,Language\n" + "\n".join(f"{n}{A},{x}" for n, x in enumerate(given_)))
    assert [person.language for person in reading.people.values()] == ["zh", "zh", "en", None, None]
    assert "not written in 'fr'" in "".join(reading.notes)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(encoding):
    content = f"邮箱,状态\n{A},退订".encode(encoding)
    with pytest.raises(UsageError, match="--encoding"):
        read(content)
    assert states(read(content, encoding=encoding)) == {A: "unsubscribed"}


def test_a_file_that_cannot_be_used_says_why():
    with pytest.raises(UsageError, match="No such file"):
        read_list(Path("missing.csv"), ONE)
    with pytest.raises(UsageError, match="'klingon' is unknown"):
        read(A, encoding="klingon")
    with pytest.raises(UsageError, match="--briefing"):
        read(A, settings=TWO)
    with Path("huge.csv").open("wb") as file:
        file.truncate(LARGEST + 1)
    with pytest.raises(UsageError, match="over 100 MB"):
        read_list(Path("huge.csv"), ONE)


@given(st.text('a@.,;\t"<>\n\r (email)status退订'))
def test_any_text_gives_people_or_bad_rows(text):
    reading = read(f"{text}\n")
    assert all("@" in person.email for person in reading.people.values())
    assert all(line >= 1 and problem for line, problem in reading.bad_rows)


PEOPLE = st.builds(
    Subscriber,
    email=st.text("=+-'|#!{a用", min_size=1, max_size=6).map("{}@example.com".format),
    briefing=st.sampled_from(["ai", "chips"]),
    language=st.sampled_from([None, "en", "zh"]),
    state=st.sampled_from(["pending", "active", "unsubscribed", "bounced"]),
    paused=st.booleans(),
)


@given(st.lists(PEOPLE, unique_by=lambda person: person[:2]))
def test_an_export_runs_no_formula_and_reads_back_as_it_was(people):
    write_csv(people, file := io.StringIO())
    cells = [cell for row in csv.reader(file.getvalue().splitlines()) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert list(read(file.getvalue(), settings=TWO).people.values()) == people
