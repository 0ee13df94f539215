"""A plugin that spares the tests work which a process does once, and each test would repeat."""

import gc
import pickle
import shutil
import threading
from contextlib import suppress
from functools import cache

import jinja2
import pytest
import typer.main
from sqlalchemy import Engine, event

from reporter import resources
from reporter.store.database import FILE_NAME, Database

# Imports leave a million lasting objects, and the default setting sweeps them again and again.
gc.set_threshold(100_000, 20, 100)


def pytest_sessionfinish():
    gc.freeze()  # pytest sweeps five more times as it exits.


class _Statements(dict):
    """Compiled SQL for all SQLite engines. SQLAlchemy starts a key with one engine's dialect."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _Statements()
_COPYING = threading.Lock()


@event.listens_for(Engine, "engine_connect")
def _spare_sqlite(connection):
    if connection.dialect.name == "sqlite":
        connection.execution_options(compiled_cache=_STATEMENTS)
        # No test cuts the power, and a killed process loses nothing that it has written.
        if "unsynced" not in connection.info:
            connection.connection.dbapi_connection.execute("PRAGMA synchronous = OFF")
            connection.info["unsynced"] = True


@pytest.fixture(scope="session", autouse=True)
def _parsed_once():
    """The same YAML is parsed once, the same prompt compiled once, and the commands built once."""
    parse, compile_, code = resources.parse_yaml, jinja2.Environment.compile, {}
    parsed = cache(lambda text, path: pickle.dumps(parse(text, path)))

    def compiled(jinja, *args, **options):
        key = (*args, *options.items(), jinja.lexer, jinja.autoescape)
        return code.get(key) or code.setdefault(key, compile_(jinja, *args, **options))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resources, "parse_yaml", lambda *args: pickle.loads(parsed(*args)))
        patch.setattr(jinja2.Environment, "compile", compiled)
        patch.setattr(typer.main, "get_group", cache(typer.main.get_group))
        yield


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    Database(folder).close()
    return folder / FILE_NAME


@pytest.fixture(autouse=True)
def _migrated_once(request, _migrated, monkeypatch):
    """A new SQLite database starts as a copy of a migrated one, except in the store's own tests."""
    if request.path.parent.name == "store":
        return
    opened = Database.__init__

    def open_a_copy(self, folder, url=None):
        with _COPYING, suppress(OSError):  # The product has its own words for a bad folder.
            if not url and not (folder / FILE_NAME).exists():
                folder.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(_migrated, folder / FILE_NAME)
        opened(self, folder, url)

    monkeypatch.setattr(Database, "__init__", open_a_copy)
