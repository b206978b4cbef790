"""The `instanced` column, `instances.toml`, and changing them in a live world."""

import pytest

from tallyhold import wiring
from tallyhold_contracts.instances import Misfits
from tallyhold_core.rules import RulesError, read_world
from tests.instances.armory import ALICE, BOB, CATALOG, FORGE, copy, forge, game, ids_of, swords
from tests.ledger.orders import move, post, reverse, transfer
from tests.own_game.games import apply
from tests.support.world import ok, refused

PLAIN_SWORDS = {"catalog.csv": CATALOG.replace("10,yes,yes", "10,yes,no"), "instances.toml": ""}
INSTANCED_ORE = {"catalog.csv": CATALOG.replace("2,yes,", "2,yes,yes")}
BAD_FILES = [
    ("sword.attack = { from = 20, to = 10 }", "sword.attack: from is above to; write { from = 10, to = 20 }"),
    ("sword.attack = { from = 1.5, to = 2 }", "sword.attack: from and to must be whole numbers"),
    ("sword.attack = { from = 1, too = 2 }", "sword.attack: must be a value, { from = 10, to = 20 } or"),
    ("sword.element = { one_of = [] }", "sword.element: one_of must list at least one value"),
    ("sword.forged = 2030-01-01", "sword.forged: is a date or a time, which JSON lacks; put it in"),
    ("sword.weight = [nan]", "sword.weight: must be a finite number"),
    ('sword.name = ["\\u0000"]', "sword.name: holds a NUL character"),
    ("sword = 3", "sword = 3: must be a table"),
    ("swrod.attack = 1", "is not an item in catalog.csv; did you mean sword?"),
    ("ore.purity = 1", "properties.ore: ore is not instanced, so it has no copies; write yes in its"),
    (f'sword.lore = {{ one_of = ["", "{"é" * 2043}"] }}', "could come to 4,097 bytes of JSON"),
]


@pytest.mark.rule("INS-1")
@pytest.mark.parametrize(("line", "message"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_bad_file_is_refused_with_its_key_and_the_way_out(line, message):
    with pytest.raises(RulesError) as refusal:
        wiring.check_rules(game(instances=f"properties.{line}"))

    (problem,) = refusal.value.problems
    assert problem.startswith("instances.toml: properties")
    assert message in problem


@pytest.mark.rule("INS-1", "CAT-3")
def test_the_column_is_read_as_the_other_yes_or_no_columns_are():
    table = (
        '[catalog]\ncolumns = { instanced = "Per Copy" }\nblank = ["0", "-"]\ndefaults = { instanced = true }'
    )
    sheet = "id;name;Per Copy\na;A;TRUE\nb;B;0\nc;C;-\nd;D;n\n"
    assert read_world({"world.toml": table, "catalog.csv": sheet}).instanced == {"a", "c"}
    with pytest.raises(RulesError, match=r"line 2.*is neither yes nor no"):
        read_world({"catalog.csv": "id,name,instanced\na,A,some\n"})


@pytest.mark.rule("INS-4")
async def test_an_item_changes_its_kind_only_while_none_is_held(world):
    await world.grant("alice", sword=1, ore=2)
    for files, cause in ((PLAIN_SWORDS, "sword: cannot stop being"), (INSTANCED_ORE, "ore: cannot become")):
        assert (
            f"catalog.csv: {cause} instanced" in refused(await apply(world, files), 422, "invalid")["detail"]
        )

    melted = await transfer(world, swords(ALICE, FORGE, 1), move(ALICE, FORGE, 2, "ore"))
    both = PLAIN_SWORDS | {"catalog.csv": PLAIN_SWORDS["catalog.csv"].replace("2,yes,", "2,yes,yes")}
    ok(await apply(world, both))
    ore, sword = ok(await reverse(world.operator, melted["id"]))["moves"]
    assert ore["instances"] == await ids_of(world, ALICE)
    assert sword == swords(FORGE, ALICE, 1)


@pytest.mark.rule("INS-4")
async def test_a_retired_item_keeps_its_copies_and_cannot_return_without_them(world):
    first, _ = await forge(world, 2)
    ok(await apply(world, {"catalog.csv": CATALOG.replace("sword,", "sabre,"), "instances.toml": ""}))
    refused(await post(world.server, swords(ALICE, BOB, 1)), 409, "which_instances")
    await transfer(world, swords(ALICE, BOB, [first]))

    refused(await apply(world, PLAIN_SWORDS), 422, "invalid")
    ok(await apply(world, {"catalog.csv": CATALOG}))
    assert (await copy(world, first))["account"] == BOB


@pytest.mark.rule("INS-4")
async def test_an_item_granted_as_its_kind_changes_stays_as_it_was_until_none_is_held(world, monkeypatch):
    await world.grant("alice", ore=2)
    with monkeypatch.context() as patch:  # As if the ledger had answered just before that grant.
        patch.setattr("tallyhold_ledger.instances.questions.Misfits", lambda assets: Misfits(assets=[]))
        ok(await apply(world, INSTANCED_ORE))

    await transfer(world, move(ALICE, BOB, 1, "ore"), move(FORGE, BOB, 1, "ore"))
    assert await ids_of(world, BOB) == []
    await transfer(world, move(ALICE, FORGE, 1, "ore"), move(BOB, FORGE, 2, "ore"))
    await world.grant("bob", ore=1)
    assert len(await ids_of(world, BOB)) == 1
