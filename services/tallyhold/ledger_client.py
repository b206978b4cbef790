"""The ledger's HTTP routes, as the command line calls them on a running server."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import httpx

from tallyhold.failures import CommandError
from tallyhold.terminal import warn

Json = dict[str, Any]

_TIMEOUT_SECONDS = 30
_RETRY_PAUSES_SECONDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30)
_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


class Unreachable(CommandError):
    """Nothing has ever answered at the URL."""


class LedgerClient(AbstractContextManager["LedgerClient"]):
    """Every request is safe to repeat, and is repeated while its outcome is unknown."""

    def __init__(self, url: str, key: str) -> None:
        self._url = url
        self._has_answered = False
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"},
            timeout=_TIMEOUT_SECONDS,
            # A configured proxy would be sent the key, and could not reach this machine anyway.
            trust_env=httpx.URL(url).host not in _LOOPBACK_HOSTS,
        )

    def __exit__(self, *error: object) -> None:
        self._http.close()

    def objection_to(self, transfer: Json) -> str | None:
        """Why the ledger would refuse a transfer, if it would."""
        answer = self._send("POST", "/v1/transfers", params={"dry_run": "true"}, json=transfer)
        if answer.status_code in (httpx.codes.CONFLICT, httpx.codes.UNPROCESSABLE_ENTITY):
            return str(self._field(answer, "detail", refusal=True)).removeprefix("moves: ")
        self._field(answer, "moves")
        return None

    def transfer_under(self, key: str) -> Json | None:
        transfers: list[Json] = self._field(self._send("GET", "/v1/transfers", params={"key": key}), "items")
        return transfers[0] if transfers else None

    def make_all(self, transfers: Sequence[Json]) -> list[Json]:
        """The final result of each keyed transfer, in order."""
        answer = self._send("POST", "/v1/transfers/batch", json={"transfers": transfers})
        if answer.status_code == httpx.codes.REQUEST_ENTITY_TOO_LARGE and (half := len(transfers) // 2):
            return self.make_all(transfers[:half]) + self.make_all(transfers[half:])
        results: list[Json] = self._field(answer, "results")
        return results

    def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        for attempt, pause_seconds in enumerate((0, *_RETRY_PAUSES_SECONDS)):
            time.sleep(pause_seconds)
            try:
                answer = self._http.request(method, path, **options)
            except httpx.RequestError as error:
                cause = str(error) or type(error).__name__
                if not self._has_answered:
                    raise Unreachable(f"no server answers at {self._url} ({cause})") from None
            else:
                self._has_answered = True
                if not _is_unknown(answer.status_code):
                    return answer
                cause = f"status {answer.status_code}"
            if attempt == 2:
                warn(f"Waiting for {self._url} ({cause}).")
        raise CommandError(f"gave up on {self._url} ({cause}); run this again, which pays nobody twice")

    def _field(self, answer: httpx.Response, name: str, *, refusal: bool = False) -> Any:
        if answer.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise CommandError(f"{self._url} refused the key; set TALLYHOLD_SERVER_KEY to its server key")
        try:
            if answer.is_success or refusal:
                return answer.json()[name]
            cause = answer.json()["detail"]
        except (ValueError, KeyError, TypeError):
            cause = "is --url the address of a Tallyhold?"
        raise CommandError(f"{answer.url} gave an unexpected answer, status {answer.status_code}: {cause}")


def _is_unknown(status: int) -> bool:
    return status >= httpx.codes.INTERNAL_SERVER_ERROR or status == httpx.codes.TOO_MANY_REQUESTS
