"""What a clawback is to take from each player, and how much of that their wallets hold (OPS-6, INS-4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.clawbacks import CLAWBACK_ACCOUNT, Gift
from tallyhold_core.service import State
from tallyhold_ledger.instances.state import COPY, SERIES
from tallyhold_ledger.state import ACCOUNT
from tallyhold_ledger.views import Leg


class Owed:
    """The sum of some gifts of one asset."""

    def __init__(self, asset: str) -> None:
        self.asset = asset
        self.amounts = Counter[str]()
        self._copies = defaultdict[str, list[str]](list)

    def add(self, gift: Gift, players: Iterable[str]) -> None:
        for player in players:
            self.amounts[player] += gift.given[player]
            if player in gift.instances:
                self._copies[player] += gift.instances[player]

    def takings(self, state: State, players: Sequence[str]) -> list[Leg]:
        """A move for each. Of an instanced item it takes the very copies that were given, and no other."""
        asset, wallets = self.asset, list(map(player_account, players))
        if not state[SERIES, asset].held:
            return [
                Leg(wallet, CLAWBACK_ACCOUNT, asset, min(self.amounts[player], balances.get(asset, 0)))
                for player, wallet, balances in zip(
                    players, wallets, state.each(ACCOUNT, wallets), strict=True
                )
            ]
        given = [dict.fromkeys(self._copies.get(player, ())) for player in players]
        state.each(COPY, [each for ids in given for each in ids])
        moves = []
        for wallet, ids in zip(wallets, given, strict=True):
            held = [each for each in ids if state[COPY, each].account == wallet]
            moves.append(Leg(wallet, CLAWBACK_ACCOUNT, asset, len(held), held or None))
        return moves
