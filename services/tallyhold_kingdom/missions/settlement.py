"""The money that a first win pays into the player's wallet (MIS-11)."""

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.kingdom import Mission, SettlementOwed, SettlementPaid
from tallyhold_contracts.kingdom_story import Settlement
from tallyhold_contracts.ledger import MakeTransfer, Move
from tallyhold_core.rules.assets import in_decimals
from tallyhold_core.service import Context, Debt, Decision, State
from tallyhold_kingdom.missions.admission import find
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import FIRST_WIN, FirstWin, first_win_key

REASON = "mission_settlement"
SOURCE = "world:settlements"


def pay(state: State, key: tuple[str, str, str], context: Context[Rulebook]) -> Decision:
    """As a timer that is due at once, it follows from the logged win alone, whatever crashes.

    A mission can be restarted under its own rules for ever, so the present ones can lower the sum.
    """
    if (win := state[FIRST_WIN, key]) is None:
        raise LookupError(f"{key} is no win to pay for")
    mission = find(state, win.mission, None).mission
    level = context.rules.rules.levels.get(mission.level)
    coins = min(win.coins, level.settlement_coins) if level else win.coins
    owed = SettlementOwed(mission=win.mission, coins=coins)
    if not coins:
        return Decision([owed])
    move = Move(
        source=SOURCE,
        target=player_account(mission.player),
        asset=context.rules.main_currency,
        amount=coins,
    )
    transfer = MakeTransfer(reason=REASON, moves=[move], reference=win.mission)
    debt = Debt([transfer], paid=[SettlementPaid(mission=win.mission)])
    return Decision([owed], pay=debt)


def of(state: State, mission: Mission, book: Rulebook) -> Settlement:
    win = state[FIRST_WIN, first_win_key(mission)]
    if mission.status == "won" and mission.seed_given:
        return Settlement(
            status="seed_given", coins=0, text="A mission begun from a given seed pays nothing."
        )
    if mission.status != "won" or win is None:
        return Settlement(status="none", coins=0, text="No settlement is due.")
    if not _is_this_play(win, mission):
        text = "An earlier win on this level and difficulty had the settlement."
        return Settlement(status="already_paid", coins=0, text=text)
    prize = f"{in_decimals(win.coins, book.decimals)} {book.main_currency}"
    if win.is_paid:
        return Settlement(status="paid", coins=win.coins, text=f"{prize} were paid to your wallet.")
    return Settlement(status="owed", coins=win.coins, text=f"{prize} are on their way to you.")


def is_owed(state: State, mission: Mission) -> bool:
    win = state[FIRST_WIN, first_win_key(mission)]
    return win is not None and _is_this_play(win, mission) and not win.is_paid


def _is_this_play(win: FirstWin, mission: Mission) -> bool:
    return (win.mission, win.restarts) == (mission.id, mission.restarts)
