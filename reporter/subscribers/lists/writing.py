"""Writing the list out, a row at a time."""

import csv
import json
from collections.abc import Iterable
from typing import TextIO

from reporter.store.subscribers import Subscriber


def write_csv(people: Iterable[Subscriber], file: TextIO) -> None:
    """An import reads this back as it was."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(Subscriber._fields)
    for email, briefing, language, state, paused, receives in people:
        pause = "yes" if paused else "no"
        writer.writerow([_as_text(email), briefing, language, state, pause, receives])


def write_json(people: Iterable[Subscriber], file: TextIO) -> None:
    file.write("[")
    for number, person in enumerate(people):
        file.write(f"{',' if number else ''}\n{json.dumps(person._asdict())}")
    file.write("\n]\n")


def _as_text(email: str) -> str:
    """An address may start with = or +, which a spreadsheet would run as a formula."""
    return email if email[0].isalnum() else f"'{email}"
