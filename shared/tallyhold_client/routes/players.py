"""Profiles, boosts and equipment."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypedDict, Unpack

from tallyhold_client.calls import Call, delete, get, patch, post, put
from tallyhold_client.methods import Section, answered
from tallyhold_client.wires import W
from tallyhold_contracts import players
from tallyhold_contracts.items import Slot


class ProfileChanges(TypedDict, total=False):
    name: str | None
    communities: list[str]
    tags: list[str]
    vip_until: datetime | None
    era: str
    technologies: list[str]
    attack_bonus: int
    frozen: bool
    note: str | None


class Players(Section[W]):
    @answered
    def get(self, id: str) -> Call[players.Player]:
        """A player. One who was never mentioned has the default profile."""
        return get("/v1/players/{id}", players.GetPlayer, id=id)

    @answered
    def edit(
        self, id: str, *, key: str | None = None, **changes: Unpack[ProfileChanges]
    ) -> Call[players.Player]:
        """Change the fields that are given. None erases the name, or ends VIP status."""
        call = patch("/v1/players/{id}", players.EditProfile, key, id=id, **changes)
        return replace(call, nulls=frozenset(changes))

    @answered
    def erase_name(self, id: str, *, note: str | None = None, key: str | None = None) -> Call[players.Player]:
        """Erase a player's name for good. For the operator."""
        return delete("/v1/players/{id}/name", players.EraseName, key, id=id, note=note)


class OwnProfile(Section[W]):
    @answered
    def me(self) -> Call[players.Player]:
        """The player's profile, boosts, equipment and modifiers."""
        return get("/v1/me", players.GetMe)

    @answered
    def use_boost(
        self, item: str, *, instances: Sequence[str] | None = None, key: str | None = None
    ) -> Call[players.UsedBoost]:
        """Take one boost from the wallet and start its effect, or add to its time."""
        return post("/v1/me/boosts", players.UseBoost, key, item=item, instances=instances)

    @answered
    def wear(
        self, slot: Slot, item: str, *, instances: Sequence[str] | None = None, key: str | None = None
    ) -> Call[players.Outfit]:
        """Put on an item from the wallet. What was in the slot goes back to the wallet."""
        return put(
            "/v1/me/equipment/{slot}", players.WearItem, key, slot=slot, item=item, instances=instances
        )

    @answered
    def take_off(self, slot: Slot, *, key: str | None = None) -> Call[players.Outfit]:
        """Empty a slot into the wallet."""
        return delete("/v1/me/equipment/{slot}", players.TakeOffItem, key, slot=slot)
