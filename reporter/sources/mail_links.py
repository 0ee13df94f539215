"""The public pages behind a mail's links, with nothing in them that names its reader."""

import base64
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from hashlib import md5, sha256
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from reporter.resources import CONFIG, overlaid
from reporter.sources.urls import tidy

URL = re.compile(r"""https?://[^\s<>"'\]\[\\\x00-\x1f，。；）]+""", re.I)
_WRAPPINGS = 4
_REDIRECTING = re.compile(
    r"""(?:e?(?:links?|clicks?|mail|track(?:ing|er)?)|ablink|trk|clk|url|redirect|go|em|[celrt])
    \d*\.[^/]*\.
    | (?:bit\.ly|t\.co|t\.cn|ow\.ly|lnkd\.in|tinyurl\.com|buff\.ly)/
    | [^/]*/(?:[clreu]|go|ref|link)/
    | .*/(?:clicks?|track(?:ing)?|redirect|app-link|gift|ss/c|e3t|CL0|L0)(?:[/.]|$)""",
    re.X | re.I,
)
_PERSONAL_PATH = re.compile(
    r"""/(?:(?:un|re)?sub(?:scribe\w*|scriptions?)?|opt[-_]?out|(?:e-?mail[-_])?(?:pref\w+|settings)
    |(?:manage|update)[-_](?:sub\w+|pref\w+|profile)|manage|profile|account|log[-_]?in|sign[-_]?(?:in|up)
    |confirm|verify|auth|magic(?:-link)?|refer(?:rals?)?|invite|forward(?:-to-friend)?|share|sharer
    |intent|action|vote|polls?|feedback|advertise|privacy(?:-policy)?|terms|web-?view)(?:[/.]|$)""",
    re.I | re.X,
)
# The parameters that choose a page. All others go, since any of them may name the reader.
_CHOOSING = re.compile(
    r"(?:id|p|aid|tid|(?:article|story|news|page|item|abstract)_?id|mid|idx)=\d{1,12}"
    r"|v=[\w-]{11}|__biz=[\w=%]{1,30}|sn=[a-f\d]{32}",
    re.I,
)
# Without its query, such a path is no longer the page that was meant.
_NEEDS_QUERY = re.compile(
    r"\.(?:php|aspx?|jsp|do)$|^/?\w{0,2}$|/(?:view|show|read|message|mirror)/?$"
)
_CREDIT = re.compile(r"(?:^|&)(?:ref|source|via)=[^&]*")
_CODE = re.compile(r"(?=.*\d)(?=.*[a-zA-Z]).{6,}|\d{9,}|.*(?:[a-z][A-Z].*){3}")
# A word, with a short number at one end at most: 36kr, TopStories, gpt5, CNN, 20260310.
_WORD = re.compile(
    r"(?:[A-Z]?[a-z]+|[A-Z]{1,5}|(?:[A-Z][a-z]{2,}){2,})?\d{0,4}|\d{1,4}[a-z]{1,2}|20\d{6}|v\d+"
)
_UNSPEAKABLE = re.compile(r"[^aeiouy\d]{5}|[a-z]\d|\d[a-z]", re.I)
_SECTIONS = {"www", "p", "post", "posts", "blog", "news", "article", "issue", "issues", "archive"}
_HEADLINE_AND_ID = re.compile(r"([a-z]-[a-z][^/]*-)(?:[a-f\d]{8,32}|id[A-Z\d]+)(?=/?$|\.html$)")


class MailLinks:
    """The public pages behind one message's links, worked out without following any.

    Following one would count as the subscriber's click, and might confirm or end a subscription.
    A link that cannot be shown to be the same for every reader is given up.
    """

    def __init__(
        self,
        links: Iterable[str],
        leaving: Iterable[str],
        readers: Collection[str],
        sender: str = "",
        text: str = "",
    ) -> None:
        """`leaving` are the links that end the subscription; `readers` the addresses it came to."""
        self._words = _SECTIONS.union(_pieces(text.lower()))
        self.sender = re.sub(r"^(?:e?mail|e|em|mg|news\w*)\d*\.(?=.*\.)", "", sender.lower())
        public = overlaid(CONFIG / "newsletters.yaml")["public_links"]
        self._known = [re.compile(rf"https?://(?:www\.)?(?:{one})") for one in public]
        leaving = {link for link in map(tidy, leaving) if link}
        self._leaving = {link for each in leaving for link in _unwrapped(each)}
        self._marks = {mark for reader in readers for mark in _marks(reader.lower())}
        # What names the reader in one link does so in any other.
        self._marks |= {
            code.lower()
            for link in self._leaving
            for code in _codes("?".join(urlsplit(link)[2:4]))
            if len(code) >= 8
        }
        ends = (re.split("[/=]", link.rstrip("/"))[-1] for link in self._leaving)
        own = {end for end in ends if end.isalnum() and end.lower() not in self._words}
        own |= {piece for reader in readers for piece in _pieces(reader.partition("@")[0])}
        self._own = {piece.lower() for piece in own if piece[2:]} - _SECTIONS
        # A redirector on the sender's own domain shows by carrying the way out, or most links.
        hosts = Counter(urlsplit(link).netloc for link in set(map(tidy, links)) if link)
        self._mailers = {urlsplit(link).netloc for link in self._leaving}
        self._mailers |= {host for host, n in hosts.items() if n > max(2, hosts.total() / 2)}

    def public(self, link: str) -> str:
        """Empty if there is none to be had."""
        layers = list(_unwrapped(tidy(link) or link))
        if not layers or layers[-1] in self._leaving:
            return ""
        scheme, host, path, query, _ = urlsplit(layers[-1])
        path = path.partition(";")[0]
        if host == "open.substack.com" and (post := re.match(r"/pub/([\w-]+)(/p/.+)", path)):
            host, path = f"{post[1]}.substack.com", post[2]
        kept = "&".join(filter(_CHOOSING.fullmatch, query.split("&")))
        url = tidy(f"{scheme}://{host}{path}?{kept}")
        # Others' numbers name their pages, but the sender's may name the reader.
        is_senders = host in self._mailers or f".{host}".endswith(f".{self.sender}")
        steps = unquote(path if is_senders else _HEADLINE_AND_ID.sub(r"\1", path)).split("/")
        # Between a directory of one letter and the page is where mailers put the reader.
        slots = {b for a, b in pairwise(path.strip("/").split("/")[:-1]) if len(a) == 1}
        labels = host.split(".")[:-2]
        is_plain = all(self._is_plain(one, is_senders or one in slots) for one in steps) and all(
            one in self._words or (not is_senders and all(map(_WORD.fullmatch, _pieces(one))))
            for one in labels
        )
        if any(self._own.issuperset(_pieces(one.lower()) or [""]) for one in steps + labels):
            return ""
        is_emptied = not kept and _NEEDS_QUERY.search(path) and _CREDIT.sub("", query)
        refused = (
            _REDIRECTING.match(host + path) or _PERSONAL_PATH.search(path) or (is_senders and kept)
        )
        is_public = any(known.match(url) for known in self._known) or (is_plain and not refused)
        return url if is_public and not (is_emptied or self.names_reader(url)) else ""

    def _is_plain(self, step: str, is_senders: bool) -> bool:
        """A lone word may be a code. In the sender's own link, it must be a word of the mail."""
        pieces = _pieces(step)
        if not all(_WORD.fullmatch(one) or (one.isdigit() and not is_senders) for one in pieces):
            return False
        if len(pieces) != 1 or pieces[0].isdigit() or pieces[0].lower() in self._words:
            return True
        return not (is_senders or _UNSPEAKABLE.search(step))

    def names_reader(self, text: str) -> bool:
        text = unquote(unquote(text)).lower()
        return any(mark in text for mark in self._marks)


def _unwrapped(link: str) -> Iterator[str]:
    """The link, and then each that it carries within itself."""
    for _ in range(_WRAPPINGS):
        if not (link := tidy(link)):
            return
        yield link
        link = next(_carried(link), "")


def _carried(link: str) -> Iterator[str]:
    parts = urlsplit(link)
    if _PERSONAL_PATH.search(parts.path):
        return  # It names the page to share, or to return to.
    if guarded := re.match(r"/v3/__(.+?)__;", f"{parts.path}?{parts.query}"):  # Proofpoint
        yield guarded[1]
    values = [pair.partition("=")[2] for pair in parts.query.split("&")]
    for piece in map(unquote, [*parts.path.split("/"), *values]):
        if URL.match(piece):
            yield piece
        elif parts.netloc.endswith(".pstmrk.it") and "." in piece:
            yield f"https://{piece}"
        for packed in re.findall(r"[\w+/-]{24,}", piece, re.A):
            if len(packed) % 4 != 1:
                text = base64.urlsafe_b64decode(packed + "==").decode("latin-1")
                yield from URL.findall(re.sub(r"\\+/", "/", text))


def _pieces(text: str) -> list[str]:
    return re.findall(r"[A-Za-z\d]+", text)


def _codes(text: str) -> list[str]:
    return [piece for piece in _pieces(text) if _CODE.fullmatch(piece)]


def _marks(address: str) -> list[str]:
    """The forms in which mailers write an address into a link."""
    raw = address.encode()
    packed = base64.urlsafe_b64encode(raw[: len(raw) // 3 * 3]).decode().lower()
    return [address, packed, md5(raw, usedforsecurity=False).hexdigest(), sha256(raw).hexdigest()]
