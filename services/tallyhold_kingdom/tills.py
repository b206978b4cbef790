"""The crown's share, and where it waits for a collector (KIN-19, KIN-20, KIN-26, KIN-27)."""

from tallyhold_contracts.kingdom_game import Flow, SetPolicy, SetTax, SetTill
from tallyhold_contracts.refusals import Invalid
from tallyhold_kingdom import gold, lookup, news
from tallyhold_kingdom.entities import Building
from tallyhold_kingdom.game import Game

WITH_CUSTOM = ("forge", "market", "library", "inn")
"""The buildings at which heroes pay."""


def in_use(game: Game) -> list[Building]:
    """The buildings whose tills can be paid into."""
    kinds = game.rules.buildings
    return [
        each
        for each in game.buildings.values()
        if each.level
        and (each.kind in WITH_CUSTOM or kinds[each.kind].hero_class or kinds[each.kind].caravans)
    ]


def tax_percent(game: Game) -> int:
    during_event = game.rules.events[game.tax_event].tax_percent if game.tax_event else None
    return game.rules.taxes.percent if during_event is None else during_event


def take_share(game: Game, flow: Flow, source: str, building: Building, amount: int) -> None:
    """The crown's share of `amount`, rounded down."""
    pay_in(game, flow, source, building, amount * tax_percent(game) // 100)


def pay_in(game: Game, flow: Flow, source: str, building: Building, amount: int) -> None:
    gold.move(game, flow, source, building.till, amount)
    overflow = gold.held(game, building.till) - game.rules.taxes.till_capacity
    if overflow > 0:
        gold.move(game, "lost", building.till, gold.WORLD, overflow)
        news.tell(game, "till_overflowed", building, overflow)


def pay_markets(game: Game) -> None:
    taxes = game.rules.taxes
    if game.tick % taxes.market_income_ticks == 0:
        for market in game.standing("market"):
            pay_in(game, "market_income", gold.WORLD, market, taxes.market_income * market.level)


def set_till(game: Game, order: SetTill) -> None:
    building = lookup.finished_building(game, order.building)
    building.collect_first = order.mode == "first"
    # One urgent trip does not put a till back on the rounds.
    if order.mode != "first":
        building.on_rounds = order.mode == "on_rounds"


def set_policy(game: Game, order: SetPolicy) -> None:
    policy = lookup.named(game.rules.policies, order.policy, "policy")
    game.threshold, game.flee_distance = policy.threshold, policy.flee_distance


def set_tax(game: Game, order: SetTax) -> None:
    policies = game.rules.policies.values()
    threshold = _one_of("threshold", order.threshold, [policy.threshold for policy in policies])
    flee_distance = _one_of(
        "flee distance", order.flee_distance, [policy.flee_distance for policy in policies]
    )
    game.threshold = game.threshold if threshold is None else threshold
    game.flee_distance = game.flee_distance if flee_distance is None else flee_distance


def _one_of(setting: str, value: int | None, choices: list[int]) -> int | None:
    if value is not None and value not in choices:
        choices = sorted(set(choices))
        raise Invalid(f"The {setting} can be {' or '.join(map(str, choices))}.", choices=choices)
    return value
