"""Each service's way to write bold text and links, and to keep other people's text plain."""

import html
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    url: str | None = None
    bold: bool = False


class Markup(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    link: str
    escape_url: Callable[[str], str] = str
    line_break: str = "\n"
    escape_label: Callable[[str], str] | None = None
    """For a link's text, where that differs."""

    def write(self, span: Span) -> str:
        escape = (span.url and self.escape_label) or self.escape
        # The space has no width, and makes @everyone, @all and @name mention nobody.
        text = escape(span.text).replace("@", "@\u200b")
        if span.url:
            return self.link.format(text=text, url=self.escape_url(span.url))
        return self.bold.format(text=text) if span.bold else text


_entities = partial(html.escape, quote=False)
_SLACK_LOOKALIKES = str.maketrans("*`", "∗ˋ")
_LOOKALIKES = str.maketrans("*`<>[]", "∗ˋ＜＞［］")


def _slack(text: str) -> str:
    return _entities(text).translate(_SLACK_LOOKALIKES)


def _backslashes(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]]|^[#-]", r"\\\g<0>", text)


def _lookalikes(text: str) -> str:
    """For the services whose Markdown has no escape that all their clients honour."""
    return re.sub("^#", "＃", text.translate(_LOOKALIKES))


def _discord_label(text: str) -> str:
    """Discord shows a backslash inside a link. An underscore within a word is no markup."""
    text = text.translate(_LOOKALIKES).translate(str.maketrans("\\|~", "＼｜～"))
    return text.replace("_", "＿") if re.search(r"\b_.*_\b|__.*__", text) else text


SLACK = Markup(_slack, "*{text}*", "<{url}|{text}>", _entities)
DISCORD = Markup(_backslashes, "**{text}**", "[{text}](<{url}>)", escape_label=_discord_label)
TELEGRAM = Markup(_entities, "<b>{text}</b>", '<a href="{url}">{text}</a>', html.escape)
MARKDOWN = Markup(_lookalikes, "**{text}**", "[{text}]({url})")
DINGTALK = MARKDOWN._replace(line_break="  \n")
