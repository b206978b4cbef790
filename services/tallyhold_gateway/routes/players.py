"""Profiles, boosts and equipment."""

from tallyhold_contracts import players
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route("GET", "/v1/players/{id}", Access.SERVER, players.GetPlayer),
    Route("PATCH", "/v1/players/{id}", Access.SERVER, players.EditProfile),
    Route("DELETE", "/v1/players/{id}/name", Access.OPERATOR, players.EraseName),
    Route("GET", "/v1/me", Access.PLAYER, players.GetMe),
    Route(
        "POST",
        "/v1/me/boosts",
        Access.PLAYER,
        players.UseBoost,
        status=201,
        refusals=["insufficient_funds", "limit_reached"],
    ),
    Route(
        "PUT",
        "/v1/me/equipment/{slot}",
        Access.PLAYER,
        players.WearItem,
        refusals=["insufficient_funds", "balance_limit"],
    ),
    Route(
        "DELETE", "/v1/me/equipment/{slot}", Access.PLAYER, players.TakeOffItem, refusals=["balance_limit"]
    ),
]
