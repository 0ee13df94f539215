"""An invented day of news, served on loopback so that the real pipeline runs with no network."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from reporter.resources import CONFIG, overrides_in_use, read_yaml
from reporter.settings import Briefing, Settings
from reporter.settings.sections import Endpoints

_FOLDER = CONFIG / "sample"
_AS_OF = datetime(2026, 3, 10, tzinfo=UTC)


@contextmanager
def sample_day(
    data_dir: Path, languages: Sequence[str] = ()
) -> Iterator[tuple[Settings, datetime]]:
    """The settings that read the sample, and the time up to which it has news."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=_FOLDER)) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        given = read_yaml(_FOLDER / "briefing.yaml")
        given["languages"] = languages or given["languages"]
        briefing = Briefing(**given | {"feeds": [f"{address}/{name}" for name in given["feeds"]]})
        # Constructing skips the environment, which may name a model, mail server or database.
        settings = Settings.model_construct(
            briefings={"sample": briefing},
            data_dir=(data_dir / "sample").absolute(),
            overrides=overrides_in_use(),
            endpoints=Endpoints(**dict.fromkeys(Endpoints.model_fields, address)),
            github_token=None,
            sentry_dsn=None,
        )
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield settings, _AS_OF
        finally:
            server.shutdown()


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        return super().translate_path("/trending.html" if path.startswith("/trending") else path)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not the user's concern."""
