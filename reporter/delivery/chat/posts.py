"""An edition as the posts that one service will take."""

import json
from collections.abc import Iterable, Iterator

from reporter.delivery.chat.layout import Block, Line, blocks
from reporter.delivery.chat.markup import Markup, Span
from reporter.delivery.chat.services import SERVICES
from reporter.records import Edition
from reporter.render.addresses import Addresses
from reporter.render.plain import clipped
from reporter.render.report import how_to_approve
from reporter.render.templates import Templates
from reporter.render.view import view
from reporter.settings import Chat

_MOST_LINKS = 3
_BETWEEN_BLOCKS = "\n\n"


def posts(
    edition: Edition, chat: Chat, templates: Templates, address: Addresses | None = None
) -> list[str]:
    """Each opens with the title, which can serve as the keyword that some robots demand."""
    language = chat.language if chat.language in edition.pages else next(iter(edition.pages))
    service = SERVICES[chat.service]
    page = view(edition, language, templates, most_links=_MOST_LINKS, address=address)
    title = f"{clipped(page.title, 80)} · {clipped(page.dateline[0], 60)}"
    heading = service.markup.write(Span(title, bold=True))
    room = service.limit - _size(f"{heading} (999/999){_BETWEEN_BLOCKS}")
    content = blocks(page, lambda key, **values: templates.say(language, f"report.{key}", **values))
    parts = split(content, service.markup, room)
    counts = [f" ({n}/{len(parts)})" if parts[1:] else "" for n in range(1, len(parts) + 1)]
    return [heading + n + _BETWEEN_BLOCKS + part for n, part in zip(counts, parts, strict=True)]


def invitation(
    edition: Edition, language: str, chat: Chat, templates: Templates, url: str | None
) -> str:
    """Tells the editors' room that an edition waits, and where."""
    page, markup = view(edition, language, templates), SERVICES[chat.service].markup
    spans = [
        Span(f"{clipped(page.title, 80)} · {clipped(page.dateline[0], 60)}", bold=True),
        Span(templates.say(language, "mail.preview_subject", subject=page.subject)),
        Span(templates.say(language, "mail.preview_open"), url)
        if url
        else Span(how_to_approve(edition, language, templates)),
    ]
    return _BETWEEN_BLOCKS.join(map(markup.write, spans))


def split(content: Iterable[Block], markup: Markup, room: int) -> list[str]:
    """A block is broken only if it alone is too long: between lines, spans, then letters."""

    def of_span(span: Span) -> Iterator[str]:
        if _size(text := markup.write(span)) <= room:
            yield text
        elif span.url:
            yield from of_span(Span(span.text))
        else:
            half = len(span.text) // 2
            yield from of_span(span._replace(text=span.text[:half]))
            yield from of_span(span._replace(text=span.text[half:]))

    def of_line(line: Line) -> list[str]:
        return _packed((piece for span in line for piece in of_span(span)), "", room)

    def of_block(block: Block) -> list[str]:
        pieces = (piece.rstrip() for line in block for piece in of_line(line))
        return _packed(pieces, markup.line_break, room)

    return _packed((piece for block in content for piece in of_block(block)), _BETWEEN_BLOCKS, room)


def _packed(pieces: Iterable[str], joint: str, room: int) -> list[str]:
    packs: list[str] = []
    for piece in filter(None, pieces):
        if packs and _size(packs[-1] + joint + piece) <= room:
            packs[-1] += joint + piece
        else:
            packs.append(piece)
    return packs


def _size(text: str) -> int:
    """Bytes inside a JSON string, which is no less than any service's own count."""
    return len(json.dumps(text, ensure_ascii=False).encode()) - 2
