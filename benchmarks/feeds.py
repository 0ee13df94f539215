"""Many feeds of 50 items, each on a loopback host of its own, and one in fifty hanging.

    python -m benchmarks.feeds [--edition] [200 2000]

Runs `reporter collect` twice, or with `--edition` `reporter once`, with the default limits. Every
item is of the last 24 hours. The server's own work is not counted. Needs Linux, where all of
127.0.0.0/8 is loopback.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import socket
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from itertools import accumulate, product
from multiprocessing import Event, Process
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.web import entry, rss

NOW = datetime.now(UTC)
ITEMS, HANGING, SHARED_STORIES = 50, 50, 300
SYLLABLES = [first + second for first, second in product("bdfgklmnprstv", "aeiou")]
WORDS = ["".join(parts) for parts in product(SYLLABLES, SYLLABLES, ["", "n", "ra", "sol", "tic"])]
random.Random(0).shuffle(WORDS)
ZIPF = list(accumulate(1 / (rank + 20) for rank in range(len(WORDS))))


def sentence(chance: random.Random) -> str:
    name, *rest = chance.choices(WORDS, cum_weights=ZIPF, k=9)
    return "{} says that the {} {} will {} its {} {} in a {} of {} {}".format(name.title(), *rest)


def feed(number: int) -> bytes:
    """One item in ten tells a story that other feeds tell too."""
    own, entries = random.Random(number), []
    for place in range(ITEMS):
        story = random.Random(f"story {own.randrange(SHARED_STORIES)}") if place % 10 == 0 else own
        title = sentence(story)
        text = "".join(f"<p>{sentence(chance)}.</p>" for chance in (story, story, own, own, own))
        published = NOW - timedelta(hours=23 * (place + own.random()) / ITEMS)
        link = f"https://outlet{number}.example/{place}"
        entries.append(entry(title, published, link=link, text=text))
    return rss(*entries, title=f"Outlet {number}").encode()


def host(number: int) -> str:
    return f"127.1.{number // 250}.{number % 250 + 1}"


def serve(count: int, port: int, ready) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        request = await reader.readuntil(b"\r\n\r\n")
        number = int(request.split()[1][1:])
        if number % HANGING == 1:
            await reader.read()
        elif b"if-none-match" in request.lower():
            writer.write(b"HTTP/1.1 304 Not Modified\r\n\r\n")
        else:
            writer.write(b'HTTP/1.1 200 OK\r\nETag: "1"\r\n\r\n' + feed(number))
        writer.close()

    async def listen() -> None:
        server = await asyncio.start_server(answer, list(map(host, range(count))), port)
        ready.set()
        await server.serve_forever()

    resource.setrlimit(resource.RLIMIT_NOFILE, (count + 1000,) * 2)
    asyncio.run(listen())


def run(label: str, command: str, config: Path, count: int) -> None:
    arguments = [sys.executable, "-m", "reporter", command, "--json", "--config", str(config)]
    start = time.monotonic()
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        result = json.load(process.stdout)
        used = os.wait4(process.pid, 0)[2]
    result = result["editions"][0] if command == "once" else result
    numbers = {host(number): number for number in range(count)}
    failed = [numbers[urlsplit(failure["source"]).hostname] for failure in result["failed_sources"]]
    print(
        f"{count} feeds, {label}: {used.ru_utime + used.ru_stime:.1f} s of processor, "
        f"{time.monotonic() - start:.0f} s in all, {used.ru_maxrss / 1024:.0f} MB; "
        f"{len(failed)} failed, {sum(n % HANGING != 1 for n in failed)} of them healthy",
        *([f"; {result['state']} from {result['items']} items"] if command == "once" else []),
        sep="",
    )


def measure(count: int, edition: bool) -> None:
    with socket.create_server((host(0), 0)) as free:
        port = free.getsockname()[1]
    server = Process(target=serve, args=(count, port, ready := Event()), daemon=True)
    server.start()
    assert ready.wait(60), "the server did not start"
    feeds = [f"http://{host(number)}:{port}/{number}" for number in range(count)]
    briefing = {"topic": "The day's news", "feeds": feeds, "read_articles": False}
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "reporter.yaml")
        config.write_text(json.dumps({"data_dir": folder, "briefings": {"news": briefing}}))
        for label in ["edition"] if edition else ["new", "unchanged"]:
            run(label, "once" if edition else "collect", config, count)
    server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("counts", nargs="*", type=int, default=[200, 2000])
    parser.add_argument("--edition", action="store_true")
    options = parser.parse_args()
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.0/8"
    for count in options.counts:
        measure(count, options.edition)
