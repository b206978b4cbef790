"""Why the economy thrives or starves (VIEW-2, VIEW-3)."""

from collections.abc import Iterator, Sequence

from tallyhold_contracts.kingdom_game import Flow
from tallyhold_contracts.kingdom_views import Custom, Flag, Holding, IdleGold, Overview
from tallyhold_kingdom import bounties, construction, fog, gold, shops
from tallyhold_kingdom.entities import Entity
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.lookup import spoken
from tallyhold_kingdom.names import ref
from tallyhold_kingdom.views import entries
from tallyhold_kingdom.views.map import gold_summary

INCOME: tuple[Flow, ...] = ("starting_gold", "taxes", "trade", "refunds", "demolition", "windfalls")
SPENDING: tuple[Flow, ...] = (
    "construction", "recruitment", "bounties", "research", "spells", "resurrection", "theft",
)  # fmt: skip

_LATEST_ENTRIES = 5


def overview(game: Game) -> Overview:
    return Overview(
        tick=game.tick,
        gold=gold_summary(game),
        income=totals(game, INCOME),
        spending=totals(game, SPENDING),
        heroes_earned=totals(game, ("rewards", "loot", "chests", "plunder")),
        heroes_spent=totals(game, ("equipment", "provisions", "study", "leisure")),
        gold_lost=game.flows.get("lost", 0),
        caravan_trips=game.score.caravan_trips,
        caravans_lost=game.score.caravans_lost,
        shops=[
            Custom(shop=ref(shop), revenue=shop.revenue, visits=shop.visits)
            for shop in shops.open_for_custom(game)
        ],
        flags=[*_crown_flags(game), *_trade_flags(game)],
        idle=_idle_gold(game),
        latest=entries.since(game, 0)[:_LATEST_ENTRIES],
    )


def totals(game: Game, flows: Sequence[Flow]) -> dict[Flow, int]:
    return {flow: game.flows.get(flow, 0) for flow in flows}


def _crown_flags(game: Game) -> Iterator[Flag]:
    castle = game.buildings.get(CASTLE_ID)
    price = construction.upgrade_price(game, castle) if castle else None
    if castle and price is not None and price <= gold.held(game, gold.TREASURY):
        text = f"The castle can be upgraded, for {price} gold."
        yield Flag(kind="castle_upgradable", text=text, subject=ref(castle))
    if all(each.activity == "fleeing" or each.hide_until > game.tick for each in game.collectors.values()):
        yield Flag(kind="no_collector", text="No collector is on the rounds.", subject=None)
    for vacancy in game.vacancies:
        if vacancy.category == "caravan" and (post := game.buildings.get(vacancy.building)):
            yield Flag(kind="caravan_lost", text="A trading post has lost its caravan.", subject=ref(post))


def _trade_flags(game: Game) -> Iterator[Flag]:
    for shop in shops.open_for_custom(game):
        if fog.monster_near(game, shop, game.rules.shops.scare_tiles):
            text = f"A monster scares customers from the {shop.kind}."
            yield Flag(kind="shop_threatened", text=text, subject=ref(shop))
    for till in game.buildings.values():
        if gold.held(game, till.till) >= max(1, game.rules.taxes.till_capacity):
            yield Flag(kind="till_full", text=f"The {spoken(till.kind)}'s till is full.", subject=ref(till))
    for kind in shops.SHOPS:
        if goods := _unsold(game, kind):
            needed = f"a better {kind}" if game.standing(kind) else f"a {kind}"
            text = f"Heroes have gold for goods that need {needed}: {', '.join(map(spoken, goods))}."
            yield Flag(kind="goods_wanted", text=text, subject=None)


def _unsold(game: Game, kind: str) -> list[str]:
    """What some hero could pay for at the best shop of this kind, and finds at none that stands."""
    if kind not in game.rules.buildings:
        return []
    top = len(game.rules.buildings[kind].prices)
    best = max((shop.level for shop in game.standing(kind)), default=0)
    goods = {
        "potion" if ware.name == "draught" else ware.name
        for hero in game.heroes.values()
        for ware in set(shops.wanted(game, hero, kind, top)) - set(shops.wanted(game, hero, kind, best))
        if ware.price <= gold.held(game, hero.account)
    }
    return sorted(goods)


def _idle_gold(game: Game) -> IdleGold:
    tills = [(till, held) for till in game.buildings.values() if (held := gold.held(game, till.till))]
    untaken = [
        (bounty, gold.held(game, bounty.account))
        for bounty in game.bounties.values()
        if game.tick - bounty.untaken_since >= game.rules.bounties.idle_ticks
        and not bounties.party(game, bounty)
    ]
    return IdleGold(
        fullest_off_rounds=_largest([each for each in tills if each[0].till_mode == "off_rounds"]),
        under_threshold=[
            Holding(subject=ref(till), gold=held)
            for till, held in tills
            if till.till_mode == "on_rounds" and held < game.threshold
        ],
        untaken_bounty=_largest(untaken),
    )


def _largest(holdings: Sequence[tuple[Entity, int]]) -> Holding | None:
    if not holdings:
        return None
    subject, held = max(holdings, key=lambda each: each[1])
    return Holding(subject=ref(subject), gold=held)
