"""How accounts are named, and who may touch them (LED-2)."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from tallyhold_contracts.values import HANDLE, MAX_PLAYER_ID_CHARS, PLAYER_ID

OWNING_SERVICE = {"escrow": "auction", "equipped": "players", "mission": "kingdom"}
"""By an account's first word, the only service that moves assets into or out of it."""

HOLDING_PREFIXES = ("escrow:", "equipped:")

ACCOUNT_CHARACTER = r"[A-Za-z0-9_.:@|+= -]"
ACCOUNT = f"player:{PLAYER_ID}|(guild|world):{HANDLE}|({'|'.join(OWNING_SERVICE)}):{ACCOUNT_CHARACTER}+"
MAX_ACCOUNT_CHARS = 256
"""Room for a holding whose reference has 64 characters, and whose player 128."""

_LONGEST_WALLET = len("player:") + MAX_PLAYER_ID_CHARS


def _fitting(account: str) -> str:
    if len(account) > _LONGEST_WALLET and account.startswith("player:"):
        raise ValueError(f"A player's id has at most {MAX_PLAYER_ID_CHARS} characters")
    return account


Account = Annotated[
    str,
    Field(
        pattern=f"^({ACCOUNT})$",
        max_length=MAX_ACCOUNT_CHARS,
        examples=["player:alice"],
    ),
    AfterValidator(_fitting),
]


def player_account(player: str) -> str:
    return f"player:{player}"


def guild_account(guild: str) -> str:
    """A guild's treasury (GLD-3)."""
    return f"guild:{guild}"


def is_world(account: str) -> bool:
    """Whether assets enter and leave the game through this account."""
    return account.startswith("world:")


class Holding(NamedTuple):
    """A service's account that keeps something of a player's, such as `equipped:worn:weapon:alice`.

    The player comes last because only a player's id can contain a colon.
    """

    prefix: str
    kind: str
    reference: str
    player: str

    @property
    def account(self) -> str:
        return ":".join(self)

    @classmethod
    def of(cls, account: str) -> "Holding | None":
        if not account.startswith(HOLDING_PREFIXES):
            return None
        parts = account.split(":", 3)
        return cls(*parts) if len(parts) == len(cls._fields) else None
