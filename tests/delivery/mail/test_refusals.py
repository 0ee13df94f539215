import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.delivery.smtp import judge
from reporter.delivery.transport import Fate

CASES = """
NO_MAILBOX    RCPT  550 5.1.1 <spam@example.com>: Recipient address rejected: User unknown
NO_MAILBOX    RCPT  556 5.1.10 Domain takes no mail
NO_MAILBOX    RCPT  550 <sender@example.com> Mailbox not found
NO_MAILBOX    RCPT  550 No such user at 10.5.7.1
UNDELIVERABLE RCPT  552 5.2.2 Mailbox full
UNDELIVERABLE RCPT  552 5.2.2 This user is over their daily storage quota
UNDELIVERABLE RCPT  553 5.6.7 ASCII only
REFUSED       RCPT  550 Requested action not taken: mailbox unavailable
REFUSED       RCPT  550 5.1.0 <daily@example.com>: Sender address rejected: User unknown
REFUSED       RCPT  554 5.7.1 Relay access denied
REFUSED       RCPT  550 5.7.1 Unknown user, or blocked
REFUSED       DATA  550 5.1.1 No such user
REFUSED       DATA  554 5.2.2 Mailbox full
REFUSED       DATA  554 DT:SPM
DEFERRED      RCPT  450 4.1.1 User unknown
DEFERRED      RCPT  452 4.2.2 Over quota
BROKEN        RCPT  421 4.3.2 Closing
BROKEN        DATA  454 Throttling failure: Maximum sending rate exceeded
BROKEN        RCPT  451 4.7.0 Sending rate limit exceeded
BROKEN        DATA  550 Too many requests. You can only make 2 requests per second.
BLOCKED       DATA  550 You have reached your daily email sending quota.
BLOCKED       RCPT  504 5.5.2 <3f2a9c>: Helo command rejected: need fully-qualified hostname
BROKEN        login 454 4.7.0 Try later
BLOCKED       DATA  454 Throttling failure: Daily message quota exceeded
BLOCKED       RCPT  550 5.4.5 Limit reached
BLOCKED       DATA  554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException
BLOCKED       RCPT  550 5.7.233 Tenant limit
BLOCKED       DATA  550 Sender frequency limited
BLOCKED       RCPT  550 RP:QRC
BLOCKED       RCPT  553 5.1.8 Bad domain
BLOCKED       RCPT  530 5.7.0 Authentication required
BLOCKED       MAIL  550 5.1.1 No such user
BLOCKED       login 535 5.7.8 Wrong
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_reply_is_read_for_what_it_means(case):
    result, stage, code, text = case.split(maxsplit=3)
    assert judge(stage, int(code), text).result is Fate[result]


@pytest.mark.parametrize(
    ("code", "text"),
    [(535, "5.7.139 Authentication unsuccessful"), (550, "5.7.30 Basic authentication is off")],
)
def test_microsoft_365_without_passwords_is_told_to_use_oauth(code, text):
    attempt = judge("login", code, text)
    assert attempt.result is Fate.BLOCKED
    assert "smtp.oauth" in attempt.reason and "Gmail" not in attempt.reason


@given(st.sampled_from(["greeting", "MAIL", "RCPT", "DATA"]), st.integers(-1, 599), st.text())
def test_only_a_permanent_answer_to_the_recipient_can_retire_them(stage, code, text):
    attempt = judge(stage, code, f"5.1.1 No such user {text}")
    assert attempt.result is not Fate.NO_MAILBOX or (stage == "RCPT" and code >= 500)
    assert attempt.reason.partition("\nCheck")[0].isprintable()
