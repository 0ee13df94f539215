"""Adding sources to a settings file, keeping its comments, quotes and indentation."""

import io
import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark
from ruamel.yaml.tokens import CommentToken

from reporter.errors import UsageError
from reporter.resources import read_text
from reporter.settings.loading import DEFAULT, load_settings, parsed
from reporter.settings.sources import Feed

F = TypeVar("F", bound=Feed)


def add_feeds(path: Path, briefing: str | None, feeds: Sequence[F], key: str = "feeds") -> list[F]:
    """Appends to the briefing's list `key`, and returns those that were not there yet.

    The briefing need not have a source already.
    """
    if path.resolve() == DEFAULT.resolve():
        raise UsageError("These are the packaged settings. Run `reporter init` to get your own.")
    text = read_text(path)
    content = parsed(text, path)
    name = _chosen(path, content, briefing)
    listed = _as_list(content["briefings"][name].get(key))
    new = _unlisted(feeds, listed)
    if not new:
        return []
    given = (feed.model_dump(mode="json", exclude_defaults=True) for feed in new)
    entries = [{"url": each["url"]} | each if len(each) > 1 else each["url"] for each in given]
    content["briefings"][name] = content["briefings"][name] | {key: listed + entries}
    try:
        json.loads(text)
    except ValueError:
        edited = _appended(text, name, key, entries)
    else:
        edited = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
    # An anchor or a merge key can make one addition change something else too.
    if parsed(edited, path) != content:
        raise UsageError(f"{path}: make briefings.{name}.{key} a plain list of its own first.")
    _replace(path, edited)
    return new


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _chosen(path: Path, content: Any, name: str | None) -> Any:
    briefings = content.get("briefings") if isinstance(content, dict) else None
    for key, briefing in briefings.items() if isinstance(briefings, dict) else ():
        meant = str(key) == name if name else len(content["briefings"]) == 1
        if meant and isinstance(briefing, dict):
            return key
    load_settings(path).briefing_named(name)  # these two say best what is wrong
    raise UsageError(f"{path} does not define that briefing.")


def _unlisted(feeds: Sequence[F], listed: list[Any]) -> list[F]:
    def key(url: Any) -> str:
        return str(url).partition("://")[2].removeprefix("www.").rstrip("/")

    known = {key(entry.get("url") if isinstance(entry, dict) else entry) for entry in listed}
    new: dict[str, F] = {}
    for feed in feeds:
        if key(feed.url) not in known:
            new.setdefault(key(feed.url), feed)
    return list(new.values())


def _appended(text: str, name: Any, key: str, entries: list[Any]) -> str:
    yaml = _in_the_style_of(text)
    document = yaml.load(text)
    briefing = document["briefings"][name]
    listed = briefing.get(key)
    is_list = isinstance(listed, CommentedSeq)
    # The library ties the comments below a value to that value, so they have to move down.
    below = _cut_comments(briefing, key if key in briefing else [*briefing][-1]) if briefing else ""
    briefing[key] = listed if is_list else CommentedSeq(_as_list(listed))
    briefing[key].extend(CommentedMap(e) if isinstance(e, dict) else e for e in entries)
    if below:
        _, comments, place = _last_value(briefing, key)
        comments[place] = comments[place] or CommentToken("\n", CommentMark(0))
        comments[place].value += below
    output = io.StringIO()
    yaml.dump(document, output)
    return output.getvalue()


def _in_the_style_of(text: str) -> YAML:
    """Indents as the file's first nested key and first list do, and folds no line."""

    def indent(start: str, default: int) -> int:
        found = re.search(rf"^( *)\w[^\s:]*: *(?:#.*)?\n(?: *(?:#.*)?\n)*\1( *){start}", text, re.M)
        return len(found[2]) if found else default

    yaml, dash = YAML(), indent("- ", 2)
    yaml.preserve_quotes, yaml.width = True, len(text) + 10_000
    yaml.indent(mapping=indent(r" \w", 1) + 1, sequence=dash + 2, offset=dash)
    return yaml


def _last_value(parent: Any, key: Any) -> tuple[Any, list[Any], int]:
    """What `parent[key]` ends with, and where the library keeps the comments that follow it."""
    value = parent[key]
    if isinstance(value, CommentedMap | CommentedSeq) and value and not value.fa.flow_style():
        return _last_value(value, [*value][-1] if isinstance(value, dict) else len(value) - 1)
    return value, parent.ca.items.setdefault(key, [None] * 4), 2 if isinstance(parent, dict) else 0


def _cut_comments(parent: Any, key: Any) -> str:
    """Leaves the comment on the value's own line, and returns the lines below it."""
    value, comments, place = _last_value(parent, key)
    if comments[place] is None:
        return ""
    is_block = getattr(value, "style", "") in ("|", ">")  # It ends its own last line.
    own, _, below = ("\n" * is_block + comments[place].value).partition("\n")
    comments[place].value = f"{own}\n"
    if not own:
        comments[place] = None
    return str(below)


def _replace(path: Path, text: str) -> None:
    """All at once, since `serve` reloads the file, and with its line ends and permissions."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        newline = "\r\n" if b"\r\n" in target.read_bytes() else "\n"
        draft.touch(0o600)
        draft.write_text(text, encoding="utf-8", newline=newline)
        shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from None
