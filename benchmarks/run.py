"""A recorded day through the real crews: requests, tokens, wall time and memory, beside the floor.

    python -m benchmarks.run [--shared FOLDER] [--repeat N]

The model is scripted. Sources and articles answer after 0.3 s. Rate and per-host limits are
lifted, since the feeds share a host. Memory is read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from statistics import median

from tests.support.model import Model

DAY = date(2025, 5, 21)
BEAT = "globe"
FETCH = 0.3
LATENCIES = {"1 s": lambda tokens: 1.0, "0.4 s + 100 tokens/s": lambda tokens: 0.4 + tokens / 100}


def replayed(shared):
    """The recorded day with its articles."""
    sys.path.insert(0, str(shared / "tools"))
    import replay

    web, mail = replay.Web(DAY, latency=FETCH, beat=BEAT), replay.Mail()
    return lambda folder: replay.config(web, mail, folder)


def megabytes(pid):
    """Of a process and its children, with shared pages counted once."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return int(re.search(r"Pss: +(\d+)", rollup)[1]) / 1024 + sum(map(megabytes, children))
    except (OSError, TypeError):
        return 0


def measured(command):
    began, peak = time.monotonic(), 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.returncode is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        output.seek(0)
        return time.monotonic() - began, peak, output.read()


def import_seconds():
    os.environ["CREWAI_DISABLE_TELEMETRY"] = "true"
    timed = "import os, time; t = time.time(); import crewai; print(time.time() - t)"
    return float(measured([sys.executable, "-u", "-c", f"{timed}; os._exit(0)"])[2])


def longest_chain(calls, process):
    """How many calls must wait for one another, and how long the slowest such chain takes."""
    stages = {}
    for number, (task, seconds) in enumerate(calls):
        if process == "sequential" or task == "manage_analysis":
            stage = number
        else:
            # Both picks are one stage.
            stage = task.partition("_")[0]
        stages[stage] = max(stages.get(stage, 0), seconds)
    return len(stages), sum(stages.values())


def run(config_for, process, latency, languages=("en", "zh")):
    calls = []

    def seconds(asked, tokens):
        calls.append((asked.task, latency(tokens)))
        return calls[-1][1]

    with tempfile.TemporaryDirectory() as folder, Model(seconds) as model:
        config = config_for(Path(folder, "data"))
        config["fetch"] = {"per_host": 1000, "allow_private": True}
        config["briefings"][BEAT]["languages"] = languages
        if process:
            config["llm"] = model.settings(process=process)
        Path(folder, "reporter.yaml").write_text(json.dumps(config))
        options = ["--config", f"{folder}/reporter.yaml", "--as-of", f"{DAY}T23:59:59Z", "--json"]
        importing = import_seconds()
        wall, memory, output = measured([sys.executable, "-m", "reporter", "once", *options])
    (edition,) = json.loads(output)["editions"]
    assert edition["mail"]["sent"] == 1, edition["reason"]
    assert not edition["stand_ins"], edition["stand_ins"]
    assert not model.asked_to("revise"), "the gate sent back a scripted sentence"
    in_series, waiting = longest_chain(calls, process)
    # The feeds, then robots.txt, then the pages.
    floor = importing + FETCH * 3 + waiting
    return {
        "items": edition["items"],
        "requests": edition["llm"]["requests"],
        "in series": in_series,
        "tokens in": edition["llm"]["input_tokens"],
        "tokens out": edition["llm"]["output_tokens"],
        "import s": importing,
        "wall s": wall,
        "floor s": floor,
        "wall/floor": wall / floor,
        "peak MB": round(memory),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--repeat", type=int, default=3, help="report the median of so many runs")
    parser.add_argument("--only", default="", help="only the cases with these words in their name")
    args = parser.parse_args()
    if not args.shared.is_dir():
        sys.exit(f"Skipped: the recorded data is not in {args.shared}.")
    day = replayed(args.shared)
    cases = {"no model": (day, None, None)}
    for name, latency in LATENCIES.items():
        for process in ("parallel", "sequential", "hierarchical"):
            cases[f"{process}, {name}"] = (day, process, latency)
    cases["one language, 1 s"] = (day, "parallel", LATENCIES["1 s"], ["en"])
    heading = True
    for name, case in cases.items():
        if args.only in name:
            runs = [run(*case) for _ in range(args.repeat)]
            if heading:
                print(f"| Case | {' | '.join(runs[0])} |\n|{'---|' * (len(runs[0]) + 1)}")
                heading = False
            cells = (f"{round(median(one[key] for one in runs), 2):,}" for key in runs[0])
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
