import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from tallyhold_gateway.openapi import describe_api
from tallyhold_gateway.routes import all_routes
from tallyhold_gateway.settings import GatewaySettings
from tests.gateway.conftest import SECRETS
from tests.gateway.requests import grant, spend


@pytest.fixture(scope="module")
def document():
    return describe_api(GatewaySettings(**SECRETS))


def operations(document):
    return {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def faults(document, schema, value):
    validator = Draft202012Validator({**schema, "components": document["components"]})
    return [error.message for error in validator.iter_errors(value)]


def examples_in(part):
    """Every schema that has an example, with that example."""
    if isinstance(part, dict):
        examples = part.get("examples", [])
        values = [each["value"] for each in examples.values()] if isinstance(examples, dict) else [*examples]
        values += [part["example"]] if "example" in part else []
        yield from ((part.get("schema", part), value) for value in values)
    if isinstance(part, dict | list):
        for member in part.values() if isinstance(part, dict) else part:
            yield from examples_in(member)


async def test_the_document_is_valid_openapi_3_1(scripted):
    served = (await scripted.client.get("/openapi.json")).json()
    assert [error.message for error in OpenAPIV31SpecValidator(served).iter_errors()] == []


def test_every_route_is_described_with_its_callers_and_a_typed_answer(document):
    described = operations(document)
    assert described.keys() - {("GET", "/healthz"), ("GET", "/readyz")} == {
        (route.method, route.path) for route in all_routes()
    }
    for route in all_routes():
        operation = described[route.method, route.path]
        assert operation["summary"]
        media_type = (
            "text/event-stream"
            if route.path.endswith("/stream") and not route.has_body
            else "application/json"
        )
        assert operation["responses"][str(route.status)]["content"][media_type]["schema"]
    assert described["POST", "/v1/tokens/guest"]["security"] == []
    assert described["POST", "/v1/sandbox/clock"]["security"] == [{"operatorKey": []}]


def test_fields_are_described_where_they_are_sent(document):
    def parameters(method, path):
        return {(each["in"], each["name"]) for each in operations(document)[method, path]["parameters"]}

    reversal = "POST", "/v1/transfers/{id}/reversal"
    assert parameters(*reversal) == {("path", "id"), ("header", "Idempotency-Key")}
    body = operations(document)[reversal]["requestBody"]["content"]["application/json"]["schema"]
    assert list(body["properties"]) == body["required"] == ["note"]
    assert parameters("GET", "/v1/me/wallet") == {("query", "at"), ("header", "Tallyhold-Player")}
    assert parameters("POST", "/v1/transfers") == {("query", "dry_run"), ("header", "Idempotency-Key")}


def test_every_example_fits_its_schema(document):
    examples = list(examples_in(document))
    assert len(examples) > len(all_routes())
    assert [fault for schema, value in examples for fault in faults(document, schema, value)] == []


async def test_real_answers_fit_their_schemas(world, document):
    operator = {"Tallyhold-Player": "alice"}
    made = (await world.server.post("/v1/transfers", json=grant())).json()
    names = {"id": made["id"], "account": "player:alice", "asset": "coins"}
    reads = [route for route in all_routes() if route.method == "GET" and not route.streams]
    requests = [("GET", route.path, None) for route in reads] + [
        ("POST", "/v1/transfers", grant(metadata={"a": [1]})),
        ("POST", "/v1/transfers?dry_run=true", grant()),
        ("POST", "/v1/transfers", spend(10**6)),
        ("POST", "/v1/transfers", {}),
        ("POST", "/v1/transfers/batch", {"transfers": [grant(key="a"), spend(10**6, key="b")]}),
        ("POST", "/v1/transfers/{id}/reversal", {"note": "Paid in error"}),
        ("POST", "/v1/tokens", {"player": "alice"}),
        ("POST", "/v1/tokens/stream", None),
        ("POST", "/v1/tokens/guest", {"device_secret": "x" * 16}),
        ("POST", "/v1/sandbox/clock", {"advance_seconds": 1}),
        ("GET", "/v1/auction/stats?item=no_such_item", None),
        ("GET", "/healthz", None),
        ("GET", "/readyz", None),
    ]
    for method, path, body in requests:
        url = re.sub(r"{(\w+)}", lambda name: names.get(name[1], "x"), path)
        response = await world.operator.request(method, url, json=body, headers=operator)
        assert response.status_code < 500, response.text
        described = operations(document)[method, path.partition("?")[0]]["responses"][
            str(response.status_code)
        ]
        schema = described["content"][response.headers["Content-Type"]]["schema"]
        assert faults(document, schema, response.json()) == [], url


@pytest.mark.parametrize("start", ["/", "/docs", "/docs/"])
async def test_the_page_is_easy_to_find_and_needs_no_other_host(scripted, start):
    page = await scripted.client.get(start, follow_redirects=True)
    assert (page.url.path, page.headers["Content-Type"]) == ("/docs", "text/html; charset=utf-8")
    links = set(re.findall(r'(?:href=|src=|url: )"([^"]+)"', page.text)) - {"data:,"}
    assert links == {"openapi.json", "docs/swagger-ui.css", "docs/swagger-ui-bundle.js"}
    for link in links:
        assert (await scripted.client.get(page.url.join(link))).status_code == 200


async def test_the_page_serves_no_other_file(scripted):
    for name in ("LICENSE", "..%2Fcore.py", "%00"):
        assert (await scripted.client.get(f"/docs/{name}")).status_code == 404
