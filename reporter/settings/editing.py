"""Adding feeds to a settings file. Text is only inserted, so comments and layout stay as typed."""

import copy
import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

import reporter
from reporter.errors import UsageError
from reporter.resources import read_text
from reporter.settings.loading import load_settings, parsed
from reporter.settings.sources import Feed

_Entry = str | dict[str, str]
_PLAIN = re.compile(r"https?://[\w./:?&=%~+@-]*[\w/]")


def add_feeds(path: Path, briefing: str | None, feeds: Sequence[Feed]) -> list[Feed]:
    """Returns those that were not there yet. The briefing need not have a source already."""
    if path.resolve().is_relative_to(Path(reporter.__file__).resolve().parent):
        raise UsageError("These are the packaged settings. Run `reporter init` to get your own.")
    text = read_text(path)
    content = parsed(text, path)
    briefing = _chosen(path, content, briefing)
    listed = content["briefings"][briefing].get("feeds") or []
    listed = listed if isinstance(listed, list) else [listed]
    new = _unlisted(feeds, listed)
    if not new:
        return []
    entries: list[_Entry] = [{"url": f.url, "name": f.name} if f.name else f.url for f in new]
    edited = _with_entries(text, briefing, entries)
    expected = copy.deepcopy(content)
    expected["briefings"][briefing] = content["briefings"][briefing] | {"feeds": listed + entries}
    # An anchor or a merge key can make one insertion change something else too.
    if _load(edited) != expected:
        raise UsageError(f"{path}: make briefings.{briefing}.feeds a plain list of its own first.")
    _replace(path, edited)
    return new


def _load(text: str) -> Any:
    """None if our own cut or insertion left no valid YAML."""
    try:
        return parsed(text, Path())
    except UsageError:
        return None


def _chosen(path: Path, content: Any, name: str | None) -> Any:
    briefings = content.get("briefings") if isinstance(content, dict) else None
    for key, briefing in briefings.items() if isinstance(briefings, dict) else ():
        meant = str(key) == name if name else len(content["briefings"]) == 1
        if meant and isinstance(briefing, dict):
            return key
    load_settings(path).briefing_named(name)  # these two say best what is wrong
    raise UsageError(f"{path} does not define that briefing.")


def _unlisted(feeds: Sequence[Feed], listed: list[Any]) -> list[Feed]:
    def key(url: Any) -> str:
        return str(url).partition("://")[2].removeprefix("www.").rstrip("/")

    known = {key(entry.get("url") if isinstance(entry, dict) else entry) for entry in listed}
    new: dict[str, Feed] = {}
    for feed in feeds:
        if key(feed.url) not in known:
            new.setdefault(key(feed.url), feed)
    return list(new.values())


def _with_entries(text: str, name: str, entries: list[_Entry]) -> str:
    root = YAML(typ="safe", pure=True).compose(text)
    briefing = _pair(_pair(root, "briefings")[1], str(name))[1]
    key, feeds = _pair(briefing, "feeds")
    if briefing is None:
        return text
    if feeds is None:
        return _with_key(text, briefing, entries)
    if isinstance(feeds, SequenceNode):
        return _appended(text, feeds, entries)
    if feeds.value == "" and not briefing.flow_style:
        return _below(text, key.end_mark.index, _block(entries, key.start_mark.column + 2))
    start, end = feeds.start_mark.index, feeds.end_mark.index
    only = _load(text[start:end])
    return text[:start] + _json([only, *entries] if only else entries) + text[end:]


def _pair(mapping: Node | None, name: str) -> tuple[Any, Any]:
    pairs = mapping.value if isinstance(mapping, MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == name), (None, None))


def _with_key(text: str, briefing: Any, entries: list[_Entry]) -> str:
    if briefing.flow_style:
        at = text.index("{", briefing.start_mark.index) + 1
        return f'{text[:at]}"feeds": {_json(entries)}{", " * bool(briefing.value)}{text[at:]}'
    column = briefing.value[0][0].start_mark.column
    return _below(text, _end(briefing), f"\n{' ' * column}feeds:{_block(entries, column + 2)}")


def _appended(text: str, feeds: SequenceNode, entries: list[_Entry]) -> str:
    if not feeds.flow_style:
        line = text[: feeds.value[0].start_mark.index].rpartition("\n")[2]
        return _below(text, _end(feeds), _block(entries, len(line) - len(line.lstrip())))
    if not feeds.value:
        at = feeds.end_mark.index - 1
        return text[:at] + ", ".join(map(_json, entries)) + text[at:]
    last = feeds.value[-1]
    one_a_line = last.start_mark.line > feeds.start_mark.line
    comma = f",\n{' ' * last.start_mark.column}" if one_a_line else ", "
    at = last.end_mark.index
    return text[:at] + "".join(comma + _json(entry) for entry in entries) + text[at:]


def _end(node: Any) -> int:
    """Where its last value ends. A block's own end mark lies beyond the comments that follow."""
    while not isinstance(node, ScalarNode) and not node.flow_style:
        last = node.value[-1]
        # A value left blank has no place of its own, so its key stands for it.
        if isinstance(node, MappingNode):
            last = last[0] if last[1].value == "" else last[1]
        node = last
    return int(node.end_mark.index)


def _below(text: str, index: int, lines: str) -> str:
    at = f"{text}\n".index("\n", index - 1)
    return text[:at] + lines + text[at:]


def _block(entries: list[_Entry], column: int) -> str:
    def scalar(value: str) -> str:
        return value if _PLAIN.fullmatch(value) else _json(value)

    lines = []
    for entry in entries:
        if isinstance(entry, str):
            lines.append(f"- {scalar(entry)}")
        else:
            lines += [f"- url: {scalar(entry['url'])}", f"  name: {scalar(entry['name'])}"]
    return "".join(f"\n{' ' * column}{line}" for line in lines)


def _json(value: object) -> str:
    """JSON is also YAML, so a file of either style stays in its style."""
    return json.dumps(value, ensure_ascii=False)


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
        draft.unlink(missing_ok=True)
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from None
