"""The check itself must tell harmful changes from harmless ones, planted in a small document."""

import copy

import pytest

from tests.compatibility.breaks import in_calls, in_events, in_routes

GONE = object()
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def json_of(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


ORDER = {
    "type": "object",
    "required": ["item"],
    "properties": {
        "item": TEXT | {"pattern": "^[a-z]+$"},
        "count": WHOLE | {"minimum": 1, "maximum": 9, "default": 1},
        "aisle": {"anyOf": [TEXT | {"enum": ["a", "b"]}, {"type": "null"}]},
    },
}
SALE = {
    "type": "object",
    "required": ["kind", "total"],
    "properties": {
        "kind": TEXT | {"enum": ["buy", "sell"]},
        "total": {"type": "object", "additionalProperties": WHOLE},
        "parts": {"type": "array", "items": {"$ref": "#/components/schemas/Sale"}},
    },
}
OPERATION = {
    "operationId": "Buy",
    "security": [{"token": []}, {"key": []}],
    "parameters": [{"name": "dry", "in": "query", "schema": TEXT}],
    "requestBody": json_of("Order"),
    "responses": {"201": json_of("Sale")},
}
DOCUMENT = {
    "paths": {"/buy": {"post": OPERATION}},
    "components": {
        "schemas": {
            "Order": ORDER,
            "Sale": SALE,
            "shop.Sold": {"properties": {"event": {"$ref": "#/components/schemas/Sale"}}},
        }
    },
}


def changed(path, value):
    document = copy.deepcopy(DOCUMENT)
    first, *steps = path.split()
    holder = document["components"]["schemas"] | {"schemas": document["components"]["schemas"]}
    holder = (holder | {"route": document["paths"]["/buy"]})[first]
    for step in steps[:-1]:
        holder = holder[int(step) if step.isdigit() else step]
    if value is GONE:
        del holder[steps[-1]]
    else:
        holder[steps[-1]] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("route post", GONE, ": is gone"),
        ("route post operationId", "Purchase", ": its operationId"),
        ("route post security", [{"key": []}], ": no longer takes token"),
        ("route post parameters", [], " request.query dry: is gone"),
        ("route post parameters 0 required", True, " request.query dry: is now required"),
        ("route post requestBody required", True, " request.body: is now required"),
        ("route post responses", {"200": json_of("Sale")}, " answer.201: is gone"),
        ("Order properties count", GONE, " request.body.count: is gone"),
        ("Order required", ["item", "count"], " request.body.count: is now required"),
        ("Order additionalProperties", False, " request.body: no longer takes other fields"),
        ("Order properties count maximum", 8, " request.body.count: its maximum is now 8"),
        ("Order properties count minimum", 2, " request.body.count: its minimum is now 2"),
        ("Order properties count default", 2, " request.body.count: its default changed"),
        ("Order properties count multipleOf", 2, " request.body.count: its multipleOf changed"),
        ("Order properties item maxLength", 50, " request.body.item: its maxLength is now 50"),
        ("Order properties item pattern", "^[a-y]+$", " request.body.item: its pattern changed"),
        ("Order properties aisle", TEXT, " request.body.aisle: was null, is string"),
        ("Order properties aisle anyOf 0 enum", ["a"], " request.body.aisle: no longer takes b"),
        ("Sale properties kind", GONE, "json.kind: is gone"),
        ("Sale required", ["kind"], "json.total: may now be missing"),
        ("Sale properties kind enum", ["buy", "sell", "lend"], "json.kind: can now be lend"),
        ("Sale properties kind enum", GONE, "json.kind: can now be any value"),
        ("Sale properties total additionalProperties", {"type": "number"}, "[]: was integer, is number"),
        ("Sale properties parts", {"anyOf": [{"type": "null"}]}, "json.parts: was array, is null"),
    ],
)
def test_a_change_that_would_break_a_client_is_named(path, value, said):
    (problem,) = in_routes(DOCUMENT, changed(path, value))
    assert problem.startswith("POST /buy")
    assert said in problem


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("route get", OPERATION),
        ("route post security", []),
        ("route post responses 409", json_of("Sale")),
        ("Order description", "In other words."),
        ("Order properties note", TEXT),
        ("Order required", []),
        ("Order properties count maximum", 10),
        ("Order properties count type", "number"),
        ("Order properties item pattern", GONE),
        ("Order properties aisle anyOf 0 enum", ["a", "b", "c"]),
        ("Sale properties note", TEXT),
        ("Sale required", ["kind", "total", "parts"]),
        ("Sale properties kind enum", ["buy"]),
    ],
)
def test_an_addition_is_no_break(path, value):
    assert list(in_routes(DOCUMENT, changed(path, value))) == []


def test_an_event_keeps_its_name_and_fields():
    assert list(in_events(DOCUMENT, changed("schemas shop.Sold", GONE))) == ["shop.Sold: is gone"]
    assert list(in_events(DOCUMENT, changed("Sale properties kind", GONE))) == ["shop.Sold.kind: is gone"]
    assert list(in_events(DOCUMENT, changed("Sale properties note", TEXT))) == []


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ({}, ["buy: is gone"]),
        ({"buy": "item count?"}, ["buy: -key is gone"]),
        ({"buy": "item count -key?"}, ["buy: count is now required"]),
        ({"buy": "item count? -key? -note"}, ["buy: -note is now required"]),
        ({"buy": "item aisle? count? -key?"}, ["buy: its arguments have changed places"]),
        ({"buy": "item? count? aisle? -note? -key?", "sell": "item"}, []),
    ],
)
def test_a_call_keeps_its_arguments(new, said):
    assert list(in_calls({"buy": "item count? -key?"}, new)) == said
