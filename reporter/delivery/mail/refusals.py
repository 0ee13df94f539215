"""What a mail server's refusal means. When in doubt, the subscriber is kept and the mail owed."""

import re
from typing import Literal

from reporter.delivery.transport import Attempt, Result

Stage = Literal["greeting", "login", "MAIL", "RCPT", "DATA"]

_STATUS = re.compile(r"(?<![\d.])[245]\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
_ADDRESS = re.compile(r"\S*@\S*")
# Each provider words its own quota differently, and several report it as permanent.
_OUR_QUOTA = re.compile(
    r"submissionquota|frequency limited|rp:(qrc|drc|trc)|mi:(stc|spb)"
    r"|(daily|hourly|sending|relay) [\w ]{0,30}(quota|(?<!rate )limit)"
)
_TOO_FAST = re.compile(r"throttl|rate.?limit|sending rate|too many (messages|connections)|mi:sfq")
_TOO_MANY_REQUESTS = "too many requests"  # Resend says so with a permanent code.
_BAD_GREETING = re.compile(r"helo command rejected|(invalid|bad) (helo|ehlo)")
_NO_PASSWORDS = re.compile(r"basic auth|smtpclientauthentication")  # Microsoft 365.
_ABOUT_US = re.compile(r"sender|relay|authenticat|spam|block|blacklist|policy|denied|reputation")
_NO_MAILBOX = re.compile(
    r"no such (user|mailbox|recipient|address)|(user|recipient|mailbox) (unknown|not found)"
    r"|unknown (user|recipient|mailbox)|(user|mailbox|account) (does ?n[o']t|not) exist"
)
_MAILBOX_FULL = re.compile(r"mailbox (is )?full|over ?quota")

# Enhanced status codes (RFC 3463), without their class.
_GONE = {"1.1", "1.2", "1.3", "1.6", "1.10"}
_MAILBOX_SHUT = {"2.1", "2.2"}
_NOT_INTERNATIONAL = {"6.7", "6.9"}
_QUOTAS = {"4.5", "7.232", "7.233"}
_BAD_SENDER = {"1.7", "1.8"}

_LOGIN_ADVICE = (
    "Check smtp.username, and smtp.password or smtp.oauth. Gmail needs an app password, "
    "QQ and 163 an authorization code, and Microsoft 365 OAuth."
)
OAUTH_ADVICE = (
    "This server takes no password: set smtp.oauth instead. With Microsoft 365, "
    "an administrator must also allow Authenticated SMTP for the mailbox."
)
_GREETING_ADVICE = "Set smtp.helo to a full host name that the server accepts."


def judge(stage: Stage, code: int, text: str) -> Attempt:
    text = "".join(filter(str.isprintable, " ".join(text[:300].split())))
    found = _STATUS.search(text)
    # An address such as spam@example.com says nothing of why it was refused.
    status, words = found[1] if found else "", _ADDRESS.sub("", text.lower())
    reason = f"The mail server answered {stage} with: {code} {text}"
    if code >= 500 and (status == "7.139" or _NO_PASSWORDS.search(words)):
        return Attempt(Result.BLOCKED, f"{reason}\n{OAUTH_ADVICE}")
    # Postfix keeps its objection to the greeting until it has heard a recipient.
    if code >= 500 and _BAD_GREETING.search(words):
        return Attempt(Result.BLOCKED, f"{reason}\n{_GREETING_ADVICE}")
    result = _result(stage, code, status, words)
    if result is Result.BLOCKED and (stage == "login" or code in (530, 535)):
        reason += f"\n{_LOGIN_ADVICE}"
    return Attempt(result, reason)


def _result(stage: Stage, code: int, status: str, words: str) -> Result:
    their_mailbox = stage == "RCPT" and status in _MAILBOX_SHUT
    if _OUR_QUOTA.search(words) and not their_mailbox:
        return Result.BLOCKED
    if _TOO_MANY_REQUESTS in words:
        return Result.BROKEN
    for_a_message = stage in ("RCPT", "DATA")
    if code < 500:
        busy = code == 421 or not for_a_message or _TOO_FAST.search(words)
        return Result.BROKEN if busy else Result.DEFERRED
    if not for_a_message or code in (530, 535) or status in _QUOTAS | _BAD_SENDER:
        return Result.BLOCKED
    return _about_recipient(status, words) if stage == "RCPT" else Result.REFUSED


def _about_recipient(status: str, words: str) -> Result:
    # Postfix reports an unknown sender only once it has heard the recipient.
    if "sender" in words:
        return Result.REFUSED
    vague = status in ("", "0.0", "1.0", "5.0") and not _ABOUT_US.search(words)
    if status in _GONE or (vague and _NO_MAILBOX.search(words)):
        return Result.NO_MAILBOX
    if status in _MAILBOX_SHUT | _NOT_INTERNATIONAL or (vague and _MAILBOX_FULL.search(words)):
        return Result.UNDELIVERABLE
    return Result.REFUSED
