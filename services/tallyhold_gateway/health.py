"""What a supervisor or a load balancer asks."""

from collections.abc import Awaitable, Callable

from falcon.asgi import App, Request, Response

from tallyhold_contracts.refusals import NotFound, Unavailable
from tallyhold_gateway.backend import Backend
from tallyhold_gateway.problems import answer_errors_as_problems


class Health:
    """The resource that answers probes."""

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


def probes_app(hindrance: Callable[[], Awaitable[str | None]]) -> App[Request, Response]:
    """Speaks for one process alone. While something hinders it, all but `/healthz` answers 503."""

    async def answer(request: Request, response: Response) -> None:
        if request.path == "/healthz":
            response.media = {"status": "alive"}
        elif cause := await hindrance():
            raise Unavailable(cause)
        elif request.path == "/readyz":
            response.media = {"status": "ready"}
        else:
            raise NotFound("This port answers only /healthz and /readyz.")

    app: App[Request, Response] = App()
    answer_errors_as_problems(app)
    app.add_sink(answer)  # type: ignore[arg-type]  # Its type allows for a WebSocket, which is switched off.
    return app
