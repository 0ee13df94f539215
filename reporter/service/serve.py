"""The long-running service, under settings that follow their file."""

import logging
import os
import shutil
import signal
import socket
import threading
from datetime import UTC, datetime
from pathlib import Path
from types import FrameType

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from reporter.app import App
from reporter.editions.schedule import next_run
from reporter.editions.transitions import pass_time
from reporter.errors import ReporterError, StoreError, UsageError
from reporter.monitoring import configure_logging, report_error, start_sentry
from reporter.service.duties import Alarm, Duty, Failures, Poller, Runs, Sender
from reporter.service.metrics import health_routes, metrics
from reporter.settings import Settings, Web, load_settings
from reporter.store.database import Database
from reporter.web.app import create_app

log = logging.getLogger(__name__)

# Docker kills a container 10 seconds after asking it to stop.
STOP_SECONDS = 8.5
LEAST_FREE_BYTES = 1_000_000


def serve(path: Path) -> None:
    """Returns after SIGTERM or SIGINT."""
    live = LiveSettings(path)
    listener = _listen(live.current.web)
    configure_logging(live.current)
    start_sentry(live.current)
    db = Database.open(live.current)
    service = Service(db, live)
    routes = health_routes(service.problems, lambda: metrics(App(live.current, db).status(limit=1)))
    config = uvicorn.Config(
        _reporting(create_app(db, lambda: live.current, routes, mail_patience=4)),
        log_config=None,
        access_log=False,  # Paths hold the tokens of signed links.
        proxy_headers=False,  # The pages know which proxies to believe.
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    server = _Server(config, service.stop)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, server.handle_exit)
    log.info("Listening on %s, port %d.", *listener.getsockname()[:2])
    service.start()
    try:
        server.run([listener])
    finally:
        service.close()
        db.close()
    log.info("Stopped.")


class LiveSettings:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = self._tried = self._content()
        self.current = load_settings(path)

    def refresh(self) -> bool:
        """Whether the settings changed. Each version of the file is tried once."""
        before, self._seen = self._seen, self._content()
        # A file must look the same twice, since half of one can be valid too.
        if self._seen != before or self._seen == self._tried:
            return False
        self._tried = self._seen
        try:
            settings = self._without_restart(load_settings(self._path))
            start_sentry(settings)
        except UsageError as error:
            log.error("The settings in use stay, because the new ones are broken: %s", error)
            report_error(error)
            return False
        configure_logging(settings)
        self.current = settings
        log.info("Reloaded %s.", self._path)
        return True

    def _content(self) -> bytes | None:
        try:
            return self._path.read_bytes()
        except OSError:
            return None

    def _without_restart(self, new: Settings) -> Settings:
        """The database and the socket are open, so the settings behind them stay."""
        old = self.current
        store = {"data_dir": old.data_dir, "database_url": old.database_url}
        socket = {"host": old.web.host, "port": old.web.port}
        changed = [key for key, value in store.items() if getattr(new, key) != value]
        changed += [f"web.{key}" for key, value in socket.items() if getattr(new.web, key) != value]
        if new.web.prefix != old.web.prefix:
            changed.append("the path in web.public_url")
        if changed:
            log.warning("Restart the service to change %s.", " and ".join(changed))
        return new.model_copy(update={**store, "web": new.web.model_copy(update=socket)})


class Service:
    """Everything but the pages."""

    def __init__(self, db: Database, live: LiveSettings, *, patience: float = 20) -> None:
        """`patience` is the seconds for which the database may be silent and count as healthy."""
        self._patience = patience
        self.stop = threading.Event()
        self._db, self._live = db, live
        self._alarm = Alarm()
        self._runs = Runs(db, self.stop)
        self._failures = Failures()
        self._scheduler = Duty("The scheduler", self._schedule, self.stop, every=0.25)
        self._outbox = Sender(db, lambda: live.current, self.stop)
        self._sender = Duty("The sender", self._send, self.stop, every=1)
        poller = Poller(db, self.stop)
        self._poller = Duty("Polling", lambda: poller.poll_due(live.current), self.stop, every=1)
        self._store = Duty("The database", self._probe, self.stop, every=5)

    def start(self) -> None:
        self._plan()
        for duty in (self._scheduler, self._sender, self._poller, self._store):
            duty.start()

    def close(self) -> None:
        """Ends the runs, which resume at the next start, and finishes the messages in flight."""
        self.stop.set()
        for duty in (self._scheduler, self._sender, self._poller, self._store):
            duty.join()
        self._runs.join()
        self._alarm.close()

    def problems(self) -> list[str]:
        found = (
            self._scheduler.problem(patience=120),
            self._sender.problem(patience=2 * self._patience),
            self._store.problem(patience=self._patience),
        )
        return [problem for problem in found if problem]

    def _plan(self) -> None:
        self._alarm.set(self._live.current)
        for name, briefing in self._live.current.briefings.items():
            for kind in briefing.kinds:
                when = next_run(briefing.timed_for(kind), datetime.now(UTC))
                what = "run" if kind == "daily" else "weekly review"
                log.info("The next %s of %s is at %s.", what, name, f"{when:%Y-%m-%d %H:%M %Z}")

    def _schedule(self) -> None:
        if self._live.refresh():
            self._plan()
        if not self._alarm.has_rung():
            return
        settings, now = self._live.current, datetime.now(UTC)
        self._runs.start_due(settings, now)
        with self._failures.caught("Releasing overdue editions"):
            pass_time(self._db, settings, now)
        with self._failures.caught("Alerting the operator"):
            App(settings, self._db).alert(on_schedule=True)

    def _send(self) -> None:
        self._outbox.send_due(self._sender.beat)

    def _probe(self) -> None:
        """Takes the writer's turn, since reading still works when writing is stuck."""
        with self._db.write() as connection:
            connection.exec_driver_sql("SELECT 1")
        if shutil.disk_usage(self._db.folder).free < LEAST_FREE_BYTES:
            raise StoreError(f"The disk that holds {self._db.folder} is full. Free some space.")


class _Server(uvicorn.Server):
    """Passes a signal on at once, rather than after the last page is served."""

    def __init__(self, config: uvicorn.Config, stop: threading.Event) -> None:
        super().__init__(config)
        self._stop = stop

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.should_exit:
            return
        self.should_exit = True
        self._stop.set()
        # What hangs past the deadline is in the database, and is taken up at the next start.
        deadline = threading.Timer(STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()


def _listen(web: Web) -> socket.socket:
    family = socket.AF_INET6 if ":" in web.host else socket.AF_INET
    try:
        return socket.create_server((web.host, web.port), family=family)
    except OSError as error:
        cause = f"Cannot listen on {web.host}, port {web.port}: {error.strerror}."
        raise ReporterError(f"{cause} Change web.host or web.port.") from None


def _reporting(app: ASGIApp) -> ASGIApp:
    async def reporting(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except Exception as error:
            report_error(error)
            raise

    return reporting
