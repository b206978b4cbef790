"""The two clients, which have the same methods."""

import copy
from dataclasses import replace
from typing import Any, Self

import httpx

from tallyhold_client.calls import header_value
from tallyhold_client.errors import unsendable
from tallyhold_client.retries import Retries
from tallyhold_client.routes import Routes
from tallyhold_client.session import Session
from tallyhold_client.wires import Async, Blocking, W
from tallyhold_contracts.values import PLAYER_ID_FORM, is_player_id

DEFAULT_TIMEOUT_SECONDS = 30
DEFAULT_RETRIES = Retries()
PLAYER_HEADER = b"Tallyhold-Player"

_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


class _Caller(Routes[W]):
    """Each method gives another client on the same connections, so it is cheap and needs no closing."""

    def acting_for(self, player: str) -> Self:
        """A key's client that acts for this player."""
        if not is_player_id(player):
            raise unsendable("player", f"An id is {PLAYER_ID_FORM}")
        return self._but(headers={**self._session.headers, PLAYER_HEADER: player.encode()})

    def with_credential(self, credential: str) -> Self:
        """A client that sends this token or key instead, and names no player."""
        return self._but(headers=_authorization(credential))

    def with_retries(self, retries: Retries) -> Self:
        """A client that is more patient, or less."""
        return self._but(retries=retries)

    def _but(self, **changes: Any) -> Self:
        other = copy.copy(self)
        Routes.__init__(other, replace(self._session, **changes))
        return other


class Client(_Caller[Blocking]):
    """The blocking client, which threads may share. `credential` is a player's token or a key."""

    def __init__(
        self,
        url: str,
        credential: str | None = None,
        *,
        retries: Retries = DEFAULT_RETRIES,
        timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        wire = Blocking(httpx.Client(transport=transport, **_reaching(url)))
        super().__init__(Session(wire, _authorization(credential), retries, timeout_seconds))

    def close(self) -> None:
        self._session.wire.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncClient(_Caller[Async]):
    """The client for asyncio. `credential` is a player's token or a key."""

    def __init__(
        self,
        url: str,
        credential: str | None = None,
        *,
        retries: Retries = DEFAULT_RETRIES,
        timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        wire = Async(httpx.AsyncClient(transport=transport, **_reaching(url)))
        super().__init__(Session(wire, _authorization(credential), retries, timeout_seconds))

    async def close(self) -> None:
        await self._session.wire.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()


def _reaching(url: str) -> dict[str, Any]:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL as cause:
        raise unsendable("url", str(cause)) from None
    # httpx would find out only when sending, and that would pass for an outage to wait for.
    if address.scheme not in ("http", "https") or not address.host:
        raise unsendable("url", "It must start with http:// or https://, and name a host")
    # A configured proxy would be sent the key, and could not reach this machine anyway.
    return {"base_url": address, "trust_env": address.host not in _LOOPBACK_HOSTS}


def _authorization(credential: str | None) -> dict[bytes, bytes]:
    if credential is None:
        return {}
    return {b"Authorization": b"Bearer " + header_value("credential", credential)}
