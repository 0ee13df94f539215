"""What a project says of itself, without the decoration."""

import re

from reporter.language.cleaning import before_orders, tidied
from reporter.language.detection import HAN
from reporter.language.sentences import sentences
from reporter.records import Project, Release

_MOST_CHARACTERS = 2000

_SHORTCODE = re.compile(r"(?<!\w):[a-z_+-]{2,30}:")
_ADDRESS = re.compile(r"\(?https?://\S{1,500}")
# A slogan, or the same words in the other language, stands beside the description.
_DIVIDER = re.compile(f" [-–—|｜] |(?<=[a-z]) / (?=[{HAN}])|(?<=[{HAN}]) / (?=[A-Za-z]+ [a-z])")
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_MARKUP = re.compile(
    r"<!--[\s\S]{0,1000}?-->|```[\s\S]{0,1000}?```|</?\w[^<>]{0,300}>|!\[[^\]]{0,200}\]\S{0,500}"
    r"|^ {0,3}#.*|^.{0,4}Full Changelog.*|^[ \t]{0,8}(?:[-*+>]|\d{1,2}\.) |\*\*|`"
    r"| by @\S{1,50} in \S{1,200}| \(#\d{1,7}\)",
    re.MULTILINE,
)


def description_sentences(project: Project) -> list[str]:
    text = _DIVIDER.sub("\n\n", project.description[:_MOST_CHARACTERS])
    return before_orders(_plain_sentences(text))


def release_sentences(release: Release) -> list[str]:
    """The notes' sentences and list items, without Markdown, headings and credits."""
    text = _LINK.sub(r"\1", _MARKUP.sub("", release.notes[:_MOST_CHARACTERS]))
    return before_orders([one for line in text.splitlines() for one in _plain_sentences(line)])


def _plain_sentences(text: str) -> list[str]:
    found = sentences(tidied(_ADDRESS.sub("", _SHORTCODE.sub("", text))))
    return [sentence for sentence in found if any(map(str.isalpha, sentence))]
