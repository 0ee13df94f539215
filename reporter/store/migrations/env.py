"""Run by Alembic, inside the caller's transaction."""

from typing import Any, Literal

from alembic import context

from reporter.store.migrations import is_modelled
from reporter.store.schema import Instant, metadata


def _render(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration must not import the product, which goes on changing."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, Instant) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    include_name=is_modelled,
    render_as_batch=True,
    render_item=_render,
)
context.run_migrations()
