"""Access tokens for XOAUTH2."""

import time

import httpx
from pydantic import BaseModel, ValidationError

from reporter import http_client
from reporter.delivery.transport import Attempt, Result
from reporter.settings.mail import OAuth
from reporter.store import refresh_tokens
from reporter.store.database import Database

_RENEW_EARLY = 60
_GOOGLE_TESTING = (
    ' Google ends a refresh token after seven days while your app is in "Testing": '
    "publish the app, then get a new token."
)


class _Grant(BaseModel):
    access_token: str = ""
    expires_in: float = 0
    refresh_token: str | None = None
    error: str = ""
    error_codes: list[int] = []
    """Microsoft's, which tell an expired secret from a wrong tenant."""


class Tokens:
    """Shared by all connections, so that one token serves until it is nearly out."""

    def __init__(self, db: Database, oauth: OAuth, timeout: float) -> None:
        self._db, self._oauth, self._timeout = db, oauth, timeout
        self._configured = oauth.refresh_token and oauth.refresh_token.get_secret_value()
        self._token, self._expires = "", 0.0

    async def current(self) -> str | Attempt:
        if time.time() < self._expires:
            return self._token
        try:
            async with http_client.client(self._oauth.token_url, self._timeout) as client:
                response = await client.post(self._oauth.token_url, data=self._form())
        except httpx.HTTPError as error:
            why = f"smtp.oauth.token_url cannot be reached ({type(error).__name__})."
            return Attempt(Result.BROKEN, why)
        try:
            grant = _Grant.model_validate_json(response.content)
        except ValidationError:
            grant = _Grant()
        if not (response.is_success and grant.access_token):
            busy = response.is_server_error or response.status_code == 429
            said = " ".join([grant.error[:40], *(f"AADSTS{n}" for n in grant.error_codes[:1])])
            lapsed = _GOOGLE_TESTING if said == "invalid_grant" else ""
            return Attempt(
                Result.BROKEN if busy else Result.BLOCKED,
                f"No access token was granted: HTTP {response.status_code} {said}. "
                f"Check smtp.oauth; a secret or a refresh token can expire or be revoked.{lapsed}",
            )
        self._token, self._expires = (
            grant.access_token,
            time.time() + grant.expires_in - _RENEW_EARLY,
        )
        if self._configured and grant.refresh_token:
            with self._db.write() as connection:
                refresh_tokens.keep(connection, self._configured, grant.refresh_token)
        return self._token

    def forget(self) -> None:
        """For a token that was refused, perhaps because it was revoked."""
        self._expires = 0

    def _form(self) -> dict[str, str]:
        oauth = self._oauth
        with self._db.read() as connection:
            newest = self._configured and refresh_tokens.newest(connection, self._configured)
        form = {
            "grant_type": "refresh_token" if newest else "client_credentials",
            "refresh_token": newest,
            "client_id": oauth.client_id,
            "client_secret": oauth.client_secret and oauth.client_secret.get_secret_value(),
            "scope": oauth.scope,
        }
        return {name: value for name, value in form.items() if value}
