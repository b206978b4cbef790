"""The AsyncAPI document of the events. It is made from what the installed services declare."""

from importlib.metadata import version
from typing import Any

from pydantic.json_schema import models_json_schema

from tallyhold_contracts.messages import Event
from tallyhold_contracts.partitions import BUCKETS
from tallyhold_core.installed import installed_services
from tallyhold_gateway.openapi_schemas import Json, PlainSchema

_SCHEMAS = "#/components/schemas/"
_INTRODUCTION = """\
Each service publishes its log to the JetStream stream that is named after the world.

* A batch can come twice, or overlap the one before. Skip each `position` that you have seen in its `stream`.
* If `after` is past the last position that you have seen, the entries between are no longer in JetStream.
* An event over 2 MiB, as a long catalog's can be, is left empty, and its entry has `"omitted": true`.
* Pass over types and fields that you do not know: a later release may add some.
"""
_HEADERS = {
    "type": "object",
    "properties": {
        "Tallyhold-Part": {
            "type": "string",
            "pattern": "^[0-9a-f]+ [0-9]+ [0-9]+$",
            "description": "Only on a piece of a batch that is too large for NATS: an id, the piece's number "
            "from 0, and how many there are. Join the pieces' bytes to get the batch.",
        }
    },
}


def describe_events() -> Json:
    by_service = {
        name: list(each.events) for name, each in sorted(installed_services().items()) if each.events
    }
    references, top = models_json_schema(
        [(event, "serialization") for events in by_service.values() for event in events],
        ref_template=_SCHEMAS + "{model}",
        schema_generator=PlainSchema,
    )
    schemas: Json = top["$defs"]
    for events in by_service.values():
        for event in events:
            schemas[f"{event.service}.{event.__name__}"] = _entry(event, references[event, "serialization"])
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Tallyhold's events",
            "version": version("tallyhold"),
            "description": _INTRODUCTION,
        },
        "defaultContentType": "application/json",
        "channels": {name: _channel(name, events[0].partitioned) for name, events in by_service.items()},
        "operations": {
            f"publish_{name}": {"action": "send", "channel": {"$ref": f"#/channels/{name}"}}
            for name in by_service
        },
        "components": {
            "messages": {name: _message(name, events) for name, events in by_service.items()},
            "schemas": _as_draft_7(schemas),
        },
    }


def _channel(service: str, partitioned: bool) -> Json:
    parameters = {"world": {"description": "The world's name, from `--world`.", "default": "tallyhold"}}
    if partitioned:
        parameters["partition"] = {
            "description": f"From 0, for each of the world's up to {BUCKETS} partitions."
        }
    return {
        "address": f"{{world}}.events.{service}" + "-{partition}" * partitioned,
        "parameters": parameters,
        "messages": {"batch": {"$ref": f"#/components/messages/{service}"}},
    }


def _message(service: str, events: list[type[Event]]) -> Json:
    entries = [{"$ref": f"{_SCHEMAS}{service}.{event.__name__}"} for event in events]
    batch = _object(
        stream={"type": "string", "description": "The log's name, and the subject's last word."},
        run={"type": "string", "description": "Changes whenever the log's writer starts again."},
        after={"type": "integer", "description": "The position before the first entry."},
        head={"type": "integer", "description": "The last position that the log had."},
        entries={"type": "array", "items": {"oneOf": entries}},
    )
    return {"title": f"A batch of the {service} log", "headers": _HEADERS, "payload": batch}


def _entry(event: type[Event], schema: Json) -> Json:
    return _object(
        position={"type": "integer", "minimum": 1, "description": "Its place in its log."},
        at={"type": "integer", "description": "Game time, in microseconds since 1970."},
        type={"type": "string", "const": event.__name__},
        version={"type": "integer", "const": event.version},
        event=schema,
    )


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _as_draft_7(schema: Any) -> Any:
    """AsyncAPI's schemas are of JSON Schema's draft 7, and Pydantic's are of 2020-12 and OpenAPI."""
    if isinstance(schema, list):
        return [_as_draft_7(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    converted = {name: _as_draft_7(value) for name, value in schema.items()}
    if "prefixItems" in converted:
        converted["items"] = converted.pop("prefixItems")
    if "propertyName" in converted.get("discriminator", ()):
        del converted["discriminator"]
    return converted
