"""Signing players in."""

from tallyhold_client.calls import Call, post
from tallyhold_client.methods import Section, answered
from tallyhold_client.wires import W
from tallyhold_contracts.tokens import (
    GuestToken,
    IssueGuestToken,
    IssueStreamTicket,
    IssueToken,
    StreamTicket,
    Token,
)


class Tokens(Section[W]):
    @answered
    def issue(self, player: str, *, key: str | None = None) -> Call[Token]:
        """A token for a player whom your server has signed in, to hand to their client."""
        return post("/v1/tokens", IssueToken, key, player=player)

    @answered
    def for_guest(self, device_secret: str, *, key: str | None = None) -> Call[GuestToken]:
        """Sign in as a guest, with no credential. The same secret is always the same player."""
        return post("/v1/tokens/guest", IssueGuestToken, key, device_secret=device_secret)

    @answered
    def stream_ticket(self) -> Call[StreamTicket]:
        """A ticket with which a browser's `EventSource` opens this caller's streams, for a minute."""
        return post("/v1/tokens/stream", IssueStreamTicket, None)
