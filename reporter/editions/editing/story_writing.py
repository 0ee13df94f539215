"""Writing and checking one story outside a run, as the run did the others."""

from reporter.editions.assembly import told_alone
from reporter.editions.checkpoints import Checkpoints
from reporter.editions.child import Context
from reporter.editions.editing.added_story import Wish
from reporter.records import Edition, Story, story_id
from reporter.sources.articles import read_link
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.weekly.review import tell_affair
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
    sized = story.but(brief_only=wish.brief)
    told = told_alone(desk, settings.fetch, sized, edition.cutoff, languages, articles)
    return story, told.but(date=row.date)
