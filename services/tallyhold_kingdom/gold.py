"""The one way in which a coin moves (KIN-32)."""

from tallyhold_contracts.kingdom_game import Flow
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom.game import Game, GoldMove

TREASURY = "treasury"
WORLD = "world"


class Overdraft(Exception):
    """The engine tried to move gold that is not there. It is a fault, never a refusal."""


def held(game: Game, account: str) -> int:
    return game.balances.get(account, 0)


def move(game: Game, flow: Flow, source: str, destination: str, amount: int) -> None:
    if amount == 0:
        return
    balances = game.balances
    if amount < 0 or (source != WORLD and amount > held(game, source)):
        raise Overdraft(f"{flow}: {amount} from {source}, which holds {held(game, source)}")
    if source != WORLD:
        balances[source] -= amount
        if not balances[source]:
            del balances[source]
    if destination != WORLD:
        balances[destination] = held(game, destination) + amount
    game.flows[flow] = game.flows.get(flow, 0) + amount
    game.gold_moves.append(GoldMove(flow, source, destination, amount))


def move_all(game: Game, flow: Flow, source: str, destination: str) -> int:
    amount = held(game, source)
    move(game, flow, source, destination, amount)
    return amount


def require(game: Game, price: int) -> None:
    balance = held(game, TREASURY)
    if balance < price:
        detail = f"That costs {price} gold, and the treasury holds {balance}."
        raise Refusal("insufficient_funds", detail, asset="gold", balance=balance, needed=price)


def spend(game: Game, flow: Flow, price: int) -> None:
    """An order's last check and its first change, so that a refused one changes nothing."""
    require(game, price)
    move(game, flow, TREASURY, WORLD, price)


def split(amount: int, ways: int) -> list[int]:
    """Shares that add up to the coin. The first ones take what is left over."""
    share, left_over = divmod(amount, ways)
    return [share + (number < left_over) for number in range(ways)]
