"""A whole page from the lines that passed the gate, with the sources' own words in the gaps."""

from collections.abc import Collection

from reporter.checks.gate import Draft
from reporter.records import Line, Material, Role, Story
from reporter.writing.extraction.page import Extraction

# After these verdicts the source is the trouble, so its own words must not run either.
UNFIT = ("accusation", "planted")


def lay_out(
    draft: Draft, material: Material, full: Collection[str], extraction: Extraction
) -> list[Line]:
    passed, language = draft.lines("passed"), draft.language

    def written(*roles: Role, about: str = "") -> list[Line]:
        return [line for line in passed if line.role in roles and line.about == about]

    unfit = unfit_subjects(draft, material)
    drafted = {(slot.line.role, slot.line.about) for slot in draft.slots}

    def story_lines(story: Story) -> list[Line]:
        brief = story.id not in full or ("brief", story.id) in drafted
        quoted = extraction.tell(story, material, language, brief=brief)
        if story.id in unfit:
            quoted = []
        if brief:
            return written("brief", about=story.id) or quoted
        headline, body = written("headline", about=story.id), written("body", about=story.id)
        if _first_is_cut(draft, "body", story.id):
            body = []
        if not headline:
            headline = [line for line in quoted if line.role == "headline"]
            if not headline:
                return quoted
        body = body or [line for line in quoted if line.role == "body"]
        return [*headline, *body, *written("why", about=story.id)]

    stories = [line for story in material.stories for line in story_lines(story)]
    projects = [
        line
        for project in material.every_project
        for line in written("project", about=project.repo)
        or ([] if project.repo in unfit else extraction.describe(project, material, language))
    ]
    subject = written("subject", "preheader")
    if not written("subject"):
        subject = extraction.subject([*stories, *projects], language)
    summary = [] if _first_is_cut(draft, "summary", "") else written("summary")
    points = [*written("trend"), *written("upcoming"), *written("action")]
    return [*subject, *summary, *stories, *projects, *points]


def unfit_subjects(draft: Draft, material: Material) -> set[str]:
    """The stories and projects behind any line that was ruled unfit, the subject's included."""
    ruled = [v.line for v in draft.verdicts if any(p.kind in UNFIT for p in v.problems)]
    cited = {number for line in ruled for number in line.cites}
    return {line.about for line in ruled} | {s.about for s in material.evidence if s.id in cited}


def _first_is_cut(draft: Draft, role: Role, about: str) -> bool:
    """A second sentence may lean on the first ("It also..."), and mislead without it."""
    slots = (s for s in draft.slots if s.line.role == role and s.line.about == about)
    return any(slot.state != "passed" for slot in list(slots)[:1])
