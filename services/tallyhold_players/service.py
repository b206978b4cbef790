"""The players service: profiles, boosts, equipment, and the standing that other services ask for."""

from typing import get_args

from tallyhold_contracts.players import (
    EditProfile,
    EraseName,
    GetMe,
    GetPlayer,
    GetStanding,
    TakeOffItem,
    UseBoost,
    WearItem,
)
from tallyhold_contracts.tokens import NoteSignIn
from tallyhold_core.rules import default_files
from tallyhold_core.service import Service
from tallyhold_players import boosts, equipment, profiles, sign_ins, standing
from tallyhold_players.rules import PACKAGE, load_rules
from tallyhold_players.state import BOOSTS, EQUIPMENT, PROFILE, PlayerEvent, evolve

SERVICE = Service(
    name="players",
    entities=[PROFILE, BOOSTS, EQUIPMENT],
    events=get_args(PlayerEvent),
    evolve=evolve,
    load_rules=load_rules,
    default_rules=default_files(PACKAGE),
    needs=["ledger"],
)

SERVICE.view(GetStanding, standing.get_standing, reads=standing.reads)
SERVICE.query(GetPlayer, profiles.get_player)
SERVICE.query(GetMe, profiles.get_player)
SERVICE.command(EditProfile, profiles.edit_profile, finish=profiles.add_name)
SERVICE.command(EraseName, profiles.erase_name)
SERVICE.command(NoteSignIn, sign_ins.note_sign_in)

SERVICE.command(UseBoost, boosts.use_boost)

SERVICE.command(WearItem, equipment.wear_item)
SERVICE.command(TakeOffItem, equipment.take_off_item)
SERVICE.account_for("equipped:", EQUIPMENT, equipment.worn_holdings)
