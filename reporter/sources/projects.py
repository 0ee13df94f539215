"""A briefing's GitHub projects, each once, with its gain and its news."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from reporter.records import Project
from reporter.settings import Briefing, Settings
from reporter.settings.sources import SourceSetting
from reporter.sources import github
from reporter.sources.polling import PollResult, poll
from reporter.sources.registry import sources_for
from reporter.sources.source import Round, Source
from reporter.store import stars
from reporter.store.database import Database
from reporter.store.sources import WEEK


class Repository(SourceSetting):
    """Asked for only on the day of a release."""

    repo: str

    @property
    def key(self) -> str:
        return f"GitHub repository {self.repo}"


def gather_projects(
    db: Database, settings: Settings, briefing: Briefing, *, since: datetime, until: datetime
) -> tuple[list[Project], PollResult]:
    keep = partial(stars.save, since=since, now=until)
    sources = sources_for(briefing.github.sources, Round(settings, since, until))
    polled = poll(db, settings, sources, keep, until)
    projects = _stored(db, sources, since, until)
    # A list of releases says nothing of the project; the release is news even without that.
    bare = [each.repo for each in projects.values() if each.release and each.stars is None]
    details: dict[SourceSetting, Source[Project]] = {
        Repository(repo=repo): github.repository(settings, repo) for repo in bare
    }
    poll(db, settings, details, keep, until)
    for repo, setting in zip(bare, details, strict=True):
        for described in _stored(db, [setting], since, until).values():
            projects[repo.lower()] = _merged(described, projects[repo.lower()]).but(repo=repo)
    with db.write() as connection:
        stars.prune(connection, until)
    return list(projects.values()), polled


def _stored(
    db: Database, named: Iterable[SourceSetting], since: datetime, until: datetime
) -> dict[str, Project]:
    projects: dict[str, Project] = {}
    with db.read() as connection:
        listings = filter(None, (stars.listing(connection, each.key) for each in named))
        # The freshest figures come first, and stand.
        for listing in sorted(listings, key=lambda each: each.seen <= since):
            for project in _current(connection, listing, since, until):
                key = project.repo.lower()
                projects[key] = _merged(projects.get(key, project), project)
    return projects


def _current(
    connection: Connection, listing: stars.Listing, since: datetime, until: datetime
) -> Iterator[Project]:
    """A list left from the last edition still names projects, but its gains are not today's."""
    fresh = listing.seen > since
    start = max(min(listing.news_from, since), since - WEEK) if fresh else since
    for project in listing.projects:
        if project.release:
            if start < project.release.published <= until:
                yield project
        elif fresh:
            yield stars.with_gain(connection, project, listing.seen)
        elif listing.seen > until - WEEK:
            yield project.but(stars_gained=None, gain_days=None)


def _merged(first: Project, second: Project) -> Project:
    releases = filter(None, (first.release, second.release))
    return first.but(
        description=first.description or second.description,
        topics=first.topics or second.topics,
        release=max(releases, key=lambda release: release.published, default=None),
        searched=first.searched or second.searched,
    )
