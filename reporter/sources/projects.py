"""GitHub's search, trending page and releases, as projects: each once, with its gain."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError
from sqlalchemy import Connection

from reporter.errors import SourceError
from reporter.language.characters import one_line
from reporter.records import Project, Release
from reporter.settings import Briefing, Settings
from reporter.settings.sources import Releases, RepoSearch, SourceSetting, Trending
from reporter.sources.fetcher import Errand, RefusedError, Reply
from reporter.sources.plain_text import from_html, short_line, tree_of
from reporter.sources.polling import PollResult, Round, Source, WebSource, poll
from reporter.sources.urls import tidy
from reporter.store import stars
from reporter.store.database import Database
from reporter.store.sources import WEEK

_YOUNG = timedelta(days=90)
_DESCRIPTION_LENGTH = 500
_NOTES_LENGTH = 8000
# Compiled here, since pydantic's own engine takes a third of a second over it.
_REPO = re.compile(r"\A[\w.-]{1,100}/[\w.-]{1,100}\Z")
_GAIN = re.compile(r"(\d[\d,]{0,9}) stars? (today|this week|this month)")
_DAYS = {"today": 1, "this week": 7, "this month": 30}


class _Repository(SourceSetting):
    """Asked for only on the day of a release."""

    repo: str

    @property
    def key(self) -> str:
        return f"GitHub repository {self.repo}"


class _Described(BaseModel):
    full_name: str = Field(pattern=_REPO)
    html_url: str = ""
    description: str | None = None
    topics: tuple[str, ...] = ()
    stargazers_count: int = Field(lt=2**31)
    archived: bool = False

    def project(self) -> Project:
        return Project(
            repo=self.full_name,
            url=tidy(self.html_url) or _page(self.full_name),
            description=one_line(self.description or "", _DESCRIPTION_LENGTH),
            topics=tuple(map(short_line, self.topics)),
            stars=self.stargazers_count,
        )


class _Found(BaseModel):
    items: list[_Described]


class _Release(BaseModel):
    tag_name: str
    html_url: str
    published_at: AwareDatetime | None = None
    body: str | None = None
    draft: bool = False
    prerelease: bool = False


class _Problem(BaseModel):
    message: str = ""
    errors: list["_Problem"] = []


def gather_projects(
    db: Database, settings: Settings, briefing: Briefing, *, since: datetime, until: datetime
) -> tuple[list[Project], PollResult]:
    keep, round_ = partial(stars.save, since=since, now=until), Round(settings, since, until)

    def ask(named: Iterable[SourceSetting]) -> PollResult:
        sources = {one: GITHUB[type(one)](one, round_) for one in named}
        return poll(db, settings, sources, keep, until)

    polled = ask(briefing.github.sources)
    projects = _stored(db, briefing.github.sources, since, until)
    # A list of releases says nothing of the project; the release is news even without that.
    bare = [_Repository(repo=p.repo) for p in projects.values() if p.release and p.stars is None]
    ask(bare)
    for one in bare:
        key = one.repo.lower()
        for described in _stored(db, [one], since, until).values():
            projects[key] = _merged(described, projects[key]).but(repo=one.repo)
    with db.write() as connection:
        stars.prune(connection, until)
    return list(projects.values()), polled


def search(setting: RepoSearch, round_: Round) -> WebSource[Project]:
    """Young repositories, unless the query has dates: by stars alone the same giants always win."""
    terms = setting.query
    if not re.search(r"\b(?:created|pushed):", terms):
        terms += f" created:>{round_.until - _YOUNG:%Y-%m-%d}"
    path = f"search/repositories?{urlencode({'q': terms, 'sort': 'stars', 'per_page': 50})}"
    return _api(round_.settings, path, _parse_search)


def releases(setting: Releases, round_: Round) -> WebSource[Project]:
    """Yields the project once for each of its recent releases."""
    path = f"repos/{setting.repo}/releases?per_page=20"
    return _api(round_.settings, path, partial(_parse_releases, setting.repo))


def repository(setting: _Repository, round_: Round) -> WebSource[Project]:
    return _api(round_.settings, f"repos/{setting.repo}", _parse_repository)


def trending(_: Trending, round_: Round) -> WebSource[Project]:
    url = f"{round_.settings.endpoints.github_web}/trending?since=daily"
    return WebSource(url, _parse_trending, Errand({"Accept": "text/html"}))


GITHUB: dict[type[SourceSetting], Callable[[Any, Round], Source[Project]]] = {
    Trending: trending,
    RepoSearch: search,
    Releases: releases,
    _Repository: repository,
}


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


def _api(
    settings: Settings, path: str, parse: Callable[[Reply], list[Project]]
) -> WebSource[Project]:
    headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
    if token := settings.github_token and settings.github_token.get_secret_value().strip():
        headers["Authorization"] = f"Bearer {token}"
    url = f"{settings.endpoints.github_api}/{path}"
    # Searches and the rest of the API are counted apart.
    quota = path.partition("/")[0]
    return WebSource(url, parse, Errand(headers, quota=quota), partial(_explain, bool(token)))


def _explain(has_token: bool, refusal: RefusedError) -> str:
    status = refusal.reply.status
    if status in (403, 429) and refusal.retry_at:
        advice = "" if has_token else "; GITHUB_TOKEN raises it"
        return f"{refusal}: GitHub's rate limit is spent{advice}"
    if status == 401:
        return f"{refusal}: GitHub refused the token; renew or unset GITHUB_TOKEN"
    if status == 404:
        return f"{refusal}: no such repository, or it is private"
    try:
        problem = _Problem.model_validate_json(refusal.reply.body)
    except ValidationError:
        return str(refusal)
    details = (problem.errors or [problem])[0].message or problem.message
    return f"{refusal}: {one_line(details, 150)}" if details else str(refusal)


def _page(repo: str) -> str:
    return f"https://github.com/{repo}"


def _parse_search(reply: Reply) -> list[Project]:
    found = _Found.model_validate_json(reply.body).items
    return [each.project().but(searched=True) for each in found if not each.archived]


def _parse_repository(reply: Reply) -> list[Project]:
    return [_Described.model_validate_json(reply.body).project()]


def _parse_releases(repo: str, reply: Reply) -> list[Project]:
    markdown = MarkdownIt().enable("strikethrough")
    return [
        Project(
            repo=repo,
            url=_page(repo),
            release=Release(
                tag=one_line(each.tag_name, 100),
                url=tidy(each.html_url) or f"{_page(repo)}/releases",
                published=each.published_at,
                notes=from_html(markdown.render((each.body or "")[:_NOTES_LENGTH])),
            ),
        )
        for each in TypeAdapter(list[_Release]).validate_json(reply.body)
        if each.published_at and not (each.draft or each.prerelease)
    ]


def _parse_trending(reply: Reply) -> list[Project]:
    page = tree_of(reply.text)
    projects = list(filter(None, map(_trending_row, page.iter("article"))))
    # GitHub shows a "blankslate" on the odd day when it has no list.
    if not projects and not page.find_class("blankslate"):
        raise SourceError("the page lists no repositories; its layout may have changed")
    return projects


def _trending_row(row: Any) -> Project | None:
    repo = row.xpath("string((.//h1|.//h2)//a/@href)").strip("/")
    if not _REPO.match(repo):
        return None
    stars = row.xpath("normalize-space(.//a[contains(@href, '/stargazers')])").replace(",", "")
    # A whole piece of text, so neither the count of forks before it nor the owner's description.
    pieces = (" ".join(text.split()) for text in row.xpath(".//text()[not(ancestor::p)]"))
    gain = next(filter(None, map(_GAIN.fullmatch, pieces)), None)
    return Project(
        repo=repo,
        url=_page(repo),
        description=one_line(row.xpath("string(./p)"), _DESCRIPTION_LENGTH),
        stars=int(stars) if re.fullmatch(r"\d{1,9}", stars) else None,
        stars_gained=int(gain[1].replace(",", "")) if gain else None,
        gain_days=_DAYS[gain[2]] if gain else None,
    )
