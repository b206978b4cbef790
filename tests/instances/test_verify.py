"""`verify` finds a log in which a copy is not in exactly one account, even if its chain is whole."""

import json

import pytest

from tallyhold_contracts.ledger import Transfer
from tests.bench.seeding import append
from tests.instances.armory import ALICE, BOB, FORGE, forge, swords
from tests.ledger.orders import move, transfer

MADE = {"first_serial": 3, "properties": {}, "rolled": [{}]}
FORGERIES = {
    "leaves player:alice, which has no such sword": lambda hers, his: [swords(ALICE, BOB, [his])],
    "the balance of player:alice in sword is not its 1 copies": lambda hers, his: [swords(ALICE, BOB, 1)],
    "there are 2 copies of sword, and its balances count 3": lambda hers, his: [swords(FORGE, BOB, 1)],
    "is made twice": lambda hers, his: [swords(FORGE, BOB, [hers], made=MADE)],
    "made out of turn": lambda hers, his: [swords(FORGE, BOB, ["new"], made=MADE | {"first_serial": 2})],
    "by what is no reversal": lambda hers, his: [swords(ALICE, FORGE, [hers]), swords(FORGE, BOB, [hers])],
    "there are 1 copies of ore, and its balances count 6": lambda hers, his: [
        move(FORGE, BOB, 1, "ore", instances=["new"], made=MADE | {"first_serial": 1})
    ],
}


@pytest.mark.rule("INS-2")
@pytest.mark.parametrize("finding", FORGERIES)
async def test_verify_names_the_entry_that_breaks_the_copies(world, finding):
    moves = FORGERIES[finding](*await forge(world), *await forge(world, account=BOB))
    last = await transfer(world, move(FORGE, ALICE, 5, "ore"))
    await world.shut_down()
    world.damaged = True
    forged = last | {"id": "4-0", "position": 4, "key": None, "moves": moves}
    await append(world.database, "ledger", [Transfer.model_validate_json(json.dumps(forged))])

    (problem,) = (await world.verify()).problems
    assert "position 4" in problem
    assert finding in problem
