"""Tips."""

from tallyhold_contracts import tips
from tallyhold_gateway.route import Access, Route

ROUTES = [Route("POST", "/v1/tips", Access.PLAYER, tips.TakeTip, status=201, refusals=["taken"])]
