"""The settings as a JSON Schema, which gives editors completion."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from reporter.settings.root import Settings
from reporter.settings.sources import Feed


class _AsTyped(GenerateJsonSchema):
    """Also allows the short forms that the settings take, so that an editor does not flag them."""

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        many = super().tuple_schema(schema)
        return {"anyOf": [many, many["items"]]}

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        text = super().str_schema(schema)
        return text if "pattern" in text else text | {"type": ["string", "number"]}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        whole = super().model_schema(schema)
        name = schema["cls"].__name__
        if name in ("Smtp", "Chat"):
            whole.pop("required")  # A preset or the environment may supply these.
        if name == "Smtp":
            whole["properties"]["preset"]["anyOf"].append({"const": 163})
        short = "string" if issubclass(schema["cls"], Feed) else {"GitHub": "boolean"}.get(name)
        return {"anyOf": [{"type": short}, whole]} if short else whole


def schema() -> dict[str, Any]:
    return Settings.model_json_schema(schema_generator=_AsTyped)
