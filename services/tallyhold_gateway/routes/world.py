"""The game's systems, currencies and words, and its catalog."""

from tallyhold_contracts.refusals import Verdict
from tallyhold_contracts.world import GetWorld, ListCatalog, World
from tallyhold_core.bus.wire import Call, Reply
from tallyhold_gateway.backend import Admitted, Backend
from tallyhold_gateway.route import Access, Route


async def _get_world(backend: Backend, request: Admitted[GetWorld]) -> Reply:
    """A system that this deployment leaves out is off, whatever the rules say."""
    (reply,) = await backend.send(request.command, [Call.of(request.command, request.actor)])
    if reply.verdict is not Verdict.DONE:
        return reply
    world = reply.answer(World)
    systems = [name for name in world.systems if name in backend.systems.deployed]
    return Reply(Verdict.DONE, world.model_copy(update={"systems": systems}).model_dump_json().encode())


ROUTES = [
    Route("GET", "/v1/world", Access.PLAYER_OR_KEY, GetWorld, serve=_get_world),
    Route("GET", "/v1/catalog", Access.PLAYER_OR_KEY, ListCatalog),
]
