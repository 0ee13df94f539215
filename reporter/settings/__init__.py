"""What a user can set, and how it is read."""

from reporter.settings.briefing import Briefing
from reporter.settings.chat import Chat
from reporter.settings.llm import Llm
from reporter.settings.loading import DEFAULT, find_settings, load_settings
from reporter.settings.mail import Smtp
from reporter.settings.root import Settings
from reporter.settings.sources import Feed, GitHub
from reporter.settings.web import Web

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
