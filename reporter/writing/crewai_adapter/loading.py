"""Importing CrewAI without letting it into the user's home, environment or terminal."""

import importlib
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType


def load_crewai(scratch: Path) -> None:
    """It writes a key under HOME, and fails where that is read-only; it also loads any `.env`."""
    os.environ["CREWAI_STORAGE_DIR"] = str(scratch)
    before = dict(os.environ)
    os.environ.update(HOME=str(scratch), PYTHON_DOTENV_DISABLED="1")
    _leave_out_openai()
    try:
        importlib.import_module("crewai")
    finally:
        os.environ.clear()
        os.environ.update(before)
    # The gateway logs each failure once, with its cause.
    logging.getLogger("crewai").setLevel(logging.CRITICAL)


def _leave_out_openai() -> None:
    """CrewAI loads that SDK, a third of its import, for one isinstance. The gateway needs none."""
    stand_in = ModuleType("crewai.llms.providers.openai.completion")
    vars(stand_in)["OpenAICompletion"] = type("OpenAICompletion", (), {})
    sys.modules.setdefault(stand_in.__name__, stand_in)


@contextmanager
def crewai_at_hand(folder: Path | None = None) -> Iterator[None]:
    """For commands that use it in their own process, and keep standard output for results."""
    with (
        TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch,
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
    ):
        load_crewai(Path(scratch))
        yield
