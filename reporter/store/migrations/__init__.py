"""Bringing a database up to this release's tables. Alembic is loaded only when there is work."""

import importlib
import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, MetaData, inspect, text

import reporter.store
from reporter.errors import StoreError
from reporter.store.schema import metadata

if TYPE_CHECKING:
    from alembic.config import Config

HEAD = "0009"
"""Migrations are numbered in order."""


def every_table() -> MetaData:
    for module in pkgutil.iter_modules(reporter.store.__path__):
        importlib.import_module(f"reporter.store.{module.name}")
    return metadata


def is_modelled(name: str | None, *_: object) -> bool:
    """For Alembic's comparisons: the full-text tables differ by database, and have no model."""
    return not (name or "").startswith("full_text")


def is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    version = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if version > HEAD:
        raise StoreError(
            f"The database is from a newer release (format {version}; this one reads {HEAD}), and "
            "was left untouched. Upgrade reporter, or restore a backup."
        )
    return version == HEAD


def upgrade(connection: Connection) -> None:
    from alembic import command

    command.upgrade(alembic_config(connection), HEAD)


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
