"""The files under `config/` and `templates/`, and the user's overrides of them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, ParamSpec, TypeVar, cast

import yaml
from pydantic import BaseModel, ValidationError

from reporter.errors import UsageError

P = ParamSpec("P")
T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
CONFIG = _ROOT / "config"
TEMPLATES = _ROOT / "templates"

_MOST_LEVELS = 50
FLOAT = r"[-+]?(\d[\d_]*\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?$"
_overrides: Path | None = None
_forgetters: list[Callable[[], None]] = []


class _AsTyped(yaml.CSafeLoader):
    """`no`, `18:30` and `007` stay text, and a key that is there twice is refused."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.MarkedYAMLError(problem="twice", problem_mark=key.start_mark)
            seen.add(name)
        super().flatten_mapping(node)
        # A mapping's own keys replace those merged into it, which it may then pass on.
        node.value = list({str(key.value): (key, value) for key, value in node.value}.values())


for _tag, _pattern in {
    "null": "(~|null|Null|NULL|)$",
    "bool": "(true|True|TRUE|false|False|FALSE)$",
    "int": r"[-+]?(0|[1-9][\d_]*)$",
    "float": FLOAT,
    "merge": "<<$",
}.items():
    _AsTyped.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(_pattern), None)


def use_overrides(folder: Path | None) -> None:
    """Loading the settings names the one folder of a process, since it is read far from them."""
    global _overrides
    if folder != _overrides:
        _overrides = folder
        for forget in _forgetters:
            forget()


def overrides_in_use() -> Path | None:
    return _overrides


def customisable(read: Callable[P, T]) -> Callable[P, T]:
    """Keeps what a function made of the overrides, until another folder is named."""
    kept = cache(read)
    _forgetters.append(kept.cache_clear)
    return cast(Callable[P, T], kept)


def read_text(path: Path) -> str:
    """A file that a user may have saved, with or without a byte order mark."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None


def json_lines(content: bytes, model: type[M]) -> Iterator[tuple[int, M | str]]:
    """Each line's number, with its record or what is wrong with it."""
    for number, line in enumerate(content.splitlines(), 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                yield number, model.model_validate(json.loads(text))
        except (ValueError, RecursionError) as error:
            yield number, _fault(error)


def read_json_lines(path: Path, model: type[M]) -> Iterator[M]:
    for number, row in json_lines(read_text(path).encode(), model):
        if isinstance(row, str):
            raise UsageError(f"{path}, line {number} {row}.")
        yield row


def _fault(error: Exception) -> str:
    if not (isinstance(error, ValidationError) and (first := error.errors()[0])["loc"]):
        return "is not one JSON object in UTF-8"
    if own := first.get("ctx", {}).get("error"):
        return f'has a wrong "{first["loc"][0]}": {own}'
    return f'has no {"" if first["type"] == "missing" else "text in "}"{first["loc"][0]}"'


def parse_yaml(text: str, path: Path) -> Any:
    try:
        depth = 0
        # The C composer has no limit of its own, and would overflow the stack.
        for event in yaml.parse(text, _AsTyped):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MOST_LEVELS:
                raise RecursionError
        return yaml.load(text, _AsTyped)
    except RecursionError:  # Merge keys nest too, through their anchors.
        raise UsageError(f"{path}: a value is nested over {_MOST_LEVELS} levels deep.") from None
    except yaml.YAMLError as error:
        raise UsageError(f"{path}{_syntax_problem(error, text)}.") from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise UsageError(f"{path}: a value is no real date, number or flag. Quote it.") from None


def _syntax_problem(error: yaml.YAMLError, text: str) -> str:
    """In our own words: the library's quote the line, which may hold a password."""
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return ": there is a control character in it. Save it as plain UTF-8 text"
    lines = text.split("\n")
    near = "\n".join(lines[max(mark.line - 1, 0) : mark.line + 1])
    if getattr(error, "problem", "") == "twice":
        fix = "this key is there twice. Keep one"
    elif "\t" in near:
        fix = "there is a tab here. Indent with spaces"
    elif "```" in near:
        fix = "remove the ``` lines around the settings"
    elif re.search(r"^ *\w+(:[^\s/]| *=)", near, re.M):
        fix = "write `key: value`, with a colon and then a space"
    elif any(sign in near for sign in "：“”\u00a0\u3000"):
        fix = "use a plain colon, plain quotes and plain spaces here"
    else:
        fix = "not valid YAML. Check the indent, and quote a value that has `: `, `{`, `*` or `#`"
    return f", line {mark.line + 1}: {fix}"


def read_yaml(path: Path) -> dict[str, Any]:
    content = parse_yaml(read_text(path), path) or {}
    if not isinstance(content, dict):
        raise UsageError(f"{path} must hold `key: value` lines.")
    return content


def did_you_mean(typed: object, known: Iterable[str]) -> str:
    keys = list(map(str, known))
    close = get_close_matches(str(typed).lower(), keys, n=1)
    return f"Did you mean {close[0]}?" if close else f"Known here: {', '.join(keys)}."


def overlaid(packaged: Path) -> dict[str, Any]:
    """A packaged YAML file, under the keys of the user's file of the same relative path."""
    paths = [packaged, *([_overrides / packaged.relative_to(_ROOT)] if _overrides else [])]
    content: dict[str, Any] = {}
    for path in filter(Path.is_file, paths):
        content = merged(content, read_yaml(path))
    return content


def merged(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    both = {
        key: merged(base[key], value)
        for key, value in top.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | top | both


@customisable
def translated() -> list[str]:
    """The languages that have phrases for readers."""
    folders = [TEMPLATES, *([_overrides / "templates"] if _overrides else [])]
    return sorted({path.stem for folder in folders for path in folder.glob("translations/*.yaml")})
