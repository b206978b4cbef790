"""The raffle's methods for the Python client, blocking or async."""

from raffle.messages import BuyTickets, GetRaffle, ListWinners, Raffle, TicketsBought, WinnerDrawn
from tallyhold_client import Call, Section, W, answered, get, paged, post
from tallyhold_contracts.messages import Page


class RaffleClient(Section[W]):
    @answered
    def look(self) -> Call[Raffle]:
        return get("/v1/raffle", GetRaffle)

    @answered
    def buy(self, count: int = 1, *, key: str | None = None) -> Call[TicketsBought]:
        return post("/v1/raffle/tickets", BuyTickets, key, count=count)

    @paged
    def winners(self, *, limit: int | None = None) -> Call[Page[WinnerDrawn]]:
        return get("/v1/raffle/winners", ListWinners, limit=limit)
