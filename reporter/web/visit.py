"""One request: who asks, in which language, and how a page is drawn for them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import FormData, QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from reporter.app import App
from reporter.resources import translated
from reporter.settings import Settings
from reporter.store.database import Database
from reporter.subscribers.signed_links import Links
from reporter.web.site import Site

PUBLIC = {"Cache-Control": "no-cache", "X-Robots-Tag": "all", "Vary": "Accept-Language"}


class Refused(Exception):  # noqa: N818
    """Ends a page with the message `pages.REASON`."""

    def __init__(self, reason: str = "not_found", status: int = 404) -> None:
        self.reason = reason
        self.status = status


@dataclass
class Visit:
    request: Request
    form: FormData
    db: Database
    settings: Settings
    reads: str | None = None
    """The language of the reader's mail, once a link has told who they are."""
    briefing: str | None = None
    """The briefing that the page is about, if it is about one."""

    @cached_property
    def query(self) -> QueryParams:
        return self.request.query_params

    @cached_property
    def app(self) -> App:
        return App(self.settings, self.db)

    @cached_property
    def links(self) -> Links:
        return Links(self.db, self.settings)

    @property
    def token(self) -> str:
        return str(self.request.path_params["token"])

    @property
    def is_browser(self) -> bool:
        return "text/html" in self.request.headers.get("accept", "")

    @property
    def language(self) -> str:
        # Browsers list their languages best first.
        accepted = self.request.headers.get("accept-language", "").lower()
        written = [code for one in self.settings.briefings.values() for code in one.languages]
        wishes = [
            self.query.get("lang"),
            self.reads,
            *re.findall(r"(?:^|,) ?([a-z]{2,3})\b", accepted),
        ]
        offered = {*translated(), *written}
        return next((wish for wish in wishes if wish and wish in offered), written[0])

    @property
    def site(self) -> Site:
        web = self.settings.web
        origin = web.public_url or str(self.request.base_url).rstrip("/")
        query = urlencode([pair for pair in self.query.multi_items() if pair[0] != "lang"])
        return Site(self.db, self.settings, self.language, web.prefix, origin, query)

    def page(self, name: str, *, status: int = 200, **context: Any) -> Response:
        return HTMLResponse(self.site.draw(f"{name}.html", self.briefing, **context), status)

    def then(self, page: "Callable[[Visit], Response]", **query: str | Sequence[str]) -> Response:
        """Ends a POST with `page`, which must be the GET of the same path.

        A browser is redirected there, so that Back and reload repeat nothing. A program gets the
        page, and its status, at once.
        """
        language = {"lang": self.query.getlist("lang")}
        self.query = QueryParams(urlencode(language | query, doseq=True))
        return RedirectResponse(f"?{self.query}", 303) if self.is_browser else page(self)

    def message(self, reason: str, *, status: int = 200, **values: str) -> Response:
        return self.page("message", status=status, reason=reason, values=values)
