"""The routes, and what holds for every request."""

import logging
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from reporter.errors import StoreError
from reporter.settings import Settings
from reporter.store.database import Database
from reporter.web import archive, editor, preferences, signup
from reporter.web.guards import Guards
from reporter.web.visit import Refused, Visit

log = logging.getLogger(__name__)

Page = Callable[[Visit], Response]

_LARGEST_BODY = 16_000
_PAGES: tuple[tuple[str, str, Page], ...] = (
    ("GET", "/", signup.home),
    ("POST", "/subscribe", signup.subscribe),
    ("GET", "/subscribe", signup.signed_up),
    ("GET", "/confirm/{token}", signup.confirmation),
    ("POST", "/confirm/{token}", signup.confirm),
    ("GET", "/preferences/{token}", preferences.show),
    ("POST", "/preferences/{token}", preferences.save),
    ("GET", "/unsubscribe/{token}", preferences.leaving),
    ("POST", "/unsubscribe/{token}", preferences.unsubscribe),
    *(("GET", path, preferences.cut_link) for path in ("/confirm", "/preferences", "/unsubscribe")),
    ("GET", "/edit/{token}", editor.show),
    ("POST", "/edit/{token}", editor.act),
    ("GET", "/edit/{token}/{language}", editor.read),
    ("GET", "/archive/{briefing}", archive.index),
    ("GET", "/archive/{briefing}/search", archive.search),
    ("GET", "/archive/{briefing}/feed.{language}.xml", archive.feed),
    ("GET", "/archive/{briefing}/{date}.{language}.{format}", archive.edition),
)
# A one-click unsubscribe counts whatever its body, so only these pages read theirs.
_WITH_FORMS = (signup.subscribe, preferences.save, editor.act)


def create_app(
    db: Database,
    settings: Callable[[], Settings],
    extra_routes: Sequence[BaseRoute] = (),
    mail_patience: float = 0,
) -> Starlette:
    """`settings` is called for each request, so that the pages follow a reload.

    A sign-up waits `mail_patience` seconds at most for a sender to take its mail.
    """

    def route(method: str, path: str, page: Page) -> Route:
        async def endpoint(request: Request) -> Response:
            form = await _form(request) if page in _WITH_FORMS else FormData()
            return await run_in_threadpool(_answer, page, Visit(request, form, db, settings()))

        largest = editor.LARGEST_FORM if page is editor.act else None
        return Route(path, endpoint, methods=[method], max_body_size=largest)

    def not_found(request: Request, _: Exception) -> Response:
        return Visit(request, FormData(), db, settings()).message("not_found", status=404)

    # A proxy may pass the public URL's path on, or strip it.
    prefix = unquote(settings().web.prefix)
    pages = [
        (method, (top + path).rstrip("/") + slash or "/", page)
        for top in dict.fromkeys((prefix, ""))
        for slash in ("", "/")
        for method, path, page in _PAGES
    ]
    app = Starlette(
        routes=[*extra_routes, *(route(*page) for page in pages)],
        middleware=[Middleware(Guards, settings)],
        exception_handlers={404: not_found},
        max_body_size=_LARGEST_BODY,
    )
    # RFC 8058 forbids answering with a redirect.
    app.router.redirect_slashes = False
    app.state.mail_patience = mail_patience
    return app


async def _form(request: Request) -> FormData:
    try:
        return await request.form(max_files=0, max_fields=10_000)
    except ClientDisconnect:
        raise HTTPException(400) from None


def _answer(page: Page, visit: Visit) -> Response:
    try:
        return page(visit)
    except Refused as refusal:
        return visit.message(refusal.reason, status=refusal.status)
    except StoreError as error:
        log.error("A page could not be served. %s", error)
        return visit.message("unavailable", status=503)
