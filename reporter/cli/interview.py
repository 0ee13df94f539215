"""The questions of `reporter init`."""

import os
import re
from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import quote

import typer
from pydantic import ValidationError
from tzlocal import get_localzone_name

from reporter.errors import ModelError, UsageError
from reporter.llm.probe import ask_for_keywords
from reporter.resources import translated
from reporter.settings import Briefing, Llm, Smtp, starter

_PATIENCE = 30


def interview(flags: dict[str, Any], silent: bool) -> starter.Starter:
    ask = _Questions(flags, silent)
    draft = _ask_for_briefing(ask)
    _ask_for_model(ask, draft)
    if draft.name == "daily" or flags.get("topic") or flags.get("keywords"):
        _ask_for_keywords(ask, draft)
    _ask_for_mail(ask, draft)
    return draft


class _Questions:
    """Asks for what no flag gave, if someone is there to answer, and again until it will do."""

    def __init__(self, flags: dict[str, Any], silent: bool) -> None:
        self.flags, self._silent = flags, silent

    def text(
        self,
        flag: str,
        question: str,
        default: str = "",
        fault: Callable[[str], str | None] = lambda _: None,
        secret: bool = False,
    ) -> str:
        given = self.flags.get(flag)
        while True:
            answer: str = default if given is None else given
            if given is None and not self._silent:
                answer = typer.prompt(question, default, secret, show_default=bool(default))
            if not (problem := fault(answer.strip())):
                return answer.strip()
            if self._silent:
                raise UsageError(f"--{flag}: {problem}")
            print(problem if given is None else f"--{flag}: {problem}")
            given = None

    def choice(self, flag: str, question: str, choices: Collection[str]) -> str:
        listed = ", ".join(choices)

        def fault(answer: str) -> str | None:
            return None if answer.lower() in choices else f"Choose one of {listed}."

        return self.text(flag, f"{question} ({listed})", next(iter(choices)), fault).lower()

    def setting(
        self,
        flag: str,
        question: str,
        section: Any,
        default: str = "",
        read: Callable[[str], dict[str, Any]] | None = None,
    ) -> dict[str, Any]:
        """Keys for that section of the settings: what `read` makes of the answer."""
        keys = read or (lambda answer: {flag: answer})
        return keys(
            self.text(flag, question, default, lambda answer: starter.fault(section, keys(answer)))
        )


def _listed(key: str, text: str) -> dict[str, list[str]]:
    """Spaces part the entries too, unless one is `Name <address>`. A URL may hold a comma."""
    gap = r"\s*[,;，；、]\s*" if "<" in text else r"[\s,;，；、]+"
    if key == "feeds":
        gap = r"[,，]?\s+|[,，](?=https?://)"
    words = [word for word in re.split(gap, text) if word]
    return {key: words} if words else {}


def _ask_for_briefing(ask: _Questions) -> starter.Starter:
    subjects = starter.subjects()
    name = ask.choice("subject", "Subject", [*subjects, "custom"])
    briefing, custom = dict(subjects.get(name, {})), name == "custom"
    if custom or ask.flags.get("topic"):
        briefing |= ask.setting("topic", "What is it about", Briefing)
    if custom:
        name, title = "daily", ask.text("title", "Title (or empty for a plain one)")
        briefing |= {"title": title} if title else {}
    if custom or ask.flags.get("feed"):
        question = "Feed addresses, between commas (or empty for Hacker News)"
        feeds = ask.setting("feed", question, Briefing, read=lambda text: _listed("feeds", text))
        briefing = {k: v for k, v in briefing.items() if k not in ("hacker_news", "github")}
        briefing |= feeds or {"hacker_news": True}
    briefing |= ask.setting(
        "languages",
        f"Languages (one or more of {', '.join(translated())}, or another code)",
        Briefing,
        "en",
        lambda text: _listed("languages", "en zh" if text.lower() == "both" else text),
    )
    briefing |= ask.setting("schedule", "Time of day", Briefing, "08:00")
    briefing |= ask.setting("timezone", "Time zone", Briefing, get_localzone_name() or "UTC")
    return starter.Starter(name, briefing)


def _ask_for_keywords(ask: _Questions, draft: starter.Starter) -> None:
    question = "Keywords that mark a story as on topic, between commas (or none)"
    answer = ask.text("keywords", question, "" if ask.flags.get("keywords") else _suggested(draft))
    keywords = [word.strip() for word in re.split("[,，、;；]", answer) if word.strip()]
    draft.briefing["keywords"] = [] if answer.lower() == "none" else keywords


def _suggested(draft: starter.Starter) -> str:
    """Only a model can tell what a topic means, and wrong keywords are worse than none."""
    name = "REPORTER_LLM__API_KEY"
    key = draft.secrets.get(name) or os.getenv(name)
    if not draft.llm or (name in draft.secrets and not key):
        return ""
    topic, languages = draft.briefing["topic"], draft.briefing.get("languages", ["en"])
    try:
        llm = Llm.model_validate(draft.llm | {"api_key": key, "timeout": _PATIENCE})
        return ", ".join(ask_for_keywords(llm, topic, languages))
    except (ModelError, ValidationError) as error:
        typer.echo(f"The model suggested no keywords: {error}", err=True)
        return ""


def _ask_for_model(ask: _Questions, draft: starter.Starter) -> None:
    providers = starter.providers()
    provider = ask.choice("provider", "Model provider", ["none", *providers])
    if not (preset := providers.get(provider)):
        return
    draft.llm = preset | ask.setting("model", "Model name", Llm, preset["model"])
    if provider != "ollama" and not (provider == "openai" and os.getenv("OPENAI_API_KEY")):
        draft.secrets["REPORTER_LLM__API_KEY"] = ask.text(
            "key",
            "API key (not shown; or put it in .env later)",
            fault=lambda key: starter.fault(Llm, {"api_key": key}),
            secret=True,
        )


def _ask_for_mail(ask: _Questions, draft: starter.Starter) -> None:
    question = "Mail server (gmail, microsoft365, resend, postmark, qq, 163, HOST:PORT, or none)"
    if server := ask.setting("smtp", question, Smtp, read=starter.mail_server):
        draft.smtp = server | ask.setting("sender", "Send from", Smtp)
        draft.smtp |= _ask_for_login(ask, server.get("preset"), draft.secrets)
    if server or ask.flags.get("recipients"):
        draft.briefing |= ask.setting(
            "recipients",
            "Send to, between commas",
            Briefing,
            read=lambda text: _listed("recipients", text),
        )


def _ask_for_login(ask: _Questions, preset: str | None, secrets: dict[str, str]) -> dict[str, Any]:
    later = "(not shown; or put it in .env later)"
    question = "Your OAuth app's directory (tenant) ID, or empty if passwords are allowed"
    if preset == "microsoft365" and (tenant := ask.text("tenant", question)):
        client = ask.text("client", "Its application (client) ID", fault=_required)
        secret = ask.text("secret", f"Its client secret {later}", secret=True)
        secrets["REPORTER_SMTP__OAUTH__CLIENT_SECRET"] = secret
        url = f"https://login.microsoftonline.com/{quote(tenant)}/oauth2/v2.0/token"
        scope = "https://outlook.office365.com/.default"
        return {"oauth": {"token_url": url, "client_id": client, "scope": scope}}
    login = {}
    if preset == "postmark" and (key := ask.text("username", "The SMTP token's access key")):
        login["username"] = key
    password = ask.text("password", f"Its password, app password or key {later}", secret=True)
    secrets["REPORTER_SMTP__PASSWORD"] = password
    return login


def _required(answer: str) -> str | None:
    return None if answer else "This is needed."
