"""The layout of charts, which the gateway works out for the page."""

import pytest

from tests.support.world import OPERATOR_KEY, ok, refused

CHART = {"kind": "bars", "width": 600, "height": 200, "labels": ["a", "b"], "series": [[100, 300]]}


@pytest.fixture
async def draw(world):
    client = world.client(None, **{"Tallyhold-Console": "1"})
    refused(await client.post("/console/chart", json=CHART), 401, "unauthenticated")
    ok(await client.post("/console/session", json={"key": OPERATOR_KEY}))
    return lambda **changes: client.post("/console/chart", json=CHART | changes)


def shapes(shape):
    yield shape
    for child in shape[3]:
        yield from shapes(child)


async def test_bars_are_to_scale_on_an_axis_of_round_steps(draw):
    drawn = list(shapes(ok(await draw(series=[[1000, 3000], [-500, 0]]))))

    heights = [abs(float(its["height"])) for _, its, _, _ in drawn if "reactive" in its.get("class", "")]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 3, 0.5, 0])
    assert [text for _, _, text, _ in drawn if text] == ["−1k", "0", "1k", "2k", "3k", "a", "b"]


@pytest.mark.rule("WLD-6")
@pytest.mark.parametrize(
    ("decimals", "top", "labels"),
    [
        (2, 150, ["0", "0.5", "1", "1.5"]),
        (2, 300_000, ["0", "500", "1k", "1.5k", "2k", "2.5k", "3k"]),
        (9, 1, ["0", "0.000000001"]),
    ],
)
async def test_an_axis_is_labelled_in_decimal_form(draw, decimals, top, labels):
    drawn = shapes(ok(await draw(series=[[0, top]], decimals=decimals)))
    assert [text for _, _, text, _ in drawn if text] == [*labels, "a", "b"]


async def test_any_values_can_be_drawn(draw):
    for kind in ("bars", "line"):
        for values in ([0, 0], [7], [-3, -3], [0.001, 0.002], [1, 1e30]):
            drawn = shapes(ok(await draw(kind=kind, labels=[""] * len(values), series=[values])))
            marks = [its for tag, its, _, _ in drawn if tag != "path" and "reactive" in its.get("class", "")]
            assert len(marks) == len(values), (kind, values)


async def test_a_ragged_or_large_chart_is_refused(draw):
    for changes in ({"series": [[1]]}, {"labels": [""] * 200, "series": [[0] * 200] * 7}, {"width": 10**6}):
        refused(await draw(**changes), 422, "invalid")
