"""Adding sources to a settings file, keeping its comments, quotes and indentation."""

import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any, TypeVar

import yaml

from reporter.errors import UsageError
from reporter.resources import FLOAT, read_text
from reporter.settings.fields import as_list
from reporter.settings.loading import DEFAULT, load_settings, parsed
from reporter.settings.sources import Feed

F = TypeVar("F", bound=Feed)
_ONE_LINE = ("keywords", "languages", "recipients", "title", "queries", "releases")


class _Tidy(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)

    def represent_mapping(self, tag: str, mapping: Any, flow_style: Any = None) -> yaml.MappingNode:
        node = super().represent_mapping(tag, mapping, "url" in mapping or flow_style)
        for key, value in node.value:
            if key.value in _ONE_LINE:
                value.flow_style = True
        return node


_Tidy.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(FLOAT), None)


def dumped(value: Any, one_line: bool = False) -> str:
    style: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 10**6}
    return str(yaml.dump(value, Dumper=_Tidy, default_flow_style=one_line, **style)).rstrip()


def add_feeds(path: Path, briefing: str | None, feeds: Sequence[F], key: str = "feeds") -> list[F]:
    """Appends to the briefing's list `key`, and returns those that were not there yet.

    The briefing need not have a source already.
    """
    if path.resolve() == DEFAULT.resolve():
        raise UsageError("These are the packaged settings. Run `reporter init` to get your own.")
    text = read_text(path)
    content = parsed(text, path)
    name = _chosen(path, content, briefing)
    listed = as_list(content["briefings"][name].get(key) or [])
    new = _unlisted(feeds, listed)
    if not new:
        return []
    given = (feed.model_dump(mode="json", exclude_defaults=True) for feed in new)
    entries = [{"url": each["url"]} | each if len(each) > 1 else each["url"] for each in given]
    content["briefings"][name] = content["briefings"][name] | {key: listed + entries}
    try:
        json.loads(text)
    except ValueError:
        edited = _appended(text, str(name), key, listed, entries)
    else:
        edited = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
    # An anchor or a merge key can make one addition change something else too.
    if parsed(edited, path) != content:
        raise UsageError(f"{path}: make briefings.{name}.{key} a plain list of its own first.")
    _replace(path, edited)
    return new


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


def _appended(text: str, name: str, key: str, listed: list[Any], entries: list[Any]) -> str:
    """Splices text in where the parser found the list, so that no other line changes."""
    briefings = _entry(yaml.compose(text, yaml.CSafeLoader), "briefings")[1]
    briefing = _entry(briefings, name)[1]
    label, value = _entry(briefing, key)
    is_list = isinstance(value, yaml.SequenceNode)
    if briefing is None:
        return text
    if briefing.flow_style or (is_list and value.flow_style):
        if value is None:
            start = end = _end(*briefing.value[-1])
            new = f", {key}: {dumped(entries, True)}"
        elif is_list and listed:
            start = end = _end(value.value[-1])
            new = f", {dumped(entries, True)[1:-1]}"
        else:
            start, end = label.end_mark.index, _end(value)
            new = f": {dumped(listed + entries, True)}"
        return text[:start] + new + text[end:]
    margin = " " * briefing.value[0][0].start_mark.column
    end = len(text[: _end(briefing) if value is None else _end(label, value)].rstrip())
    rest, newline, below = text[end:].partition("\n")
    above, dashes = text[:end] + rest, f"{margin}  "
    if value is None:
        above += f"\n{margin}{key}:"
    elif is_list:
        dashes = " " * value.start_mark.column
    else:
        above, entries = f"{text[: label.end_mark.index]}:{rest}", listed + entries
    return f"{above}\n{indent(dumped(entries), dashes)}{newline}{below}"


def _entry(mapping: Any, key: str) -> tuple[Any, Any]:
    pairs = mapping.value if mapping else ()
    return next((pair for pair in pairs if pair[0].value == key), (None, None))


def _end(*nodes: Any) -> int:
    """Where the last value ends. A block's own end lies beyond the comments that follow it."""
    *_, last = nodes
    if isinstance(last, yaml.CollectionNode) and not last.flow_style:
        inner = last.value[-1]
        return _end(*nodes[:-1], *(inner if isinstance(inner, tuple) else [inner]))
    return int(max(node.end_mark.index for node in nodes))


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
