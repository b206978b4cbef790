"""The world's clock."""

from tallyhold_contracts.control import AdvanceClock, ReadClock
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route("GET", "/v1/clock", Access.SIGNED_IN, ReadClock),
    Route("POST", "/v1/sandbox/clock", Access.OPERATOR, AdvanceClock),
]
