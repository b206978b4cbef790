"""What a writer and the projections' servers send each other."""

import msgspec

from tallyhold_core.log import Head
from tallyhold_core.outages import Outage
from tallyhold_core.state import Slot

REPORT = "report"
"""To a projections' server, with an `Order`."""
SIGNAL = "projections"
"""To a writer, with a `Signal`."""
ENTITIES = "entities"
"""To a writer, with a list of slots. It answers with their values, as of one moment."""
REBUILDING = "rebuilding"
"""The code of the 503 for a report whose projection is far behind."""


class Order(msgspec.Struct):
    """A query that has passed through its writer, and how things stood there at that moment."""

    name: str
    query: bytes
    head: Head
    micros: int
    outages: list[Outage]


class SlowDown(msgspec.Struct, tag=True):
    """The projections are far behind, and the writer must not outrun them."""

    entries_a_second: float


class Suspect(msgspec.Struct, tag=True):
    """The log's record was found damaged."""

    position: int | None
    fault: str


Signal = SlowDown | Suspect

encode = msgspec.msgpack.Encoder().encode
decode_order = msgspec.msgpack.Decoder(Order).decode
decode_signal = msgspec.msgpack.Decoder(Signal).decode
decode_slots = msgspec.msgpack.Decoder(list[Slot]).decode
decode_head = msgspec.json.Decoder(Head).decode
decode_values = msgspec.json.Decoder(list[bytes]).decode


def address_of(log: str) -> str:
    """Where any replica of a log's projections takes its reports."""
    return f"projections-{log}"
