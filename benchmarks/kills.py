"""Seeded kill -9s over every step of `reporter once`, each followed by a plain rerun.

    python -m benchmarks.kills [--kills N] [--seed N]

Each must end with one edition, nobody skipped, and no finished model call repeated.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from tests.support import kills
from tests.support.model import Model
from tests.support.smtp import MailServer
from tests.support.web import WebServer
from tests.support.world import World


def after_asking(task):
    return lambda world, chance: lambda: world.model.asked_to(task)


def while_fetching(world, chance):
    requests = chance.randint(1, 6)
    return lambda: len(world.web.requests) >= requests


def while_sending(world, chance):
    sent = chance.randint(1, len(kills.READERS) - 1)
    return lambda: len(world.mail.received) >= sent


def after_writing(pattern):
    return lambda world, chance: lambda: any(world.folder.glob(pattern))


# The moment, and the most seconds to wait after it.
MOMENTS = {
    "making the database": (after_writing("data/reporter.db"), 0.5),
    "fetching": (while_fetching, 0.2),
    "picking": (after_asking("pick_news"), 0.2),
    "analysing": (after_asking("analyse"), 0.2),
    "writing": (after_asking("write"), 0.3),
    "reviewing": (after_asking("review"), 0.3),
    "rendering and publishing": (after_writing("data/reports/ai/*.md"), 0.1),
    "sending": (while_sending, 0.01),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=56)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, killed, doubled = random.Random(args.seed), Counter(), 0
    while killed.total() < args.kills:
        name = min(MOMENTS, key=killed.__getitem__)
        moment, most_delay = MOMENTS[name]
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            WebServer() as web,
            Model(lambda asked, tokens: 0.05 + tokens / 3000) as model,
            MailServer() as mail,
        ):
            world = World(Path(folder), web, model, mail)
            kills.prepare(world)
            how = {"delay": chance.uniform(0, most_delay), "parent_only": chance.random() < 0.3}
            killed[name] += kills.kill_when(world, moment(world, chance), **how)
            doubled += kills.check_recovery(world)
        print(f"{killed.total()}: recovered from a kill while {name}", flush=True)
    print(f"{killed.total()} kills, all recovered; {doubled} messages were sent twice.")


if __name__ == "__main__":
    main()
