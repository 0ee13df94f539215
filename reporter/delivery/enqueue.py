"""Putting things in the outbox. Each call is idempotent, and part of the caller's transaction."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, case, func, select

from reporter.records import Correction, Edition
from reporter.settings import Settings
from reporter.store import editions, outbox, receipts, subscribers
from reporter.store.editions import EditionRow
from reporter.subscribers.signed_links import Links


def owe_edition(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """To every subscriber and room not yet owed it. Nobody who has had it gets it again."""
    if _is_replaced(connection, row):
        return
    post = _moved_on(connection, row)
    if settings.smtp:
        outbox.add_for_each(connection, subscribers.receiving(row.briefing, row.kind), **post)
    for room in settings.briefings[row.briefing].chat:
        _owe_room(connection, settings, room, post)
    outbox.put_behind(connection, row, told=receipts.ANYONE_HAS_IT)


def owe_new_text(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """Those who still wait for the edition get the current revision. Nobody else is owed it."""
    post = _moved_on(connection, row)
    for room in outbox.rooms_waiting(connection, row) & settings.chat.keys():
        _owe_room(connection, settings, room, post)


def _moved_on(connection: Connection, row: EditionRow) -> dict[str, Any]:
    post = _post("edition", str(row.id), row)
    outbox.move_on(connection, row, post["not_before"])
    if row.state == "published":
        outbox.expire_revisions(connection, "preview", row.id, before=row.revision + 1)
    return post


class Audience(NamedTuple):
    readers: dict[str, int]
    """By language."""
    rooms: list[str]


def owe_correction(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """The current revision, to those who had the fault in a language of its last notice."""
    edition = editions.read(connection, row.id, row.revision)
    post = _post("correction", _correction_key(row, edition.corrections[-1]), row)
    outbox.move_on(connection, row, post["not_before"])
    if settings.smtp:
        outbox.add_for_each(connection, _misinformed(row, edition), **post)
        outbox.expire_corrected(connection, row, post["key"])
    for room, language in _misinformed_rooms(connection, settings, row, edition).items():
        _owe_room(connection, settings, room, post, language)


def stop_correction(connection: Connection, row: EditionRow, notice: Correction) -> None:
    outbox.cancel_correction(connection, _correction_key(row, notice))


def audience(
    connection: Connection, settings: Settings, row: EditionRow, edition: Edition
) -> Audience:
    """Whom `owe_correction` would reach, were this the current revision."""
    readers = _misinformed(row, edition).subquery()
    counts = select(readers.c.language, func.count()).group_by(readers.c.language)
    found = dict(connection.execute(counts).all()) if settings.smtp else {}
    by_language = {code: found.get(code, 0) for code in edition.corrections[-1].notes}
    return Audience(by_language, [*_misinformed_rooms(connection, settings, row, edition)])


def _correction_key(row: EditionRow, notice: Correction) -> str:
    return f"{row.id}.{notice.at}"


def _misinformed(row: EditionRow, edition: Edition) -> Select[int, str, str]:
    """In the language that they had it in, whatever they have chosen since."""
    notice = edition.corrections[-1]
    given = receipts.readers(row, notice.replaces).subquery().c
    had = case((given.language.in_(edition.pages), given.language), else_=edition.language_for())
    readers = select(given.id, given.email, func.min(had).label("language"))
    return readers.where(had.in_(notice.notes)).group_by(given.id, given.email)


def _misinformed_rooms(
    connection: Connection, settings: Settings, row: EditionRow, edition: Edition
) -> dict[str, str]:
    notice = edition.corrections[-1]
    had = {
        room: edition.language_for(language or settings.chat[room].language)
        for room, language in receipts.rooms(connection, row, notice.replaces).items()
        if room in settings.briefings[row.briefing].chat
    }
    return {room: language for room, language in had.items() if language in notice.notes}


def owe_previews(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """Each language of the current revision, to the editors, and a link to their rooms."""
    outbox.expire_revisions(connection, "preview", row.id, before=row.revision)
    editors = settings.editors_addresses(row.briefing)
    for language in editions.read(connection, row.id, row.revision).pages:
        key = f"{row.id}.{row.revision}.{language}"
        content = {"edition_id": row.id, "revision": row.revision, "language": language}
        _owe_urgently(connection, settings, editors, kind="preview", key=key, **content)
    for room in settings.briefings[row.briefing].editors_chat:
        _owe_invitation(connection, settings, row, room)


def owe_letter(
    connection: Connection,
    settings: Settings,
    *,
    kind: str,
    key: str,
    to: Sequence[str],
    subject: str,
    text: str,
    html: str | None = None,
) -> None:
    """Once for each kind, key and address. It goes ahead of any list."""
    content = {"subject": subject, "text": text, "html": html}
    _owe_urgently(connection, settings, to, kind=kind, key=key, **content)


def alert(connection: Connection, settings: Settings, key: str, subject: str, text: str) -> None:
    to = settings.operator
    owe_letter(connection, settings, kind="alert", key=key, to=to, subject=subject, text=text)


def _owe_urgently(
    connection: Connection, settings: Settings, to: Sequence[str], **content: Any
) -> None:
    if settings.smtp:
        how = {"channel": outbox.MAIL, "priority": outbox.URGENT, "not_before": datetime.now(UTC)}
        outbox.add(connection, [how | content | {"target": address} for address in to])


def _owe_room(
    connection: Connection, settings: Settings, room: str, post: dict[str, Any], language: str = ""
) -> None:
    """The parts are written now, since only then is it known how many there are."""
    # These take a fifth of a command's start, and most briefings have no room.
    from reporter.delivery.chat import posts
    from reporter.render.templates import Templates

    channel = outbox.room_channel(room)
    if not outbox.make_way(
        connection, post["revision"], kind=post["kind"], key=post["key"], channel=channel
    ):
        return
    edition = editions.read(connection, post["edition_id"], post["revision"])
    if post["kind"] != "correction":
        edition = edition.but(corrections=())
    language = edition.language_for(language or settings.chat[room].language)
    chat = settings.chat[room].model_copy(update={"language": language})
    address = Links(connection, settings).editions(edition.briefing, language)
    texts = posts(edition, chat, Templates(), address)
    owe_posts(connection, room, texts, **post, priority=outbox.BULK, language=language)


def owe_posts(connection: Connection, room: str, texts: Sequence[str], **post: Any) -> None:
    post |= {"channel": outbox.room_channel(room), "target": room}
    outbox.add(connection, [post | {"part": n, "text": text} for n, text in enumerate(texts)])


def _owe_invitation(connection: Connection, settings: Settings, row: EditionRow, room: str) -> None:
    from reporter.delivery.chat import invitation
    from reporter.render.templates import Templates

    edition, now = editions.read(connection, row.id, row.revision), datetime.now(UTC)
    language = edition.language_for(settings.chat[room].language)
    url = Links(connection, settings).edit(row, f"chat:{room}", language, now)
    text = invitation(edition, language, settings.chat[room], Templates(), url)
    post = _post("preview", f"{row.id}.{row.revision}", row) | {"not_before": now}
    owe_posts(connection, room, [text], **post, priority=outbox.URGENT)


def _post(kind: str, key: str, row: EditionRow) -> dict[str, Any]:
    now = datetime.now(UTC)
    when = {"not_before": max(row.send_at or now, now)}
    return when | {"kind": kind, "key": key, "edition_id": row.id, "revision": row.revision}


def _is_replaced(connection: Connection, row: EditionRow) -> bool:
    latest = editions.last_published(connection, row.briefing, kind=row.kind)
    return latest is not None and latest.date > row.date
