"""Importing CrewAI without letting it into the user's home or environment."""

import importlib
import logging
import os
import sys
from pathlib import Path


def load_crewai(scratch: Path) -> None:
    """It writes a key under HOME, and fails where that is read-only; it also loads any `.env`."""
    if "crewai" in sys.modules:
        return
    os.environ["CREWAI_STORAGE_DIR"] = str(scratch)
    before = dict(os.environ)
    os.environ.update(HOME=str(scratch), PYTHON_DOTENV_DISABLED="1")
    try:
        importlib.import_module("crewai")
    finally:
        os.environ.clear()
        os.environ.update(before)
    # The gateway logs each failure once, with its cause.
    logging.getLogger("crewai").setLevel(logging.CRITICAL)
