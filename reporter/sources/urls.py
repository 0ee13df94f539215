"""Links as readers should get them."""

import re
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

_LONGEST = 2000
_UNSAFE = re.compile(r'[\s\x00-\x1f\x7f-\x9f<>"\\\ud800-\udfff]')
_HOST = re.compile(r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")
_USUAL_PORT = {"http": ":80", "https": ":443"}

# The parts of a link that say only how a reader came to it.
_FRAGMENTS = re.compile(r"(?:utm_\w+|xtor|ftag|ref|tk)=|atom-(?:everything|entries|tag)$|:~:")

_NAMES = re.compile(
    r"""(?:utm|at|mtm|pk|ns|hsa)_\w+ | wt[._]\w+ | guce_\w+ | mc_[ce]id | _hs(?:enc|mi)
    | (?:fb|g|d|ms|y|tw|tt)clid | [gw]braid | igshid | mkt_tok | _ga | _gl | guccounter
    | (?:cmp|n|o|i|sm|mb|ta)id | ftag | xtor | ref_src | ref_url | spm | smtyp | sr_share""",
    re.I | re.X,
)
# These names often select content, so they go only with a value that names a channel.
_CHANNELS = re.compile(
    r"(?:ref|src|source|from|f|via|partner|emc|mod)=(?:rss|feed$|atom$|newsletter$|twitter$)", re.I
)


def tidy(url: str) -> str:
    """The same page without tracking or a login; empty unless it is an http(s) address."""
    if len(url) > _LONGEST:
        return ""
    try:
        scheme, authority, path, query, fragment = urlsplit(url.strip())
    except ValueError:
        return ""
    host = authority.rpartition("@")[2].lower()
    if not is_web(scheme, host):
        return ""
    # Not decoded and encoded again, since some sites are particular about the spelling.
    query = "&".join(pair for pair in query.split("&") if pair and not _is_tracker(pair))
    fragment = "" if _FRAGMENTS.match(fragment) else fragment
    link = urlunsplit((scheme, host.removesuffix(_USUAL_PORT[scheme]), path, query, fragment))
    link = _UNSAFE.sub(lambda found: quote(found[0], errors="replace"), link)
    return link if len(link) <= _LONGEST else ""


def absolute(link: str, base: str) -> str:
    """A link found in the document at `base`, tidied."""
    try:
        return tidy(urljoin(base, link.strip())) if link.strip() else ""
    except ValueError:
        return ""


def site(url: str) -> str:
    return (urlsplit(tidy(url)).hostname or "").removeprefix("www.")


def as_typed(address: str) -> str:
    """A feed's address from a person or a reader, whole; empty unless it leads to http(s)."""
    address = re.sub(r"^feed:(//)?", "", address.strip(), flags=re.I)
    if not re.match(r"[a-z][a-z\d+-]*:(?!\d)", address, re.I):
        address = f"https://{address.removeprefix('//')}"
    return address if tidy(address) and address.isprintable() else ""


def is_web(scheme: str, host_and_port: str) -> bool:
    found = _HOST.fullmatch(host_and_port)
    return bool(scheme in _USUAL_PORT and found and 0 < int(found[1] or 80) < 2**16)


def _is_tracker(parameter: str) -> bool:
    """Takes `name=value`."""
    return bool(_NAMES.fullmatch(parameter.partition("=")[0]) or _CHANNELS.match(parameter))
