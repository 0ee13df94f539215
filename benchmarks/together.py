"""The memory of the service and its runs while many briefings are due at once (Linux).

    python -m benchmarks.together [--briefings 20]

Each reads a feed of two stories on loopback, and is written by a stand-in model.
"""

import argparse
import contextlib
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.support.model import Model
from tests.support.service import Feed, Served, briefing

LIMIT_MB = 1200


def family(pid: int) -> list[float]:
    """The resident megabytes of a process and of each of its children."""
    sizes = []
    for path in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            status = dict(re.findall(r"(\w+):\s+(\d+)", path.read_text()))
            if str(pid) in (status["Pid"], status["PPid"]):
                sizes.append(int(status.get("VmRSS", 0)) / 1024)
    return sizes


def main(count: int) -> bool:
    with Feed() as feed, Model() as model:
        briefings = {f"b{n}": briefing(feed.url, read_articles=False) for n in range(count)}
        with Served("service", {"briefings": briefings, "llm": model.settings()}) as service:
            peak = most = 0
            while len(ends := re.findall(r"The run ended: (\w+)", service.log)) < count:
                sizes = family(service.process.pid)
                peak, most = max(peak, sum(sizes)), max(most, len(sizes) - 1)
                time.sleep(0.5)
    published = ends.count("published")
    print(f"{published} of {count} published; at most {most} children and {peak:.0f} MB in all")
    return published == count and peak < LIMIT_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--briefings", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.exit(0 if main(options.briefings) else 1)
