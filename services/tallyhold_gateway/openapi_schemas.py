"""The JSON Schemas of the routes' models, written so that a client can be generated from them."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from tallyhold_gateway.openapi_errors import Error
from tallyhold_gateway.route import Route

Json = dict[str, Any]

_COMPONENTS = "#/components/schemas/"
_MODULE = "x-module"
_SYSTEM = re.compile(r"(?:tallyhold_contracts\.|tallyhold_)?([^._]*)")
_INT32 = range(-(2**31), 2**31)


class PlainSchema(GenerateJsonSchema):
    """Pydantic's schema generator, less what trips client generators."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        """A title made from a field's name only repeats it, and client generators make a type of each."""
        return False

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        """Examples keep the order that they were written in."""
        return value

    def int_schema(self, schema: Any) -> Json:
        """A generator takes an integer with no format for one of 32 bits."""
        described = super().int_schema(schema)
        is_small = all(described.get(bound, 2**63) in _INT32 for bound in ("minimum", "maximum"))
        return described if is_small else described | {"format": "int64"}


class _WithModules(PlainSchema):
    """A schema generator that notes the module of each model."""

    def model_schema(self, schema: Any) -> Json:
        return super().model_schema(schema) | {_MODULE: schema["cls"].__module__}


class Schemas:
    """The named schemas of the document.

    A generator makes a type of each title, so no two are alike, even in case or punctuation alone.
    """

    def __init__(self, all_routes: list[Route]) -> None:
        answers = [Error, *(kind.answer_type() for route in all_routes for kind in _kinds(route))]
        wanted: list[tuple[type[BaseModel], JsonSchemaMode]] = []
        wanted += [(route.command, "validation") for route in all_routes]
        wanted += [(answer, "serialization") for answer in answers]
        references, top = models_json_schema(
            wanted, ref_template=_COMPONENTS + "{model}", schema_generator=_WithModules
        )
        commands = {_name_in(references[route.command, "validation"]) for route in all_routes}
        shapes = {name: each for name, each in top["$defs"].items() if name not in commands}
        titles = _own_titles(shapes)
        for name, title in titles.items():
            shapes[name]["title"] = title
        moved = {_COMPONENTS + name: _COMPONENTS + title for name, title in titles.items()}
        self._references: dict[Any, Json] = _rewritten(references, moved)
        self._definitions: dict[str, Json] = {
            titles.get(name, name): _rewritten(each, moved) for name, each in top["$defs"].items()
        }
        self._uses = Counter(_folded(each["title"]) for each in shapes.values())
        self._uses.update(_folded(route.command.__name__) for route in all_routes if route.has_body)

    def of_command(self, route: Route, operation_id: str) -> Json:
        command = self._resolved(self._references[route.command, "validation"])
        is_shared = self._uses[_folded(command["title"])] > 1
        return command | {"title": f"{operation_id}Body"} if is_shared else command

    def of_answer(self, model: type[BaseModel]) -> Json:
        return self._references[model, "serialization"]

    def of_event_data(self, batch: type[BaseModel]) -> Json:
        item = self._resolved(self.of_answer(batch))["properties"]["items"]["items"]
        data: Json = self._resolved(item)["properties"]["data"]
        return data

    def _resolved(self, reference: Json) -> Json:
        return self._definitions[_name_in(reference)]

    def used_by(self, part: object) -> dict[str, Json]:
        """Commands are split into parameters and a body, so their own schemas are left out."""
        used: dict[str, Json] = {}
        unread = [part]
        while unread:
            match unread.pop():
                case {"$ref": str(target)} if (name := target.rpartition("/")[2]) not in used:
                    used[name] = self._definitions[name]
                    unread.append(used[name])
                case dict(members):
                    unread += members.values()
                case list(items):
                    unread += items
        return dict(sorted(used.items()))


def _own_titles(shapes: Mapping[str, Json]) -> dict[str, str]:
    """New names for those that need one. Shapes that share a title get their system's name before it."""
    uses = Counter(_folded(each["title"]) for each in shapes.values())
    titles = {}
    for name, shape in shapes.items():
        if uses[_folded(shape["title"])] > 1:
            titles[name] = _SYSTEM.findall(shape.get(_MODULE, ""))[0].title() + shape["title"]
        elif _folded(name) != _folded(shape["title"]):  # Pydantic has told it apart from a command.
            titles[name] = shape["title"]
    uses = Counter(_folded(titles.get(name) or each["title"]) for name, each in shapes.items())
    # Pydantic's own name is long, but has no equal.
    return {name: title if uses[_folded(title)] == 1 else name for name, title in titles.items()}


def _folded(title: str) -> str:
    return re.sub(r"[\W_]", "", title).lower()


def _rewritten(part: Any, moved: Mapping[str, str]) -> Any:
    """With each reference following its shape, and without the notes of modules."""
    if isinstance(part, dict):
        return {word: _rewritten(value, moved) for word, value in part.items() if word != _MODULE}
    if isinstance(part, list):
        return [_rewritten(each, moved) for each in part]
    return moved.get(part, part) if isinstance(part, str) else part


def _name_in(reference: Json) -> str:
    name: str = reference["$ref"].removeprefix(_COMPONENTS)
    return name


def _kinds(route: Route) -> list[Any]:
    return [route.command, route.dry_run] if route.dry_run else [route.command]
