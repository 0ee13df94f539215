"""Short ways to make the items, stories and material that a desk works from."""

from reporter.language.names import Glossary
from reporter.records import Item, Material, Project, Story
from reporter.settings.briefing import Briefing
from reporter.stories.evidence import with_evidence

GLOSSARY = Glossary.load()


def briefing(**changes):
    usual = {"topic": "Electric cars", "languages": ["en", "zh"], "hacker_news": True}
    return Briefing(**usual | changes)


def item(title, summary="", site="ledger.example", **fields):
    url = f"https://{site}/{title.encode().hex()[-40:]}"
    return Item(**{"source": site, "url": url, "title": title, "summary": summary} | fields)


def story(number, *items, **fields):
    return Story(id=f"s{number}", items=items, **fields)


def project(repo, description="", **fields):
    return Project(repo=repo, url=f"https://github.com/{repo}", description=description, **fields)


def material(*stories, projects=(), articles=None, places=6, room=1e9):
    chosen = Material(stories=stories, places=places, projects=projects)
    return with_evidence(chosen, articles or {}, ["en", "zh"], room)
