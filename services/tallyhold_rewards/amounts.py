"""How a streak and the `coin_gain` modifier change what a reward gives (REW-3). Both round down."""

from collections.abc import Mapping

from tallyhold_contracts.players import Standing
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_rewards.settings import Terms


def on_day(terms: Terms, streak: int) -> dict[str, int]:
    growth = terms.streak.percent * (min(streak, terms.streak.days) - 1) if terms.streak else 0
    return {asset: amount * (100 + growth) // 100 for asset, amount in terms.amounts.items()}


def with_coin_gain(amounts: Mapping[str, int], standing: Standing, currency: str) -> dict[str, int]:
    """It changes the main `currency`. An asset that comes to nothing is left out."""
    money = amounts.get(currency, 0) * (100 + standing.modifiers.get("coin_gain", 0)) // 100
    return {
        asset: min(amount, MAX_AMOUNT) for asset, amount in {**amounts, currency: money}.items() if amount > 0
    }
