"""Writing and checking one story outside a run, as the run did the others."""

from reporter.editions.checkpoints import Checkpoints
from reporter.editions.child import Context
from reporter.editions.editing.added_story import Wish
from reporter.editions.gathering import recalled
from reporter.editions.weekly import tell_affair
from reporter.errors import ReporterError
from reporter.language.names import Glossary
from reporter.parallel import each
from reporter.records import Edition, Entry, Line, Story, Verdict
from reporter.sources.articles import read_articles, read_link
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.stories.evidence import articles_to_read, assemble
from reporter.stories.outlets import link
from reporter.writing.answers import NO_ANALYSIS
from reporter.writing.tasks import model_tasks
from reporter.writing.writer import Writer


def tell(
    db: Database, context: Context, row: EditionRow, edition: Edition, wish: Wish
) -> tuple[Story, Edition]:
    """The story, and an edition of it alone, in the languages of `edition`."""
    settings, glossary = context.settings, Glossary.load(context.settings.overrides)
    briefing = settings.briefings[row.briefing]
    if row.kind == "weekly" and isinstance(wish.source, Story):
        return wish.source, tell_affair(db, briefing, glossary, row, edition, wish.source)
    if isinstance(wish.source, str):
        item = read_link(wish.source, settings.fetch)
        story = Story(id=wish.id, items=(item,), why="An editor added it.")
        articles = {item.url: item.summary}
    else:
        story = wish.source
        wanted = articles_to_read([story], briefing)
        articles = read_articles([i for i in story.items if i.url in wanted], settings.fetch)
    material = assemble([story], (), (), (), articles, briefing, glossary)
    material = material.but(earlier=recalled(db, row, [story], glossary))
    if wish.brief:
        material = material.but(stories=(story.but(brief_only=True),))
    tasks = None
    if settings.llm:
        tasks = model_tasks(settings, row.briefing, Checkpoints(db, row), context.model_seconds)
    writer = Writer(briefing, glossary, tasks)

    def page(language: str) -> tuple[tuple[Line, ...], tuple[Verdict, ...]]:
        draft = writer.write(material, NO_ANALYSIS, language, stories_only=True)
        draft = draft.but(slots=tuple(s for s in draft.slots if s.line.about == story.id))
        while (draft := writer.review(draft, material)).needs_revision:
            draft = writer.revise(draft, material)
        lines = tuple(line for line in writer.page(draft, material) if line.about == story.id)
        if not lines:
            raise ReporterError(f"Nothing of this story passed the checks on the {language} page.")
        return lines, draft.verdicts

    written = dict(zip(edition.pages, each(page, list(edition.pages)), strict=True))
    links = tuple({item.url: link(item) for item in story.items}.values())
    return story, edition.but(
        pages={language: lines for language, (lines, _) in written.items()},
        stories=(
            Entry(
                id=story.id,
                links=links,
                update=story.update,
                earlier=material.told_before(story.id),
            ),
        ),
        evidence=material.evidence,
        verdicts=tuple(verdict for _, verdicts in written.values() for verdict in verdicts),
        articles_read=len(articles),
    )
