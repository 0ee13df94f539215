"""Writing and checking one story outside a run, as the run did the others."""

from reporter.editions.assembly import assembled
from reporter.editions.checkpoints import Checkpoints
from reporter.editions.child import Context
from reporter.editions.editing.added_story import Wish
from reporter.errors import ReporterError
from reporter.parallel import each
from reporter.records import Edition, Material, Story, story_id
from reporter.sources.articles import read_articles, read_link
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.stories.evidence import to_read, with_evidence
from reporter.weekly.review import tell_affair
from reporter.writing.answers import NO_ANALYSIS
from reporter.writing.desk import Desk


def tell(
    db: Database, context: Context, row: EditionRow, edition: Edition, wish: Wish
) -> tuple[Story, Edition]:
    """The story, and an edition of it alone, in the languages of `edition`."""
    settings, languages = context.settings, list(edition.pages)
    desk = Desk(settings, row.briefing, Checkpoints(db, row), context.model_seconds)
    if row.kind == "weekly" and isinstance(wish.source, Story):
        return wish.source, tell_affair(db, desk, row, edition, wish.source)
    articles = {}
    if isinstance(story := wish.source, str):
        item = read_link(story, settings.fetch)
        story = Story(id=story_id([item]), items=(item,), why="An editor added it.")
        articles = {item.url: item.summary}
    material = Material(
        stories=(story.but(brief_only=wish.brief),),
        places=1,
        cutoff=edition.cutoff.astimezone(desk.briefing.zone),
    )
    if desk.briefing.read_articles and not articles:
        articles = read_articles(to_read(material, languages), settings.fetch)
    material = with_evidence(material, articles, languages, desk.room)
    written = each(lambda code: desk.write(material, NO_ANALYSIS, code, alone=True), languages)
    drafts, pages = desk.checked(written, material), {}
    for draft in drafts:
        lines = [line for line in desk.page(draft, material, NO_ANALYSIS) if line.about == story.id]
        if not lines:
            page = f"the {draft.language} page"
            raise ReporterError(f"Nothing of this story passed the checks on {page}.")
        pages[draft.language] = lines
    told = assembled(desk, row.date, material, drafts, pages)
    return story, told.but(articles_read=len(articles))
