"""All that Tallyhold needs to know of the raffle."""

from raffle import decisions
from raffle.messages import BuyTickets, GetRaffle, ListWinners, TicketsBought, WinnerDrawn
from raffle.rules import Rules, load_rules
from raffle.state import PRESENT, ROUND, WINNERS, evolve
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Reader, Service, Span, to_player
from tallyhold_gateway.route import Access, Route

REFUSALS = ["sold_out", "insufficient_funds"]

SERVICE = Service(
    name="raffle",
    summary="Players buy tickets, and one of them wins the pot.",
    entities=[ROUND],
    events=[TicketsBought, WinnerDrawn],
    evolve=evolve,
    load_rules=load_rules,
    needs=["ledger", "players"],
    accounts=["raffle:"],
    holds=lambda state, context: state[PRESENT].pot > 0,
    routes=[
        Route("GET", "/v1/raffle", Access.SIGNED_IN, GetRaffle),
        Route("POST", "/v1/raffle/tickets", Access.PLAYER, BuyTickets, status=201, refusals=REFUSALS),
        Route("GET", "/v1/raffle/winners", Access.SIGNED_IN, ListWinners),
    ],
)


async def list_winners(reader: Reader[Rules], query: ListWinners) -> Page[WinnerDrawn]:
    found = await reader.page(Span(WINNERS, descending=True), query)
    return found.page(found.rows)


SERVICE.command(BuyTickets, decisions.buy)
SERVICE.view(GetRaffle, decisions.look)
SERVICE.query(ListWinners, list_winners)
SERVICE.timer(ROUND, decisions.draw)
SERVICE.notify(WinnerDrawn, lambda won: [to_player(won.winner, "raffle_won", **won.model_dump())])
SERVICE.account_for("raffle:", ROUND, lambda round: [(decisions.POT, round.currency, round.pot)])
