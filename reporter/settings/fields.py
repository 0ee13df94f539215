"""Kinds of value that several sections share, taken as people type them."""

import re
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from email_validator import validate_email
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    SecretStr,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from reporter.errors import UsageError

T = TypeVar("T")


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, given: Any) -> Any:
        return without_blanks(given)


def without_blanks(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    # YAML reads {trending:true} as one key with no value. That is kept, to be refused.
    return {str(k).strip(): v for k, v in given.items() if v is not None or ":" in str(k)}


def checked(kind: Any, value: str, name: str) -> str:
    """A value from the command line, read as the settings would read it."""
    try:
        return str(TypeAdapter(kind).validate_python(value))
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise UsageError(f"{name} {value}: {problem}") from None


def normalised(address: str) -> str:
    """Raises ValueError with the cause. Looks nothing up in DNS."""
    return validate_email(address, check_deliverability=False, test_environment=True).normalized


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_words(value: Any) -> list[Any]:
    """An entry of a list may hold a comma. YAML does not part entries at the Chinese ones."""
    marks = "[,;，；、\n]" if isinstance(value, str) else "[，；、\n]"
    words: list[Any] = []
    for entry in as_list(value):
        words += map(str.strip, re.split(marks, entry)) if isinstance(entry, str) else [entry]
    return [word for word in words if word not in ("", None)]


def _token(secret: SecretStr) -> SecretStr:
    """`docker run --env-file` and Windows' `set` keep the quotes around a value."""
    text = secret.get_secret_value().strip().strip("\"'“”‘’").strip().removeprefix("Bearer ")
    if not (text.isascii() and text.isprintable()):
        raise ValueError("this has a character that no key has; copy it again")
    return SecretStr(text)


def web_address(url: str) -> str:
    with suppress(ValueError):  # Its text would quote a password.
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    raise ValueError("write a full address that starts with https:// or http://")


def _mail_address(text: str) -> str:
    if text.count("@") > 1 and not re.fullmatch(r'"[^"]*" *<[^<]*>', text):
        raise ValueError("this is more than one address; put commas between them, or one a line")
    return normalised(parseaddr(text)[1] or text)


def language_code(written: str) -> str:
    """Of a tag such as `zh-CN`, or of a name for English or Chinese."""
    name = "".join(re.split(r"[-_(（]", written[:40].lower())[0].split())
    if re.fullmatch("cn|mandarin|汉语|简体|.*中文|.*chinese.*", name):
        return "zh"
    return "en" if re.fullmatch("english|英[文语語]", name) else name


def _language(tag: str) -> str:
    code = language_code(tag)
    if not re.fullmatch(r"[a-z]{2,3}", code):
        raise ValueError("write a language code, such as en or zh")
    return code


Many = Annotated[tuple[T, ...], BeforeValidator(as_list)]
"""A list, or one value."""
Words = Annotated[tuple[T, ...], BeforeValidator(_as_words)]
"""A list, or values between commas."""
FullPath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Token = Annotated[SecretStr, AfterValidator(_token)]
Url = Annotated[str, AfterValidator(web_address)]
BaseUrl = Annotated[Url, AfterValidator(lambda url: url.rstrip("/"))]
Address = Annotated[str, AfterValidator(_mail_address)]
Language = Annotated[str, AfterValidator(_language)]
