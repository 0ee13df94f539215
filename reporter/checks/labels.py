"""Whether a claim keeps the sense of a label such as `[Rumor]` on its source's headline."""

import re
from collections.abc import Iterator
from functools import cache

from reporter.language.words import simplified
from reporter.records import Finding, doubt
from reporter.resources import CONFIG, read_yaml


def dropped_labels(claim: str, source: str) -> Iterator[Finding]:
    """Only doubts, since there are more ways to keep a label's sense than can be listed."""
    for item in source.split("\n\n"):
        headline = simplified(item.partition("\n")[0][:500]).strip()
        for label, sense in _kinds():
            if (found := label.search(headline)) and not sense.search(claim):
                yield doubt("wording", f"The source's headline is labelled “{found[1]}”: say so.")


@cache
def _kinds() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """A label is a whole part of a headline: in brackets, or set off at one end."""
    return [
        (
            re.compile(
                rf"(?i)(?:^|[\[【(（|｜丨]| [-–—]) ?({label}) ?(?:$|[\]】)）|｜丨:：!！]|[-–—] )"
            ),
            re.compile(f"(?i){label}|{sense}"),
        )
        for label, sense in read_yaml(CONFIG / "words" / "labels.yaml").values()
    ]
