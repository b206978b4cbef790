import re
from collections import Counter

import pytest
from jsonschema import Draft202012Validator, ValidationError, validators
from openapi_spec_validator import OpenAPIV31SpecValidator

from tallyhold_contracts.refusals import Unavailable
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.bus.wire import Reply
from tallyhold_gateway.openapi import describe_api
from tallyhold_gateway.routes import all_routes
from tallyhold_gateway.settings import GatewaySettings
from tests.gateway.conftest import SECRETS
from tests.gateway.requests import grant, spend
from tests.support.world import ok

LEDGER_IS_DOWN = Reply.refusing(Unavailable("The ledger service is not running."))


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
    scripted.answer = lambda call: LEDGER_IS_DOWN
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
    scripted.answer = lambda call: LEDGER_IS_DOWN
    page = await scripted.client.get(start, follow_redirects=True)
    assert (page.url.path, page.headers["Content-Type"]) == ("/docs", "text/html; charset=utf-8")
    links = set(re.findall(r'(?:href=|src=|url: )"([^"]+)"', page.text)) - {"data:,"}
    assert links == {"openapi.json", "docs/swagger-ui.css", "docs/swagger-ui-bundle.js"}
    for link in links:
        assert (await scripted.client.get(page.url.join(link))).status_code == 200


async def test_the_page_serves_no_other_file(scripted):
    for name in ("LICENSE", "..%2Fcore.py", "%00"):
        assert (await scripted.client.get(f"/docs/{name}")).status_code == 404


def schemas_in(part):
    if isinstance(part, dict):
        if isinstance(part.get("type"), str):
            yield part
        for word, member in part.items():
            yield from () if word in ("example", "examples") else schemas_in(member)
    elif isinstance(part, list):
        for member in part:
            yield from schemas_in(member)


def test_each_shape_has_a_title_of_its_own_whatever_the_case(document):
    def folded(title):
        return re.sub(r"[\W_]", "", title).lower()

    titles = Counter(folded(each["title"]) for each in schemas_in(document) if "title" in each)
    assert [title for title, uses in titles.items() if uses > 1] == []
    shapes = document["components"]["schemas"]
    assert [name for name, shape in shapes.items() if folded(name) != folded(shape["title"])] == []
    assert {"AuctionStats", "KingdomStats", "GuildsMember", "LeagueFigures", "Clawback"} <= shapes.keys()
    assert not [name for name in shapes if "__" in name]
    clawing = operations(document)["POST", "/v1/clawbacks"]
    title = clawing["requestBody"]["content"]["application/json"]["schema"]["title"]
    assert (clawing["operationId"], title) == ("ClawBack", "ClawBackBody")


def test_an_integer_that_can_pass_32_bits_is_int64(document):
    integers = [each for each in schemas_in(document) if each["type"] == "integer"]
    narrow = [each for each in integers if each.get("format") != "int64"]
    assert len(integers) > 2 * len(narrow)
    assert [each for each in narrow if each.get("maximum", 2**31) >= 2**31] == []


async def test_a_total_past_64_bits_is_exact_and_nowhere_promised_to_fit(world, document):
    moves = [grant(MAX_AMOUNT, f"p{number}")["moves"][0] for number in range(1250)]
    for start in range(0, len(moves), 250):
        ok(await world.server.post("/v1/transfers", json=grant(moves=moves[start : start + 250])))
    total = 1250 * MAX_AMOUNT
    assert total > 2**63
    assert await world.balances("world:quests") == {"coins": -total}

    def check_int64(validator, kind, value, schema):
        if kind == "int64" and isinstance(value, int) and not -(2**63) <= value < 2**63:
            yield ValidationError(f"{value} is no int64")

    strict = validators.extend(Draft202012Validator, {"format": check_int64})
    names, showing = {"account": "world:quests", "asset": "coins"}, 0
    for route in all_routes():
        if route.method == "GET" and not route.streams and set(route.path_fields) <= names.keys():
            response = await world.operator.get(route.path.format(**names))
            if response.is_success:
                content = operations(document)["GET", route.path]["responses"]["200"]["content"]
                schema = content["application/json"]["schema"] | {"components": document["components"]}
                assert [each.json_path for each in strict(schema).iter_errors(response.json())] == [], (
                    route.path
                )
                showing += str(total) in response.text
    assert showing >= 5
