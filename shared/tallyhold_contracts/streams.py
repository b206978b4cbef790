"""What a stream is to a service: a query for what came after an id, which the gateway asks over and over."""

from typing import Annotated, Generic

from pydantic import Field

from tallyhold_contracts.messages import A, Model, Query, T
from tallyhold_contracts.refusals import Invalid
from tallyhold_contracts.values import Name

# Both are written into a stream as they are, so neither may hold a line break.
EventId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,128}$")]
EventType = Name


class StreamItem(Model, Generic[T]):
    """One server-sent event."""

    id: EventId
    type: EventType
    data: T


class StreamBatch(Model, Generic[T]):
    """What came after an id, oldest first."""

    items: list[StreamItem[T]]
    last_event_id: EventId
    """The `after` of the next query."""
    gap: bool = False
    """Something between `after` and the first item is no longer kept."""
    more: bool = False
    """The service left some for the next query, which then follows at once."""


class StreamQuery(Query[A], Generic[A]):
    """A query that is served as a stream. `A` is a `StreamBatch`.

    With no `after`, the answer starts from now. An id that the stream never gave out is `Invalid`.
    """

    after: EventId | None = Field(
        default=None, description="The last id that you saw. Without one, the stream starts from now."
    )

    def topic(self, player: str | None) -> str:
        """What the service wakes when there is more to tell: see `Service.wakes`."""
        return self.partition_key(player)


def unknown_event_id() -> Invalid:
    return Invalid("after: This stream never gave out that id.", field="after")
