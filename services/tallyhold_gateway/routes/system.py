"""How the services are doing."""

from tallyhold_contracts.refusals import Verdict
from tallyhold_contracts.system import ReadSystem
from tallyhold_core.bus.wire import Reply
from tallyhold_gateway.backend import Admitted, Backend
from tallyhold_gateway.route import Access, Route


async def _read_system(backend: Backend, _: Admitted[ReadSystem]) -> Reply:
    return Reply(Verdict.DONE, (await backend.survey()).model_dump_json().encode())


ROUTES = [Route("GET", "/v1/system", Access.OPERATOR, ReadSystem, serve=_read_system)]
