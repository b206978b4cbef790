"""Lets the pages of the configured origins call the API."""

from collections.abc import Sequence

from falcon import CORSMiddleware
from falcon.asgi import Request, Response

from tallyhold_gateway.handler import REPLAYED_HEADER


class Cors(CORSMiddleware[Request, Response]):
    """Falcon's CORS middleware, set up for the API."""

    def __init__(self, origins: Sequence[str]) -> None:
        # An origin copied from an address bar ends in a slash, which a browser's Origin never does.
        allowed = "*" if "*" in origins else [origin.rstrip("/").lower() for origin in origins]
        super().__init__(allow_origins=allowed, expose_headers=[REPLAYED_HEADER, "Retry-After"])

    async def process_response_async(
        self, req: Request, resp: Response, resource: object, req_succeeded: bool
    ) -> None:
        # Or a cache would hand one origin's answer to another.
        resp.append_header("Vary", "Origin")
        self.process_response(req, resp, resource, req_succeeded)
