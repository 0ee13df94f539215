from threading import RLock
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

Names = dict[str, str]
"""What something is called, by language. `en` is always there and stands in for the rest."""

_BUILDING = RLock()


class LazyModel(BaseModel):
    """Built on first use, so that commands start sooner.

    Pydantic's building is not safe between threads: one that comes meanwhile gets the parent
    class's schema or validator, which has no fields.
    """

    model_config = ConfigDict(defer_build=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        with _BUILDING:
            return super().model_rebuild(**options)

    @classmethod
    def model_json_schema(cls, *args: Any, **options: Any) -> dict[str, Any]:
        with _BUILDING:
            return super().model_json_schema(*args, **options)


class Record(LazyModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
