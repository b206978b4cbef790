"""What a supervisor or a load balancer asks."""

from falcon.asgi import Request, Response

from tallyhold_contracts.refusals import Unavailable
from tallyhold_gateway.backend import Backend


class Health:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def on_get_alive(self, request: Request, response: Response) -> None:
        response.media = {"status": "alive"}

    async def on_get_ready(self, request: Request, response: Response) -> None:
        readiness = await self._backend.readiness()
        if missing := [name for name, is_serving in readiness.items() if not is_serving]:
            raise Unavailable(f"Not serving: {', '.join(missing)}.", services=missing)
        response.media = {"status": "ready", "services": list(readiness)}

    on_head_alive = on_get_alive
    on_head_ready = on_get_ready
