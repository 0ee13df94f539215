"""Jinja templates and translations: the user's own first, then the packaged ones."""

import traceback
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from babel import Locale
from babel.dates import format_date, get_timezone_name
from markupsafe import Markup, escape

from reporter.errors import UsageError
from reporter.language.characters import one_line
from reporter.language.detection import locale
from reporter.language.rules import rules
from reporter.render.plain import gap, spaced, story_address
from reporter.resources import TEMPLATES, customisable, overrides_in_use, read_text, read_yaml

# Where a language has no phrase of its own for these, its conventions serve better than English.
_CONVENTIONS: dict[str, Callable[[Locale], str]] = {
    "report.direction": lambda local: local.text_direction,
    "report.date_format": lambda local: local.date_formats["full"].pattern,
    "report.day_format": lambda local: local.datetime_skeletons["MMMd"].pattern,
}


class Templates:
    """Keep one for as long as you can: it caches what it has read."""

    def __init__(self) -> None:
        self._own, self._jinja = _own_folders(), _jinja()
        self._phrases: dict[str, dict[str, tuple[Any, Path]]] = {}

    def render(self, name: str, language: str, /, **context: Any) -> str:
        """Fills `templates/NAME`, which also sees `t(key, **values)` and `language`."""
        scope = {"t": partial(self.say, language), "language": language, **context}
        try:
            return self._jinja.get_template(name).render(scope)
        except UsageError:
            raise
        except Exception as error:
            # Jinja puts the template's own file and line in the traceback.
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                if any(map(Path(frame.filename).is_relative_to, self._own)):
                    cause = f"{type(error).__name__}: {error}"
                    raise UsageError(f"{frame.filename}, line {frame.lineno}: {cause}") from None
            raise

    def say(self, language: str, key: str, /, **values: Any) -> str:
        """The phrase at a dotted key, such as `report.trends`, with its `{values}` filled in.

        A phrase may be a map of plural forms (`one`, `other`...), chosen by the value `count`.
        It is plain text, unless a value is `Markup`.
        """
        phrase, path = self._phrase(language, key)
        if isinstance(phrase, dict):
            written_in = language if self.has(language, key) else "en"
            form = locale_of(written_in).plural_form(values.get("count", 0))
            phrase = phrase.get(form, phrase.get("other"))
        if not isinstance(phrase, str):
            raise UsageError(f"{path}: {key} must be text in quotes, or forms with an `other`.")
        if any(isinstance(value, Markup) for value in values.values()):
            phrase = escape(phrase)
        try:
            said: str = phrase.format(**values)
        except (LookupError, ValueError, AttributeError, TypeError):
            known = ", ".join(f"{{{name}}}" for name in values) or "nothing"
            raise UsageError(f"{path}: {key} may have {known} in braces.") from None
        return said

    def day(self, language: str, day: date, form: str = "date_format") -> str:
        """By the pattern at `report.FORM`."""
        pattern = self.say(language, f"report.{form}")
        try:
            text = one_line(format_date(day, pattern, locale_of(language)))
        except (KeyError, ValueError, AttributeError, NotImplementedError):
            path = self._phrase(language, f"report.{form}")[1]
            raise UsageError(
                f"{path}: report.{form} is not a date pattern, as d MMMM y is."
            ) from None
        return spaced(text) if rules(language).get("spaces_around_latin") else text

    def zone(self, language: str, name: str, at: datetime | None = None) -> str:
        """With a time `at`, it is the name of that season."""
        if self.has(language, f"report.zones.{name}"):
            return self.say(language, f"report.zones.{name}")
        return get_timezone_name(at or ZoneInfo(name), locale=locale_of(language))

    def has(self, language: str, key: str) -> bool:
        """Whether the language has a phrase of its own, rather than the English one."""
        return key in self._in(language)

    def _phrase(self, language: str, key: str) -> tuple[Any, Path]:
        if own := self._in(language).get(key):
            return own
        english, path = self._in("en")[key]
        if key in _CONVENTIONS and (local := locale_of(language)).language != "en":
            return _CONVENTIONS[key](local), path
        return english, path

    def _in(self, language: str) -> dict[str, tuple[Any, Path]]:
        if language not in self._phrases:
            folders = [*self._own, TEMPLATES]
            paths = [folder / "translations" / f"{language}.yaml" for folder in folders]
            self._phrases[language] = {
                key: (phrase, path)
                for path in filter(Path.is_file, reversed(paths))
                for key, phrase in _flattened(read_yaml(path))
            }
        return self._phrases[language]


def locale_of(language: str) -> Locale:
    return locale(language) or Locale("en")


def _own_folders() -> list[Path]:
    overrides = overrides_in_use()
    return [overrides / "templates"] if overrides else []


@customisable
def _jinja() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=jinja2.select_autoescape(("html", "xml")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["gap"] = gap
    # Only a mail has other values for the last three.
    jinja.globals.update(story_address=story_address, links={}, banner="", shortened=False)
    return jinja


def _source(name: str) -> tuple[str, str, None] | None:
    """`packaged/NAME` skips the user's folder, so that an override can extend the original."""
    folders = [TEMPLATES] if name.startswith("packaged/") else [*_own_folders(), TEMPLATES]
    paths = (folder / name.removeprefix("packaged/") for folder in folders)
    path = next(filter(Path.is_file, paths), None)
    return (read_text(path), str(path), None) if path else None


def _flattened(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in section.items():
        if value is not None:
            yield f"{prefix}{key}", value
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
