"""Signing players in."""

from tallyhold_contracts.tokens import IssueGuestToken, IssueStreamTicket, IssueToken
from tallyhold_gateway.route import Access, Route
from tallyhold_gateway.sign_in import issue_guest_token, issue_stream_ticket, issue_token

ROUTES = [
    Route("POST", "/v1/tokens", Access.SERVER, IssueToken, status=201, serve=issue_token),
    Route("POST", "/v1/tokens/guest", Access.ANYONE, IssueGuestToken, status=201, serve=issue_guest_token),
    Route(
        "POST",
        "/v1/tokens/stream",
        Access.PLAYER_OR_KEY,
        IssueStreamTicket,
        status=201,
        serve=issue_stream_ticket,
    ),
]
