"""Anything in a sentence that a mail or chat client would turn into a link."""

import re
import unicodedata
from collections.abc import Iterator

from reporter.language.names import Glossary
from reporter.records import Finding, veto

_REST = r"[!#-&(-;=?-Z_a-z~]"
_COMMON_ENDINGS = "(?i:com|net|org|io|ai|co|cn|dev|app|info|xyz|gov|edu|ru|uk|top)"
_FILE_ENDINGS = "(?:js|ts|py|rs|md|sh|cpp|txt|json|ya?ml|toml|exe|dll|pdf|html|php|env|cc|so)"
_LINK = re.compile(
    rf"(?<![\w+.@-])(?:[A-Za-z][A-Za-z+]{{1,15}}://{_REST}*"
    rf"|(?i:mailto|javascript|tel):{_REST}+"
    rf"|[\w.+-]{{1,64}}@[\w-]{{1,63}}\.{_REST}+|(?:[A-Za-z0-9-]{{1,63}}\.){{1,8}}"
    # Short words with dots are abbreviations, as the Polish "m.in." is.
    rf"(?:{_COMMON_ENDINGS}|(?<=[\w-]{{3}}\.)(?!{_FILE_ENDINGS}\b(?!/))[a-z]{{2,24}})(?![\w-])(?:[/?#]{_REST}*)?"
    rf"|\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?:/|:\d){_REST}*)"
    rf"|(?i:https?://|www\.){_REST}+|(?<=\]\(){_REST}+",
    re.ASCII,
)
_NAME = re.compile(r"(?!www\.)[\w-]+(?:\.[\w-]+)+", re.ASCII)


def split_links(text: str, glossary: Glossary, source: str = "") -> tuple[list[str], str]:
    """The URLs, bare domains and mail addresses, and the text without them.

    A bare domain is a name if the glossary lists it, or if it has a capital and is in `source`.
    """
    found = []

    def take(match: re.Match[str]) -> str:
        link = match[0].rstrip(".,;:!?)")
        bare = rf"(?i)(?<![\w/@.-]){re.escape(link)}(?![\w/-]|\.\w)"
        in_source = (
            _NAME.fullmatch(link) and not link.islower() and re.search(bare, source, re.ASCII)
        )
        if in_source or not glossary.without_known(link).strip("_"):
            return match[0]
        found.append(link)
        return "_" + match[0][len(link) :]

    return found, _LINK.sub(take, visible(text))


def wrong_links(links: list[str], source: str, glossary: Glossary) -> Iterator[Finding]:
    given = {_address(link) for link in split_links(source, glossary)[0]}
    given |= {address.partition("/")[0] for address in given}
    for link in links:
        if _address(link) not in given:
            yield veto("link", f"The link {link} is not in the source.")


def visible(text: str) -> str:
    """Without invisible characters, and with full-width letters and digits as ASCII."""
    text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    return re.sub(
        "[０-９Ａ-Ｚａ-ｚ．／＠％＄￥\u00a0]+",
        lambda run: unicodedata.normalize("NFKC", run[0]),
        text,
    )


def _address(link: str) -> str:
    host, slash, path = re.sub("(?i)^(?:https?://)?(?:www\\.)?", "", link).partition("/")
    return (host.lower() + slash + path).rstrip("/")
