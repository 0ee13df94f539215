"""The files under `config/` and `templates/`, and the user's overrides of them."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from reporter.errors import UsageError

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
CONFIG = _ROOT / "config"
TEMPLATES = _ROOT / "templates"

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_overrides: Path | None = None


def use_overrides(folder: Path | None) -> None:
    """For word lists and the like, which are read far from the settings. A process has one."""
    global _overrides
    _overrides = folder


def overrides_in_use() -> Path | None:
    return _overrides


def read_text(path: Path) -> str:
    """A file that a user may have saved, with or without a byte order mark."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(read_text(path), _Loader) or {}
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}," if mark else path
        fix = "Indent with spaces, and quote a value that starts with `{` or has `: ` in it"
        raise UsageError(f"{where} is not valid YAML. {fix}.") from None
    if not isinstance(content, dict):
        raise UsageError(f"{path} must hold `key: value` lines.")
    return content


def did_you_mean(typed: object, known: Iterable[str]) -> str:
    keys = list(map(str, known))
    close = get_close_matches(str(typed).lower(), keys, n=1)
    return f"Did you mean {close[0]}?" if close else f"Known here: {', '.join(keys)}."


def overlaid(packaged: Path, overrides: Path | None) -> dict[str, Any]:
    """A packaged YAML file, under the keys of the user's file of the same relative path."""
    paths = [packaged, *([overrides / packaged.relative_to(_ROOT)] if overrides else [])]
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


def translated(overrides: Path | None = None) -> list[str]:
    """The languages that have phrases for readers."""
    folders = [TEMPLATES, *([overrides / "templates"] if overrides else [])]
    return sorted({path.stem for folder in folders for path in folder.glob("translations/*.yaml")})
