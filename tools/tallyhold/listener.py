"""The gateway's socket, which is opened early so that a port in use is found before anything changes."""

import errno
import ipaddress
import os
import socket

from tallyhold.failures import CommandError
from tallyhold_gateway.server import BACKLOG


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise CommandError(f"--host {host!r} is neither an IP address nor a known host name") from None
    try:
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} on {host} is already in use; stop what is using it, or choose another {option}"
            ) from None
        raise CommandError(f"cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}") from None


def url_of(listener: socket.socket) -> str:
    """Where a client on this machine reaches it."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.version == 6:
        return f"http://[{'::1' if address.is_unspecified else address}]:{port}"
    return f"http://{'127.0.0.1' if address.is_unspecified else address}:{port}"
