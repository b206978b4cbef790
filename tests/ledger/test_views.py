"""The ledger's light structs say just what its contracts say."""

import msgspec
import pytest

from tallyhold_contracts.ledger import MakeTransfer, Move, Moved, Transfer
from tallyhold_ledger.views import Leg, Made, Order, OrderedMove
from tests.support.world import ok


@pytest.mark.parametrize(
    ("view", "model"), [(Order, MakeTransfer), (OrderedMove, Move), (Leg, Moved), (Made, Transfer)]
)
def test_a_view_has_the_fields_of_its_model(view, model):
    names = [field.alias or name for name, field in model.model_fields.items()]
    assert [field.encode_name for field in msgspec.structs.fields(view)] == names


async def test_a_transfer_is_logged_as_its_model_would_write_it(world):
    metadata = {"z": [2**70, -0.5, None, 'é\u2028"', {"b": True, "a": 1}], "a": 1}
    moves = [{"from": "world:quests", "to": "player:a b", "asset": "coins", "amount": 7, "up_to": True}]
    answer = await world.server.post(
        "/v1/transfers", json={"reason": "ü", "moves": moves, "metadata": metadata}
    )

    (entry,) = await world.log("ledger")
    assert ok(answer)["metadata"] == metadata
    assert answer.text == entry.body == Transfer.model_validate_json(entry.body).model_dump_json()
