"""The world's clock."""

from tallyhold_contracts.control import AdvanceClock, ConfirmClock, ReadClock, ReadMachineClock
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route("GET", "/v1/clock", Access.SIGNED_IN, ReadClock),
    Route("GET", "/v1/clock/machine", Access.OPERATOR, ReadMachineClock),
    Route("POST", "/v1/clock/confirmations", Access.OPERATOR, ConfirmClock, refusals=["clock_differs"]),
    Route("POST", "/v1/sandbox/clock", Access.OPERATOR, AdvanceClock),
]
