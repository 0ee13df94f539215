"""The routes, and what holds for every request."""

import logging
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import unquote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from reporter.errors import StoreError
from reporter.settings import Settings
from reporter.store.database import Database
from reporter.web import archive, editor, subscribing
from reporter.web.visit import Refused, Visit

log = logging.getLogger(__name__)

Handler = Callable[[Visit], Response]

_LARGEST_BODY = 16_000
_PAGES: tuple[tuple[str, str, Handler], ...] = (
    ("GET", "/", subscribing.home),
    ("POST", "/subscribe", subscribing.subscribe),
    ("GET", "/subscribe", subscribing.signed_up),
    ("GET", "/confirm/{token}", subscribing.confirmation),
    ("POST", "/confirm/{token}", subscribing.confirm),
    ("GET", "/preferences/{token}", subscribing.preferences),
    ("POST", "/preferences/{token}", subscribing.save_preferences),
    ("GET", "/unsubscribe/{token}", subscribing.leaving),
    ("POST", "/unsubscribe/{token}", subscribing.unsubscribe),
    *(("GET", path, subscribing.cut_link) for path in ("/confirm", "/preferences", "/unsubscribe")),
    ("GET", "/edit/{token}", editor.show),
    ("POST", "/edit/{token}", editor.act),
    ("GET", "/edit/{token}/{language}", editor.read),
    ("GET", "/archive/{briefing}", archive.index),
    ("GET", "/archive/{briefing}/search", archive.search),
    ("GET", "/archive/{briefing}/feed.{language}.xml", archive.feed),
    ("GET", "/archive/{briefing}/{date}.{language}.{format}", archive.edition),
)
# A one-click unsubscribe counts whatever its body, so only these pages read theirs.
_WITH_FORMS = (subscribing.subscribe, subscribing.save_preferences, editor.act)

_HEADERS = {
    # Images are allowed for a logo in the operator's own templates.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src https: data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Tokens are in the URL, and an edition links to other people's sites.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Public pages replace these two.
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}


def create_app(
    db: Database,
    settings: Callable[[], Settings],
    extra_routes: Sequence[BaseRoute] = (),
    mail_patience: float = 0,
) -> Starlette:
    """`settings` is called for each request, so that the pages follow a reload.

    A sign-up waits `mail_patience` seconds at most for a sender to take its mail.
    """

    def route(method: str, path: str, page: Handler) -> Route:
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


def _answer(page: Handler, visit: Visit) -> Response:
    try:
        return page(visit)
    except Refused as refusal:
        return visit.message(refusal.reason, status=refusal.status)
    except StoreError as error:
        log.error("A page could not be served. %s", error)
        return visit.message("unavailable", status=503)


class Guards:
    """Security headers on every answer, and the client's address behind a trusted proxy."""

    def __init__(self, app: ASGIApp, settings: Callable[[], Settings]) -> None:
        self._app: Any = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        proxies = [str(network) for network in self._settings().web.trusted_proxies]
        app: Any = ProxyHeadersMiddleware(self._app, proxies)
        await app(scope, receive, send_guarded)
