from typing import Any, Self

from pydantic import BaseModel, ConfigDict

Names = dict[str, str]
"""What something is called, by language. `en` is always there and stands in for the rest."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
