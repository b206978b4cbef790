"""Items that are owned copy by copy (INS-1 to INS-4). The ledger keeps them, and transfers move them."""

from collections.abc import Mapping, Sequence
from operator import not_
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field
from pydantic_core import to_json

from tallyhold_contracts.accounts import Account
from tallyhold_contracts.messages import Command, Event, Model, Page, PagedQuery, Query
from tallyhold_contracts.refusals import Invalid
from tallyhold_contracts.values import Amount, AssetId, Id, Metadata, Time

SERVED_BY = "ledger"

MAX_INSTANCES = 1000
"""The most that one transfer makes or moves, over all its moves."""
MAX_PROPERTIES_BYTES = 4096
MOVE_REFUSALS = ("which_instances", "instance_not_held", "too_many_instances")
"""For the `refusals` of a route that takes copies from a player."""

T = TypeVar("T")

IfAny = Annotated[T, Field(exclude_if=not_)]
"""A field that is left out where it is empty, so that what has no copies says nothing of them."""


def size_of(properties: dict[str, Any]) -> int:
    """In bytes of JSON with no spaces."""
    return len(to_json(properties))


def _small(properties: dict[str, Any]) -> dict[str, Any]:
    if size_of(properties) > MAX_PROPERTIES_BYTES:
        raise ValueError(f"It can be at most {MAX_PROPERTIES_BYTES:,} bytes of JSON")
    return properties


def _distinct(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise ValueError("A copy can be named only once")
    return ids


def check_count(instances: Sequence[str] | None, count: int) -> None:
    """For the validator of a request that has both a count and `instances`."""
    if instances and len(instances) != count:
        raise ValueError(f"instances must name {count:,}, one for each copy, and names {len(instances):,}")


Properties = Annotated[Metadata, AfterValidator(_small), Field(examples=[{"durability": 99}])]
InstanceIds = Annotated[list[Id], Field(min_length=1, max_length=MAX_INSTANCES), AfterValidator(_distinct)]
WhichInstances = Annotated[
    IfAny[InstanceIds | None],
    Field(description="Which copies, if the item is `instanced`. Not needed to take all that there are."),
]
"""The type of a request's `instances`."""
WhichInstance = Annotated[
    IfAny[Annotated[list[Id], Field(min_length=1, max_length=1)] | None],
    Field(description="Which copy, if the item is `instanced` and the wallet has several."),
]
"""The same, where it takes one."""


class Instance(Model):
    """One copy of an item."""

    id: str = Field(examples=["c42-9f3c1a7b-1"])
    item: str = Field(examples=["sword"])
    serial: int = Field(description="1 for the first copy of its item that was ever made, and so on.")
    account: str = Field(description="Where it is. That is a `world:` account if it has ended.")
    properties: dict[str, Any]
    version: int = Field(description="1 when it is made, and one more with each change of its properties.")


class NewInstances(Model):
    """How the copies in a move's `instances` were made, in that order."""

    first_serial: int
    properties: dict[str, Any] = Field(description="Those that they all have.")
    rolled: list[dict[str, Any]] = Field(description="For each, those that were rolled for it.")


class PropertiesChanged(Event):
    """A copy's properties were changed. These are all that it has now."""

    instance: str
    item: str
    account: str
    position: int
    at: Time
    actor: str
    properties: dict[str, Any]
    changed: list[str] = Field(description="The names of those that are new, different or gone.")
    version_after: int


class ChangeInstance(Command[Instance]):
    """Change a copy's properties. Each that is given replaces its namesake, and a null removes it."""

    id: Id
    properties: Properties
    if_version: Amount | None = Field(
        default=None, description="Refuse with `version_changed` unless this is its version.", examples=[1]
    )


class GetInstance(Query[Instance]):
    """One copy, wherever it is."""

    id: Id


class ListOwnInstances(PagedQuery[Page[Instance]]):
    """The player's copies, by item and serial. Those that are worn or in escrow are among them."""

    item: AssetId | None = None


class ListInstances(ListOwnInstances):
    """An account's copies, by item and serial. A player's include those that are worn or in escrow."""

    account: Account


class InstanceChange(Model):
    """One step in a copy's life."""

    kind: Literal["made", "moved", "ended", "restored", "changed"]
    position: int
    at: Time
    actor: str
    transfer: str | None = Field(description="Null for a change of properties, as are `reason` and `from`.")
    reason: str | None
    source: str | None = Field(alias="from")
    account: str = Field(description="Where it was afterwards.")
    properties: dict[str, Any] | None = Field(description="All that it had, once it was made or changed.")
    changed: list[str] = Field(description="The names of those that a change added, altered or removed.")
    version: int


class GetInstanceHistory(PagedQuery[Page[InstanceChange]]):
    """Every owner and change of a copy, newest first."""

    id: Id


class Picked(Model):
    """Some copies. An item that is only counted has none."""

    instances: list[Instance]

    def by_item(self) -> dict[str, list[str]]:
        """Their ids, as `moves_between` takes them."""
        ids: dict[str, list[str]] = {}
        for each in self.instances:
            ids.setdefault(each.item, []).append(each.id)
        return ids

    def among(self, amounts: Mapping[str, int]) -> dict[str, list[str]]:
        """As `by_item`, for a request that takes these amounts. It names all of an item's copies, or none."""
        named = self.by_item()
        for item, ids in named.items():
            if len(ids) != (taken := amounts.get(item, 0)):
                detail = f"instances: this takes {taken:,} of {item}, and names {len(ids):,}."
                raise Invalid(detail, field="instances", asset=item)
        return named


class PickInstances(Query[Picked]):
    """The copies that a move out of an account would take now, or the refusal that it would meet."""

    account: Account
    item: AssetId
    amount: Amount
    instances: WhichInstances = None


class FindInstances(Query[Picked]):
    """These copies, wherever they are, or `not_found`."""

    ids: InstanceIds


class Misfits(Model):
    """Assets that are held in the other way."""

    assets: list[str]


class FindMisfits(Query[Misfits]):
    """Which of these assets cannot become instanced (true) or only counted (false), since some is held."""

    instanced: dict[str, bool]
