import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from reporter.errors import StoreError
from reporter.store import migrations
from reporter.store.database import FILE_NAME, Database


@pytest.mark.database
def test_the_migrations_make_the_tables_that_the_code_expects(db):
    with db.read() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_name": migrations.is_modelled}
        )
        assert compare_metadata(context, migrations.every_table()) == []
        scripts = ScriptDirectory.from_config(migrations.alembic_config(connection))
    assert scripts.get_heads() == [migrations.HEAD]


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my notes " * 100)
    with pytest.raises(StoreError, match=FILE_NAME):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my notes " * 100


@pytest.mark.database
def test_a_lock_is_free_once_its_holder_is_killed(db, database_url):
    hold = (
        "import pathlib, sys; from reporter.store.database import Database\n"
        f"with Database(pathlib.Path({str(db.folder)!r}), {database_url!r}).lock('job'):\n"
        "    print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as holder:
        holder.stdout.readline()
        with db.lock("job", wait=False) as taken:
            assert not taken
        holder.kill()
    with db.lock("job") as taken:
        assert taken
