from tallyhold_contracts.partitions import bucket_of
from tests.city.playing import HOME, Game
from tests.city.rule_files import PLAIN, city_rules


def counts(stats):
    districts = {(each.city, each.district): each.owners for each in stats.districts}
    return [
        {key: count for key, count in each.items() if count}
        for each in (districts, stats.permits, stats.buildings)
    ]


async def test_before_anyone_starts_an_operator_reads_the_catalog_and_a_zero_for_each_district(world):
    city = Game(world).client.city
    stats, catalog = await city.stats(), await city.catalog()
    assert (stats.owners, stats.staff, stats.collected, counts(stats)) == (0, 0, 0, [{}, {}, {}])
    assert [(each.city, each.district) for each in stats.districts] == [
        (name, district)
        for name in ("los_angeles", "las_vegas", "monaco", "tokyo")
        for district in ("suburb", "industrial", "nightlife", "downtown")
    ]
    assert list(stats.permits) == [permit.id for permit in catalog.permits]


async def test_the_stats_count_the_owners_of_every_partition_and_outlast_a_crash_and_new_rules(rich_game):
    alice = await rich_game(PLAIN)
    name = next(name for name in "bcdefgh" if bucket_of(name) % 2 != bucket_of("alice") % 2)
    other = Game(alice.world, name)
    await other.start()
    await alice.advance(hours=1)
    for game in (alice, other):
        await game.city.collect()
        await game.put_up("pool_hall")
    await alice.put_up("casino", "downtown", level=2)
    await alice.city.demolish((await alice.put_up("bar")).id)
    await alice.city.buy_slot("tokyo", "suburb", "street")
    await alice.city.hire()
    await alice.city.hire()
    await other.city.dismiss(other.cards[2])
    await alice.world.restart(crash=True)
    await alice.world.apply_rules(city_rules({"cities.tokyo": None, "work_buildings.casino": None}))

    stats = await alice.client.city.stats()

    districts, permits, buildings = counts(stats)
    assert (stats.owners, stats.staff, stats.collected) == (2, 7, 2 * 800)
    assert list(districts.items()) == [
        ((HOME, "suburb"), 2),
        ((HOME, "industrial"), 1),
        ((HOME, "nightlife"), 1),
        ((HOME, "downtown"), 1),
        (("tokyo", "suburb"), 1),
    ]
    assert list(permits.values()) == [1] * 11
    assert buildings == {"pool_hall": 2, "casino": 1}
