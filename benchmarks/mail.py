"""Mail to a sink on loopback, with the stored rows on and the rate limit lifted.

    python -m benchmarks.mail [--subscribers 10000 100000] [--database-url URL]

Uses Postfix's smtp-sink and smtp-source if they are on PATH, and else a small sink of its own.
Each list is sent by a fresh process, so that its peak memory is its own.
"""

import argparse
import asyncio
import email.policy
import multiprocessing
import os
import shutil
import socket
import socketserver
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from pathlib import Path

import aiosmtplib

from reporter.delivery.enqueue import owe_edition
from reporter.delivery.sending import send_owed
from reporter.editions.report_files import ReportFiles
from reporter.settings import Settings
from reporter.store import editions, outbox, subscribers
from reporter.store.database import Database
from tests.support.editions import long_edition

CONNECTIONS = 4
SENDER = "daily@example.com"
EDITION = long_edition(stories=10, outlets=3, path_length=40)


class Sink(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 sink\r\n")
        while line := self.rfile.readline():
            if line.startswith(b"DATA"):
                self.wfile.write(b"354 go\r\n")
                tail = b""
                while not tail.endswith(b"\r\n.\r\n") and (more := self.rfile.read1()):
                    tail = tail[-4:] + more
            self.wfile.write(b"221 bye\r\n" if line.startswith(b"QUIT") else b"250 ok\r\n")


def run_sink(port):
    if program := shutil.which("smtp-sink"):
        user = ["-u", "nobody"] if os.getuid() == 0 else []
        os.execv(program, [program, *user, f"127.0.0.1:{port}", "128"])
    socketserver.ThreadingTCPServer(("127.0.0.1", port), Sink).serve_forever()


@contextmanager
def sink():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = multiprocessing.Process(target=run_sink, args=(port,))
    process.start()
    try:
        while process.is_alive():
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        yield port
    finally:
        process.kill()


def settings_for(folder, port, database_url=None):
    smtp = {"host": "127.0.0.1", "port": port, "security": "none", "sender": SENDER}
    return Settings(
        data_dir=folder,
        database_url=database_url,
        smtp=smtp | {"per_second": 1e6, "connections": CONNECTIONS},
        web={"public_url": "https://daily.example.com"},
        briefings={folder.name: {"topic": "AI", "feeds": ["http://127.0.0.1:9/feed"]}},
    )


def timed(work, count):
    """Messages a second, and this process's milliseconds of CPU for each."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return count / (time.perf_counter() - wall), (time.process_time() - cpu) * 1000 / count


def mail_a_list(settings, count):
    db, (briefing,) = Database.open(settings), settings.briefings
    people = (subscribers.Subscriber(f"reader{n}@example.com", briefing) for n in range(count))
    with db.write() as connection:
        subscribers.merge(connection, people)
        row = editions.begin(connection, briefing, EDITION.date)
        row = editions.update(
            connection, row.id, revision=editions.add_revision(connection, row, EDITION)
        )

    def owe_and_send():
        with db.write() as connection:
            owe_edition(connection, settings, row)
        send_owed(db, settings, patience=0)

    rate, cpu = timed(owe_and_send, count)
    with db.read() as connection:
        assert outbox.tally(connection, row.id).sent == count
    status = Path("/proc/self/status").read_text()
    return rate, cpu, int(status.partition("VmHWM:")[2].split()[0]) / 1024


def fresh_messages(sample, port, count=1000):
    parsed = email.message_from_bytes(sample.read_bytes(), policy=email.policy.default)
    text, html = (parsed.get_body([kind]).get_content() for kind in ("plain", "html"))

    async def send(share):
        for number in range(share):
            message = EmailMessage()
            message["From"], message["To"] = SENDER, f"reader{number}@example.com"
            message["Subject"] = "The day's news"
            message.set_content(text)
            message.add_alternative(html, subtype="html")
            await aiosmtplib.send(message, hostname="127.0.0.1", port=port, local_hostname="bench")

    async def together():
        await asyncio.gather(*(send(count // CONNECTIONS) for _ in range(CONNECTIONS)))

    return timed(lambda: asyncio.run(together()), count)


def smtp_source(sample, port, count=10_000):
    sizes = ["-s", str(CONNECTIONS), "-m", str(count), "-l", str(sample.stat().st_size)]
    command = ["smtp-source", "-d", *sizes, "-f", SENDER, "-t", SENDER, f"127.0.0.1:{port}"]
    return timed(lambda: subprocess.run(command, check=True), count)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--subscribers", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--database-url", help="a scratch PostgreSQL database; SQLite by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sink() as port:
        folder = Path(scratch)
        files = ReportFiles(EDITION, settings_for(folder, port).model_copy(update={"smtp": None}))
        files.write()
        sample = files.paths["en"]["mail"]
        print(f"{sample.stat().st_size / 1000:.0f} KB a message, {CONNECTIONS} connections")
        fresh, cpu = fresh_messages(sample, port)
        print(f"aiosmtplib.send, fresh each time: {fresh:.0f}/s, {cpu:.2f} ms CPU each")
        postfix = shutil.which("smtp-source") and smtp_source(sample, port)
        print(f"smtp-source: {postfix:.0f}/s" if postfix else "smtp-source: not on PATH")
        for count in options.subscribers:
            settings = settings_for(folder / f"{folder.name}-{count}", port, options.database_url)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
                rate, cpu, peak = apart.submit(mail_a_list, settings, count).result()
            print(
                f"{count:,} subscribers: {rate:.0f}/s, {cpu:.2f} ms CPU each, {peak:.0f} MB; "
                f"{rate / fresh:.1f} times aiosmtplib.send"
                + (f", {rate / postfix:.2f} times smtp-source" if postfix else "")
            )


if __name__ == "__main__":
    main()
