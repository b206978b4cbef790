"""The fields of `ledger.toml`. The default file says what each is for."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from tallyhold_contracts.values import HANDLE
from tallyhold_core.rules import Section


def _world_account(account: str) -> str:
    if not re.fullmatch(f"world:{HANDLE}", account):
        raise ValueError('must be a world: account, such as "world:quests"')
    return account


_WorldAccount = Annotated[str, AfterValidator(_world_account)]


class Settings(Section):
    caps: dict[_WorldAccount, dict[str, Annotated[int, Field(ge=0)]]] = Field(default_factory=dict)
