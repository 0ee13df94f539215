"""One request: who asks, in which language, and how a page is drawn for them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from reporter.app import App
from reporter.render.templates import Templates, locale_of
from reporter.resources import translated
from reporter.settings import Settings
from reporter.store.database import Database
from reporter.subscribers.signed_links import Links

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
    def app(self) -> App:
        return App(self.settings, self.db)

    @cached_property
    def links(self) -> Links:
        return Links(self.db, self.settings)

    @property
    def templates(self) -> Templates:
        return _templates(self.settings.overrides)

    @property
    def token(self) -> str:
        return str(self.request.path_params["token"])

    @property
    def language(self) -> str:
        # Browsers list their languages best first.
        accepted = self.request.headers.get("accept-language", "").lower()
        wishes = [
            self.request.query_params.get("lang"),
            self.reads,
            *re.findall(r"(?:^|,) ?([a-z]{2,3})\b", accepted),
            *(briefing.languages[0] for briefing in self.settings.briefings.values()),
        ]
        offered = _translated(self.settings.overrides)
        return next((wish for wish in wishes if wish in offered), "en")

    def title(self, key: str) -> str:
        """Old links outlive a briefing's place in the settings."""
        briefing = self.settings.briefings.get(key)
        return briefing.title_in(self.language) if briefing else key

    def is_open(self, key: str) -> bool:
        """Signing up takes a confirmation mail, and so a mail server."""
        return bool(self.settings.smtp) and self.settings.web.opens(key)

    def page(self, name: str, *, status: int = 200, **context: Any) -> Response:
        shared = {
            "root": self.settings.web.prefix,
            "languages": _translated(self.settings.overrides),
            "language_name": _language_name,
            "title_of": self.title,
            "briefing": self.briefing,
            "posted": self.request.method == "POST",
        }
        html = self.templates.render(f"pages/{name}.html", self.language, **shared | context)
        return HTMLResponse(html, status)

    def message(self, reason: str, *, status: int = 200, **values: str) -> Response:
        return self.page("message", status=status, reason=reason, values=values)


@lru_cache(maxsize=1)
def _templates(overrides: Path | None) -> Templates:
    return Templates(overrides)


_translated = lru_cache(maxsize=1)(translated)


def _language_name(code: str) -> str:
    locale = locale_of(code)
    return (locale.get_language_name() or code).capitalize() if locale.language == code else code
