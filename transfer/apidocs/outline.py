"""An OpenAPI document, reduced to what the docs page shows."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_LIMITS = {
    "minimum": "≥ {}",
    "maximum": "≤ {}",
    "minLength": "length ≥ {}",
    "maxLength": "length ≤ {}",
    "maxItems": "≤ {} items",
    "default": "default {}",
}


@dataclass
class Word:
    """Part of a type's description; `schema` names the definition that it links to."""

    text: str
    schema: str = ""


@dataclass
class Field:
    name: str
    type: list[Word]
    required: bool
    notes: str
    place: str = ""


@dataclass
class Operation:
    id: str
    method: str
    path: str
    summary: str
    description: str
    needs_token: bool
    fields: list[Field]
    replies: list[tuple[str, list[Word]]]


def operations_by_topic(document: Json) -> dict[str, list[Operation]]:
    topics: dict[str, list[Operation]] = {}
    for path, methods in document["paths"].items():
        for method, details in methods.items():
            topic = details.get("tags", [path.removeprefix("/api/v1/").split("/")[0]])[0]
            topics.setdefault(topic, []).append(_operation(document, method, path, details))
    return topics


def reply_shapes(document: Json) -> dict[str, list[Field]]:
    schemas = document["components"]["schemas"]
    return {name: _fields(schemas[name]) for name in sorted(schemas)}


def describe(schema: Json) -> list[Word]:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return [Word(name, name)]
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [word for option in options for word in (Word("or"), *describe(option))][1:]
    if "enum" in schema or "const" in schema:
        return [Word(" | ".join(f'"{value}"' for value in schema.get("enum") or [schema["const"]]))]
    if "items" in schema:
        return [Word("list of"), *describe(schema["items"])]
    if isinstance(values := schema.get("additionalProperties"), dict):
        return [Word("map to"), *describe(values)]
    return [Word(schema.get("format") or schema.get("type", "any"))]


def _operation(document: Json, method: str, path: str, details: Json) -> Operation:
    fields = [
        _field(each["name"], each["schema"], each.get("required", False), each["in"])
        for each in details.get("parameters", [])
    ]
    for media_type, body in details.get("requestBody", {}).get("content", {}).items():
        schema = body["schema"]
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        fields += _fields(schema, "JSON" if media_type == "application/json" else "form")
    replies = [
        (
            "otherwise" if status == "default" else str(status),
            [w for body in reply.get("content", {}).values() for w in describe(body["schema"])],
        )
        for status, reply in details["responses"].items()
    ]
    return Operation(
        id=details["operationId"],
        method=method.upper(),
        path=path,
        summary=details.get("summary", ""),
        description=details.get("description", ""),
        needs_token=bool(details.get("security")),
        fields=fields,
        replies=replies,
    )


def _fields(schema: Json, place: str = "") -> list[Field]:
    if "properties" not in schema:
        return [_field("", schema, False, place)]
    required = schema.get("required", [])
    return [
        _field(name, each, name in required, place) for name, each in schema["properties"].items()
    ]


def _field(name: str, schema: Json, required: bool, place: str) -> Field:
    limits = [
        wording.format(option[key])
        for option in (schema, *schema.get("anyOf", []))
        for key, wording in _LIMITS.items()
        if option.get(key) not in (None, "", [])
    ]
    notes = "; ".join(filter(None, [schema.get("description"), *limits]))
    return Field(name, describe(schema), required, notes, place)
