"""Importing CrewAI without letting it into the user's home or environment."""

import gc
import importlib
import logging
import os
import sys
from pathlib import Path
from types import ModuleType


class _NoProvider(ModuleType):
    """CrewAI imports OpenAI's whole client, only to ask whether an agent's model is this class."""

    class OpenAICompletion: ...


def load_crewai(scratch: Path) -> None:
    """It writes a key under HOME, and fails where that is read-only; it also loads any `.env`."""
    if "crewai" in sys.modules:
        return
    provider = "crewai.llms.providers.openai.completion"
    sys.modules[provider] = _NoProvider(provider)
    os.environ["CREWAI_STORAGE_DIR"] = str(scratch)
    before = dict(os.environ)
    os.environ.update(HOME=str(scratch), PYTHON_DOTENV_DISABLED="1")
    gc.disable()  # What an import makes is there to stay, so sweeping it is time lost.
    try:
        importlib.import_module("crewai")
    finally:
        gc.freeze()
        gc.enable()
        os.environ.clear()
        os.environ.update(before)
    # The gateway logs each failure once, with its cause.
    logging.getLogger("crewai").setLevel(logging.CRITICAL)
