import io
import os
import runpy
import socket
import subprocess
import sys
import time
import uuid
from contextlib import redirect_stdout
from pathlib import Path

import pytest
import sqlalchemy
from hypothesis import settings as hypothesis_settings

from reporter.resources import use_overrides
from reporter.store.database import Database

GUARD = Path(__file__).parent / "guard"
SHARED = Path(__file__).parents[2] / "shared"
POSTGRES = os.environ.get("TEST_POSTGRES_URL")

runpy.run_path(str(GUARD / "sitecustomize.py"))
os.environ["CREWAI_DISABLE_TELEMETRY"] = "true"
hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """An empty working folder, none of the developer's settings, and no way off this machine."""
    before = dict(os.environ)
    for name in before:
        ours = name.startswith(("REPORTER_", "OPENAI_", "SENTRY_", "GITHUB_TOKEN"))
        if ours or name.lower().endswith("_proxy"):
            del os.environ[name]
    refused = tmp_path_factory.getbasetemp() / f"refused-{uuid.uuid4().hex}"
    # Child processes run this checkout, whichever one is installed.
    path = os.pathsep.join(map(str, (GUARD, GUARD.parents[1])))
    os.environ.update(PYTHONPATH=path, TEST_REFUSED_LOG=str(refused))
    monkeypatch.chdir(tmp_path)
    yield
    use_overrides(None)
    os.environ.clear()
    os.environ.update(before)
    assert not refused.exists(), f"tried to reach {refused.read_text()}"


def pytest_generate_tests(metafunc):
    if POSTGRES and metafunc.definition.get_closest_marker("database"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def database_url(request):
    """None for SQLite. Tests marked `database` also get a fresh PostgreSQL one, if there is any."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    server = sqlalchemy.make_url(POSTGRES).set(drivername="postgresql+psycopg")
    admin = sqlalchemy.create_engine(server, isolation_level="AUTOCOMMIT")
    name = f"test_{uuid.uuid4().hex}"
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture
def db(tmp_path, database_url):
    database = Database(tmp_path / "data", database_url)
    yield database
    database.close()


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the recorded data is not beside this checkout")
    return SHARED


@pytest.fixture
def reporter():
    """Runs the command line in a process of its own."""

    def run(*args, **options):
        command = [sys.executable, "-m", "reporter", *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)

    return run


@pytest.fixture(scope="session")
def feeds_port():
    """The same in every world, since a copied edition has the addresses of its feeds."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
            held.setsockopt(socket.SOL_SOCKET, option, 1)
        yield held.getsockname()[1]


@pytest.fixture
def world(tmp_path, database_url, feeds_port):
    from tests.support.model import Model
    from tests.support.smtp import MailServer
    from tests.support.web import WebServer
    from tests.support.world import World

    with WebServer(port=feeds_port) as web, Model() as model, MailServer() as mail:
        yield World(tmp_path, web, model, mail, database_url)


@pytest.fixture(scope="session")
def crewai(tmp_path_factory):
    """CrewAI in this process, which spares a test the seconds that a child takes to import it."""
    from reporter.writing.crewai_adapter.loading import load_crewai

    load_crewai(tmp_path_factory.mktemp("crewai"))


@pytest.fixture
def no_child(crewai, monkeypatch):
    """The child's tasks run in this process, for tests that are not about the child."""
    from reporter.making import child

    def run(orders, *, stop=None, progress=None):
        deadline = time.monotonic() + orders.seconds
        progress = progress or (lambda *_: None)
        with redirect_stdout(io.StringIO()):  # CrewAI prints panels
            return orders.task(child.Context(orders.settings, orders.scratch, deadline, progress))

    monkeypatch.setattr(child, "run", run)
