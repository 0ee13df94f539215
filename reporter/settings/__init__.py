"""What a user can set, and how it is read."""

from reporter.settings.briefing import Briefing
from reporter.settings.loading import DEFAULT, find_settings, load_settings
from reporter.settings.root import Settings
from reporter.settings.sections import Chat, Llm, Smtp, Web
from reporter.settings.sources import Feed, GitHub

__all__ = [
    "DEFAULT",
    "Briefing",
    "Chat",
    "Feed",
    "GitHub",
    "Llm",
    "Settings",
    "Smtp",
    "Web",
    "find_settings",
    "load_settings",
]
