"""How to reach a world's NATS: its servers, credentials and certificates."""

import ssl
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec

from tallyhold_core.bus.interface import BusError


class Credentials(NamedTuple):
    """What NATS is shown to let a client in. With no password, `user` is a token."""

    user: str
    password: str | None


class NatsAccess(msgspec.Struct, frozen=True):
    """The settings of a connection to NATS.

    `url` names one server, or several with commas. `ca`, `cert` and `key` are paths of PEM files.
    """

    url: str
    ca: str | None = None
    cert: str | None = None
    key: str | None = None
    replicas: int = 1
    """How many servers of a cluster keep the stream of events."""

    def __repr__(self) -> str:
        return f"NatsAccess({','.join(self.servers)})"

    @property
    def servers(self) -> list[str]:
        """Without credentials, so that no message of the client's can quote them."""
        return [
            f"{url.scheme}://{url.netloc.rpartition('@')[2]}" for url in map(urlsplit, self.url.split(","))
        ]

    def credentials(self) -> Credentials | None:
        """Those in any of the URLs hold for all, and for the servers that the cluster names later."""
        found = {
            Credentials(unquote(url.username), url.password and unquote(url.password))
            for url in map(urlsplit, self.url.split(","))
            if url.username
        }
        if len(found) > 1:
            raise BusError(
                "The NATS URLs hold different credentials; a cluster takes the same at each server."
            )
        return found.pop() if found else None

    def tls(self) -> ssl.SSLContext | None:
        """With none, a `tls://` server is checked against the system's authorities."""
        if not (self.ca or self.cert):
            return None
        try:
            context = ssl.create_default_context(cafile=self.ca)
        except OSError as fault:
            raise BusError(f"Cannot read the NATS authority {self.ca}: {_cause(fault)}") from None
        try:
            if self.cert:
                # Without a password, OpenSSL would ask the terminal for that of an encrypted key.
                context.load_cert_chain(self.cert, self.key, password="")
        except OSError as fault:
            raise BusError(
                f"Cannot read the NATS certificate {self.cert} with the key {self.key or 'in it'}: "
                + _cause(fault)
            ) from None
        return context


def _cause(fault: OSError) -> str:
    if not isinstance(fault, ssl.SSLError):
        return fault.strerror or str(fault)
    return "they are no pair" if fault.reason == "KEY_VALUES_MISMATCH" else "it is not unencrypted PEM"
