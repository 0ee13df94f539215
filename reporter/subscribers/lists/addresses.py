"""An address, from the ways in which people type and paste one."""

import re

from email_validator import EmailNotValidError, validate_email

from reporter.errors import UsageError

_LONGEST = 1000
# What a Chinese keyboard types for ASCII, and the invisible marks that copying picks up.
_AS_MEANT = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | {ord("。"): ord("."), ord("、"): ord(",")}
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
)
_NAMED = re.compile(r"[^<>]*<([^<>]*)>[^<>@]*")
_COMMENT = re.compile(r"\([^()@]*\)$")


def as_meant(text: str) -> str:
    return text if text.isascii() else text.translate(_AS_MEANT)


def address_in(text: str) -> str:
    """Takes `Name <address>` and `mailto:` too. Looks nothing up in DNS."""
    if len(text) > _LONGEST:
        raise UsageError(f"{text[:40]!r}... is too long for an address.")
    bare = as_meant(text).strip()
    bare = named[1] if (named := _NAMED.fullmatch(bare)) else _COMMENT.sub("", bare)
    bare = bare.strip().rstrip(",;.'\"”’").lstrip('"“‘')
    # A spreadsheet, like our export, marks a cell as text with one leading apostrophe.
    bare = re.sub(r"(?i)^(mailto:|')", "", bare)
    try:
        return validate_email(bare, check_deliverability=False, test_environment=True).normalized
    except EmailNotValidError as error:
        raise UsageError(f"{text.strip()!r} is not an address. {error}") from None
