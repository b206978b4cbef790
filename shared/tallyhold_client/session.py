"""Carries calls out for one caller: sends each under one key until its outcome is known."""

from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import httpx

from tallyhold_client.calls import Call
from tallyhold_client.errors import OutcomeUnknown, TallyholdError, error_in, no_answer
from tallyhold_client.retries import Attempts, Retries
from tallyhold_client.wires import W
from tallyhold_contracts.messages import A, Command, Page

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Session(Generic[W]):
    wire: W
    headers: Mapping[bytes, bytes]
    retries: Retries
    timeout_seconds: float

    async def answer(self, call: Call[A]) -> A:
        call = call.keyed()
        try:
            return call.answer_in(await self._persist(self._request(call)))
        except TallyholdError as error:
            error.key = call.key
            raise

    async def items(self, call: Call[Page[T]]) -> AsyncGenerator[T, None]:
        """A page is asked for only once the one before is used up."""
        while True:
            page = await self.answer(call)
            for item in page.items:
                yield item
            if page.next is None:
                return
            call = call.with_fields(cursor=page.next)

    def _request(self, call: Call[A]) -> httpx.Request:
        # Some commands, such as moving a sandbox's clock by a year, are known to take longer.
        longer_seconds = max(0, call.command.patience_seconds - Command.patience_seconds)
        return self.wire.http.build_request(
            call.method,
            call.url(),
            content=call.body(),
            headers={**self.headers, **call.headers()},
            timeout=httpx.Timeout(self.timeout_seconds, read=self.timeout_seconds + longer_seconds),
        )

    async def _persist(self, request: httpx.Request) -> bytes:
        attempts = Attempts(self.retries)
        while True:
            error: TallyholdError
            try:
                response = await self.wire.send(request)
            except httpx.RequestError as cause:
                error = no_answer(cause)
            else:
                if response.is_success:
                    return response.content
                error = error_in(response)
            if not isinstance(error, OutcomeUnknown):
                raise error
            await self.wire.sleep(attempts.pause_after(error))
