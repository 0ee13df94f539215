"""The idle service's memory and CPU, its growth over many runs, and how fast it stops (Linux).

    python -m benchmarks.idle [--runs 100] [--cut-short]

Each run is a real one: the settings are reloaded with a new briefing that is due, and the service
reads a loopback feed, makes the edition in a child process and mails it to a loopback server.
With --cut-short all runs after the first are ended at `run_timeout`, and mail the operator instead.
"""

import argparse
import contextlib
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.support.service import Feed, Served, briefing, eventually
from tests.support.smtp import MailServer

LIMIT_MB = 120
QUIET_SECONDS = 20


def measure(pid: int, moment: str) -> float:
    time.sleep(2)
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    megabytes, files = int(status["VmRSS"]) / 1024, len(list(Path(f"/proc/{pid}/fd").iterdir()))
    print(f"{moment:>16}: {megabytes:.1f} MB, {status['Threads']} threads, {files} files")
    return megabytes


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main(runs: int, cut_short: bool) -> bool:
    with Feed() as feed, MailServer() as mail:
        briefings = {}

        def settings(name: str, hours_ago: int = 1) -> dict[str, object]:
            details = {"recipients": "reader@example.com", "read_articles": False}
            briefings[name] = briefing(feed.url, hours_ago=hours_ago, **details)
            return {
                "briefings": briefings,
                "smtp": mail.settings(),
                "operator": "operator@example.com",
                "run_timeout": 0.05 if cut_short and mail.received else 600,
            }

        with Served("service", settings("idle", hours_ago=13)) as service:
            pid = service.process.pid
            service.get("/healthz").raise_for_status()
            sizes = [measure(pid, "at the start")]
            before = cpu_seconds(pid)
            time.sleep(QUIET_SECONDS)
            print(f"{'idle CPU':>16}: {(cpu_seconds(pid) - before) / QUIET_SECONDS:.1%} of a core")
            for run in range(1, runs + 1):
                service.configure(settings(f"run{run}"))
                eventually(lambda run=run: len(mail.received) == run, seconds=600)
                service.get("/metrics").raise_for_status()
                if run in (1, runs) or run % 10 == 0:
                    sizes.append(measure(pid, f"after {run} runs"))
            asked = time.monotonic()
            service.process.terminate()
            service.process.wait()
            print(f"{'stopped in':>16}: {time.monotonic() - asked:.1f} s")
    return max(sizes) < LIMIT_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--cut-short", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.exit(0 if main(options.runs, options.cut_short) else 1)
