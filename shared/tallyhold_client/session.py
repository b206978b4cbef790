"""Carries calls out for one caller: sends each under one key until its outcome is known."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

import httpx

from tallyhold_client.calls import Call
from tallyhold_client.errors import OutcomeUnknown, TallyholdError, error_in, no_answer
from tallyhold_client.retries import Attempts, Retries
from tallyhold_client.wires import W
from tallyhold_contracts.messages import A


@dataclass(frozen=True, repr=False)
class Session(Generic[W]):
    wire: W
    headers: Mapping[bytes, bytes]
    retries: Retries
    timeout_seconds: float

    async def answer(self, call: Call[A]) -> A:
        call = call.keyed()
        try:
            response = await self._send_until_known(self.request(call, call.extra_seconds))
            return call.answer_in(response.content)
        except TallyholdError as error:
            error.key = call.key
            raise

    def request(self, call: Call[Any], extra_seconds: float) -> httpx.Request:
        return self.wire.http.build_request(
            call.method,
            call.url(),
            content=call.body(),
            headers={**self.headers, **call.headers()},
            timeout=httpx.Timeout(self.timeout_seconds, read=self.timeout_seconds + extra_seconds),
        )

    async def send_once(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        """A successful answer. Any other, or none, is raised."""
        try:
            response = await self.wire.send(request, stream)
            if response.is_success:
                return response
            await self.wire.read(response)
        except httpx.RequestError as cause:
            raise no_answer(cause) from cause
        raise error_in(response)

    async def _send_until_known(self, request: httpx.Request) -> httpx.Response:
        attempts = Attempts(self.retries)
        while True:
            try:
                return await self.send_once(request)
            except OutcomeUnknown as error:
                await self.wire.sleep(attempts.pause_after(error))
