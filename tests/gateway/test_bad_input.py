"""What the door refuses never reaches a service, so it moves nothing and spends no key."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhold_contracts.refusals import Invalid
from tallyhold_gateway.body import check_json
from tests.gateway.requests import grant, keyed, problem

MIB = 2**20


@pytest.fixture
def refused(scripted):
    async def send(url, body=None, method="POST", headers=None, status=422, code="invalid"):
        content = json.dumps(body) if isinstance(body, dict) else body
        response = await scripted.client.request(method, url, content=content, headers=headers)
        assert scripted.calls == []
        return problem(response, status, code)

    return send


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 0


@pytest.mark.parametrize("amount", [-5, 0, 1.5, 1.0, float("nan"), True, "7", 2**53, None])
async def test_an_amount_is_a_positive_integer_that_javascript_can_read(refused, amount):
    assert (await refused("/v1/transfers", grant(amount)))["field"] == "moves[0].amount"


async def test_a_body_of_2_mib_is_too_large(refused):
    body = grant(metadata={"a": "x" * 2 * MIB})
    assert (await refused("/v1/transfers", body, status=413, code="too_large"))["limit"] == MIB


async def test_a_body_of_no_declared_length_is_read_only_up_to_the_limit(refused):
    sent = 0

    async def chunks():
        nonlocal sent
        for _ in range(64):
            sent += MIB // 4
            yield b" " * (MIB // 4)

    await refused("/v1/transfers", chunks(), status=413, code="too_large")
    assert sent == MIB + MIB // 4


async def test_a_caller_with_no_token_can_send_only_a_small_body(refused):
    assert (await refused("/v1/tokens/guest", b" " * 4097, status=413, code="too_large"))["limit"] == 4096


async def test_a_body_of_exactly_1_mib_is_taken(scripted):
    for size, status in ((MIB, 201), (MIB + 1, 413)):
        response = await scripted.client.post("/v1/transfers", content=json.dumps(grant()).ljust(size))
        assert response.status_code == status


@pytest.mark.parametrize("url", ["/v1/transfers", "/v1/transfers/batch", "/v1/transfers/1/reversal"])
@pytest.mark.parametrize("body", [b"[" * 10_000 + b"]" * 10_000, b'{"a":' * 10_000], ids=["lists", "objects"])
async def test_json_nested_10_000_deep_is_refused(refused, url, body):
    assert "32 deep" in (await refused(url, body))["detail"]


async def test_json_may_be_nested_32_deep_and_no_more(refused, scripted):
    await refused("/v1/transfers", grant(metadata=nested(32)))
    assert (await scripted.client.post("/v1/transfers", json=grant(metadata=nested(31)))).status_code == 201


TRICKY_TEXT = st.lists(st.sampled_from([*'[]{}"\\\0', "u0000", "ud800", "\ud800", "😀"]), max_size=5).map(
    "".join
)
TRICKY_JSON = st.recursive(
    TRICKY_TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TRICKY_TEXT, inner, max_size=3)
)


def depth_and_text(value):
    if isinstance(value, str):
        return 0, value
    members = [*value, *value.values()] if isinstance(value, dict) else value
    found = [depth_and_text(member) for member in members]
    return 1 + max((depth for depth, _ in found), default=0), "".join(text for _, text in found)


@given(TRICKY_JSON, st.integers(1, 3))
def test_brackets_quotes_and_backslashes_in_text_do_not_fool_the_guards(value, max_depth):
    depth, text = depth_and_text(value)
    try:
        check_json(json.dumps(value).encode(), max_depth)
    except Invalid:
        is_refused = True
    else:
        is_refused = False
    assert is_refused == (depth > max_depth or "\0" in text or "\ud800" in text)


@pytest.mark.parametrize("text", ["a\0b", "a\ud800", "\udc00b", "\udc00\ud800", "\ud83d\\\ude00"], ids=ascii)
async def test_nul_and_lone_surrogates_are_refused_anywhere_in_a_body(refused, text):
    for url, method, body, field in [
        ("/v1/players/alice", "PATCH", {"name": text}, "name"),
        ("/v1/transfers", "POST", grant(reason=text), "reason"),
        ("/v1/transfers", "POST", grant(metadata={"tags": ["ok", text]}), "metadata.tags[1]"),
        ("/v1/transfers", "POST", grant(metadata={text: 1}), "metadata"),
        ("/v1/transfers/batch", "POST", {"transfers": [grant(key=text)]}, "transfers[0].key"),
    ]:
        answer = await refused(url, body, method)
        assert answer["field"] == field
        assert "NUL or lone surrogates" in answer["detail"]


@pytest.mark.parametrize("raw", [b"\0", b"\xed\xa0\x80", b"\xff"], ids=repr)
async def test_bytes_that_are_not_text_are_refused_in_every_part_of_a_request(refused, raw):
    escaped = "".join(f"%{byte:02X}" for byte in raw)
    await refused("/v1/transfers", json.dumps(grant(metadata={"a": "@"})).encode().replace(b"@", raw))
    await refused("/v1/transfers/1/reversal", b'{"note": "%b"}' % raw)
    await refused("/v1/transfers/1/reversal", b'{"%b": 1}' % raw)
    await refused("/v1/transfers", grant(), headers=keyed(b"a" + raw))
    await refused(f"/v1/accounts/player:a{escaped}", method="GET")
    await refused(f"/v1/transfers?cursor=a{escaped}", method="GET")
    await refused(f"/v1/transfers?a{escaped}=1", method="GET")


async def test_unusual_text_and_numbers_are_kept_as_they_were_sent(world):
    metadata = {
        "emoji": "😀",
        "path": "C:\\u0000\\ud800",
        "brackets": "[" * 100,
        "big": 2**70,
        "": [None, 0.5],
    }
    body = json.dumps(grant(reason="Quête 龍", metadata=metadata))
    made = (await world.server.post("/v1/transfers", content=body)).json()
    await world.restart()
    read = (await world.server.get(f"/v1/transfers/{made['id']}")).json()
    assert (read["reason"], read["metadata"]) == ("Quête 龍", metadata)


async def test_metadata_holds_4_kib_of_json_and_no_more(refused, scripted):
    def of_size(size):
        return {"a": "é" * 100 + "x" * (size - 200 - len('{"a":""}'))}

    assert (await refused("/v1/transfers", grant(metadata=of_size(4097))))["field"] == "metadata"
    assert (
        await scripted.client.post("/v1/transfers", json=grant(metadata=of_size(4096)))
    ).status_code == 201


@pytest.mark.parametrize("number", [b"NaN", b"Infinity", b"1e999"])
async def test_metadata_holds_only_numbers_that_json_has(refused, number):
    body = json.dumps(grant(metadata={"a": "@"})).encode().replace(b'"@"', number)
    assert (await refused("/v1/transfers", body))["field"] == "metadata"


@pytest.mark.parametrize("url", ["/v1/transfers", "/v1/transfers/1/reversal"])
@pytest.mark.parametrize("body", [b"{", b"[]", b"null", b"7", b"reason=fee", b"{} {}", b" ", b'{"\\u0000'])
async def test_a_body_must_be_one_json_object(refused, url, body):
    assert (await refused(url, body))["field"] == "body"


async def test_an_empty_body_is_an_empty_object(refused):
    assert (await refused("/v1/transfers", b""))["detail"] == "reason: Field required."


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", "; nonsense"])
async def test_a_body_is_json_whatever_its_content_type(scripted, content_type):
    headers = {"Content-Type": content_type}
    assert (await scripted.client.post("/v1/transfers", json=grant(), headers=headers)).status_code == 201


async def test_an_unknown_field_is_refused_by_name(refused):
    assert (await refused("/v1/transfers", grant(referense="7")))["field"] == "referense"
    by_inner_name = {"source": "world:a", "target": "player:b", "asset": "coins", "amount": 1}
    assert (await refused("/v1/transfers", grant(moves=[by_inner_name])))["field"] == "moves[0].source"


async def test_a_body_or_a_query_cannot_overrule_the_path(refused):
    assert (await refused("/v1/transfers/1/reversal", {"id": "2", "note": "Oops"}))["field"] == "id"
    assert (await refused("/v1/accounts/player:a?account=player:b", method="GET"))["field"] == "account"


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("colour=red", "colour"),
        ("asset=coins&asset=gold", "asset"),
        ("limit=0", "limit"),
        ("limit=501", "limit"),
        ("limit=1.0", "limit"),
        ("limit=", "limit"),
        ("limit=" + "9" * 5000, "limit"),
        ("since=yesterday", "since"),
        ("since=2030", "since"),
        ("since=2030-01-07T12:00:00", "since"),
        ("since=0001-01-01T00:00:00%2B10:00", "since"),
    ],
    ids=lambda text: text[:30],
)
async def test_a_bad_query_parameter_is_refused_by_name(refused, query, field):
    assert (await refused(f"/v1/transfers?{query}", method="GET"))["field"] == field


@pytest.mark.parametrize("query", ["dryrun=true", "dry_run=yes", "dry_run", "dry_run=true&dry_run=false"])
async def test_a_misspelt_dry_run_is_not_taken_for_a_real_one(refused, query):
    assert (await refused(f"/v1/transfers?{query}", grant()))["field"].startswith("dry")


async def test_a_route_without_a_dry_run_refuses_one(refused):
    batch = {"transfers": [grant(key="a")]}
    assert (await refused("/v1/transfers/batch?dry_run=true", batch))["field"] == "dry_run"


@pytest.mark.parametrize("key", ["", "k" * 201, "a\tb"], ids=["empty", "long", "tab"])
async def test_a_key_is_one_line_of_1_to_200_characters(refused, key):
    assert (await refused("/v1/transfers", grant(), headers=keyed(key)))["field"] == "Idempotency-Key"


async def test_an_error_never_repeats_what_was_sent(refused):
    text = "<script>hunter2"
    answers = [
        await refused("/v1/transfers", grant(text)),
        await refused("/v1/transfers", grant(player=text)),
        await refused("/v1/transfers", grant(**{text: 1})),
        await refused("/v1/transfers", text),
        await refused(f"/v1/accounts/{text}", method="GET"),
        await refused(f"/v1/accounts?{text}=1", method="GET"),
        await refused(f"/v1/transfers?since=2030-{text}", method="GET"),
        await refused(f"/{text}", method="GET", status=404, code="not_found"),
    ]
    assert "hunter2" not in json.dumps(answers)
