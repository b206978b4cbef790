"""Every route: those that the installed services declare, and the few that the gateway serves itself."""

from functools import cache

from tallyhold_contracts.keys import MakeKey
from tallyhold_contracts.ledger import MakeTransfers
from tallyhold_contracts.refusals import Verdict
from tallyhold_contracts.system import ReadSystem
from tallyhold_contracts.tokens import IssueGuestToken, IssueStreamTicket, IssueToken
from tallyhold_contracts.world import GetWorld, ListCatalog, World
from tallyhold_core.bus.wire import Call, Reply
from tallyhold_core.installed import installed_services
from tallyhold_gateway.backend import Admitted, Backend
from tallyhold_gateway.batch import make_transfers
from tallyhold_gateway.keyring import make_key
from tallyhold_gateway.route import Access, Route, Tag, tagged
from tallyhold_gateway.sign_in import issue_guest_token, issue_stream_ticket, issue_token


async def _read_system(backend: Backend, _: Admitted[ReadSystem]) -> Reply:
    return Reply(Verdict.DONE, (await backend.survey()).model_dump_json().encode())


async def _get_world(backend: Backend, request: Admitted[GetWorld]) -> Reply:
    """A system that this deployment leaves out is off, whatever the rules say."""
    (reply,) = await backend.send(request.command, [Call.of(request.command, request.actor)])
    if reply.verdict is not Verdict.DONE:
        return reply
    world = reply.answer(World)
    systems = [name for name in world.systems if name in backend.systems.deployed]
    return Reply(Verdict.DONE, world.model_copy(update={"systems": systems}).model_dump_json().encode())


_OWN = [
    Route(
        "POST",
        "/v1/transfers/batch",
        Access.SERVER,
        MakeTransfers,
        example={"results": [{"status": 201, "id": "42-9f3c1a7b5d20", "replayed": False}]},
        serve=make_transfers,
        tag=Tag("ledger"),
    ),
    Route(
        "POST",
        "/v1/keys",
        Access.OPERATOR,
        MakeKey,
        status=201,
        refusals=["limit_reached"],
        serve=make_key,
        tag=Tag("operations"),
    ),
    *tagged(
        "system",
        "How the services are doing.",
        [Route("GET", "/v1/system", Access.OPERATOR, ReadSystem, serve=_read_system)],
    ),
    *tagged(
        "tokens",
        "Signing players in.",
        [
            Route("POST", "/v1/tokens", Access.SERVER, IssueToken, status=201, serve=issue_token),
            Route(
                "POST",
                "/v1/tokens/guest",
                Access.ANYONE,
                IssueGuestToken,
                status=201,
                serve=issue_guest_token,
            ),
            Route(
                "POST",
                "/v1/tokens/stream",
                Access.PLAYER_OR_KEY,
                IssueStreamTicket,
                status=201,
                serve=issue_stream_ticket,
            ),
        ],
    ),
    *tagged(
        "world",
        "The game's systems, currencies and words, and its catalog.",
        [
            Route("GET", "/v1/world", Access.PLAYER_OR_KEY, GetWorld, serve=_get_world),
            Route("GET", "/v1/catalog", Access.PLAYER_OR_KEY, ListCatalog),
        ],
    ),
]


@cache
def route_tables() -> dict[Tag, list[Route]]:
    """By tag, in the order of their names. The first route with a tag gives its description."""
    declared = [(Tag(each.name, each.summary), each.routes) for each in installed_services().values()]
    tables: dict[Tag, list[Route]] = {}
    for usual_tag, routes in (*declared, (Tag("gateway"), _OWN)):
        for route in routes:
            tables.setdefault(route.tag or usual_tag, []).append(route)
    return dict(sorted(tables.items()))


def all_routes() -> list[Route]:
    routes: dict[tuple[str, str], Route] = {}
    for table in route_tables().values():
        for route in table:
            # The second would silently take the place of the first, and of its guard.
            if routes.setdefault((route.method, route.path), route) is not route:
                raise ValueError(f"{route.method} {route.path} is declared twice")
    return list(routes.values())
