"""A self-hosted daily briefing. The command line is the public surface; modules are internal."""

import os
import sys

__version__ = "0.1.0"

# CrewAI reads these when it is first imported, and calls home unless they are set by then.
os.environ.update(
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_TRACING_ENABLED="false",
    CREWAI_DISABLE_VERSION_CHECK="true",
)
# Or httpx loads a command line of its own, with rich and pygments, into every process.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
