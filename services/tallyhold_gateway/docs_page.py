"""Serves the OpenAPI and AsyncAPI documents, and a page for the first that needs no other host."""

import functools
from importlib.resources import files

import falcon
import msgspec
from falcon.asgi import Request, Response

from tallyhold_gateway.asyncapi import describe_events
from tallyhold_gateway.openapi import describe_api
from tallyhold_gateway.settings import GatewaySettings
from tallyhold_gateway.systems import EnabledSystems

_SWAGGER_FILES = {
    "swagger-ui.css": "text/css; charset=utf-8",
    "swagger-ui-bundle.js": "text/javascript; charset=utf-8",
}


class Docs:
    """The resource that serves the API's documents.

    Everything is read when it is first asked for, so that start-up does not wait for it.
    """

    def __init__(self, settings: GatewaySettings, systems: EnabledSystems) -> None:
        self._systems = systems
        self._document = functools.lru_cache(maxsize=1)(
            lambda services: msgspec.json.encode(describe_api(settings, services))
        )

    @functools.cached_property
    def _events(self) -> bytes:
        return msgspec.json.encode(describe_events())

    async def on_get_root(self, request: Request, response: Response) -> None:
        # Relative, like the page's own links, so that it works under a proxy's prefix.
        response.status, response.location = 302, "docs"

    async def on_get_document(self, request: Request, response: Response) -> None:
        response.data = self._document(await self._systems.on_now())

    async def on_get_events(self, request: Request, response: Response) -> None:
        response.data = self._events

    async def on_get_page(self, request: Request, response: Response) -> None:
        response.content_type = falcon.MEDIA_HTML
        response.data = _read("tallyhold_gateway", "docs.html")

    async def on_get_file(self, request: Request, response: Response, name: str) -> None:
        if not name:
            response.status, response.location = 302, "../docs"
        elif name in _SWAGGER_FILES:
            response.content_type = _SWAGGER_FILES[name]
            response.cache_control = ["max-age=3600"]
            response.data = _read("swagger_ui", name)
        else:
            raise falcon.HTTPNotFound


@functools.cache
def _read(package: str, name: str) -> bytes:
    return (files(package) / "static" / name).read_bytes()
