"""The real bus. FastStream holds the connection and publishes events; calls skip it, for speed."""

import asyncio
import contextlib
import logging
import re
import secrets
import ssl
from collections.abc import Iterator

import nats.errors
import nats.js.errors
from faststream.nats import NatsBroker
from faststream.nats.broker.broker import UNRECOVERABLE_CONNECT_ERRORS
from faststream.nats.security import NatsSecurity, NatsToken, NatsUserPassword
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js.api import StreamConfig
from nats.protocol.command import hpub_cmd, pub_cmd

from tallyhold_core.bus.interface import BusError, Receive, Unsubscribe
from tallyhold_core.bus.nats_access import NatsAccess
from tallyhold_core.bus.nats_socket import drop_writes_to_closed_sockets

MAX_UNSENT_BYTES = 64 * 2**20
EVENTS_KEPT_BYTES = 256 * 2**20
EVENTS_KEPT_SECONDS = 24 * 3600

_PART = "Tallyhold-Part"
_HEADER_ROOM_BYTES = 1024
_MAX_PARTIAL_MESSAGES = 32
_FIRST_CONNECT_SECONDS = 5
_DRAIN_SECONDS = 1
_NOT_A_CLUSTER = 10074
_FAULTS = (nats.errors.Error, OSError)

logger = logging.getLogger(__name__)

# The client starts TLS under a reader that does not know of it, which asyncio remarks on at every hang-up.
logging.getLogger("asyncio").addFilter(lambda record: "from eof_received()" not in str(record.msg))
drop_writes_to_closed_sockets()


class NatsBus:
    """A bus over one connection to NATS.

    Every subject is put under the world's name. `lost` is set if the connection closes for good.
    """

    _client: Client

    def __init__(self, access: NatsAccess, world: str) -> None:
        self.lost = asyncio.Event()
        self._world = world
        self._replicas = access.replicas
        self._has_connected = False
        self._receivers: dict[str, Receive] = {}
        self._has_stream = False
        self._last_fault = ""
        self._warns = True
        self._broker = NatsBroker(
            access.servers,
            security=_security(access),
            name="tallyhold",
            max_reconnect_attempts=-1,  # By default the client gives up for good after 60.
            reconnect_time_wait=1,
            ping_interval=2,  # A server that has vanished is left for another after three of these.
            error_cb=self._on_fault,
            closed_cb=self._on_closed,
            logger=None,
        )

    @classmethod
    async def connect(
        cls, access: NatsAccess | str, world: str = "tallyhold", *, wait: bool = False
    ) -> "NatsBus":
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", world):
            raise BusError("A world's name is 1 to 64 letters, digits, hyphens and underscores.")
        try:
            bus = cls(NatsAccess(access) if isinstance(access, str) else access, world)
            bus._warns = wait  # Otherwise a failure to connect is raised, and would be told twice.
            async with asyncio.timeout(None if wait else _FIRST_CONNECT_SECONDS):
                bus._client = await bus._broker.connect()
        except TimeoutError:
            raise BusError(f"Cannot reach NATS: {bus._last_fault or 'it does not answer'}") from None
        except (*_FAULTS, ValueError) as fault:
            raise BusError(f"Cannot connect to NATS: {fault}") from None
        bus._warns = bus._has_connected = True
        if bus._replicas > 1:
            await bus._refuse_lone_server()
        return bus

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def subscribe(self, subject: str, receive: Receive, *, shared: bool = False) -> Unsubscribe:
        parts = _Parts()

        async def on_message(message: Msg) -> None:
            label = message.headers and message.headers.get(_PART)
            data = parts.join(label, message.data) if label else message.data
            if data is not None:
                receive(message.subject[len(self._world) + 1 :], data)

        async def unsubscribe() -> None:
            self._receivers.pop(subject, None)
            try:
                await self._hear_out(subscription)
            finally:
                with _cancellable(), contextlib.suppress(*_FAULTS):
                    await subscription.unsubscribe()

        # Left subscribed, a writer that failed just now would answer 503 ahead of the next one for good.
        async with contextlib.AsyncExitStack() as unless_it_succeeds:
            with _cancellable():
                subscription = await self._client.subscribe(
                    f"{self._world}.{subject}", "shared" * shared, on_message
                )
                unless_it_succeeds.push_async_callback(unsubscribe)
                self._receivers[subject] = receive
                await self._flush()
            unless_it_succeeds.pop_all()
        return unsubscribe

    def send(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        """It writes to the client's socket, since `Client.publish` takes two more turns of the loop."""
        if not self._client.is_connected:
            # The client would keep it and send it late. A bounce lets the caller say 503 now.
            asyncio.get_running_loop().call_soon(self._bounce, bounce_to)
            return
        socket = self._client._transport._io_writer.transport  # type: ignore[union-attr]
        if socket.is_closing() or socket.get_write_buffer_size() >= MAX_UNSENT_BYTES:
            return  # A lost message times out like any other.
        subject, reply = f"{self._world}.{subject}", bounce_to and f"{self._world}.{bounce_to}"
        for part, label in self._split(data):
            if label:
                header = f"NATS/1.0\r\n{_PART}: {label}\r\n\r\n".encode()
                socket.write(hpub_cmd(subject, reply, header, part))
            else:
                socket.write(pub_cmd(subject, reply, part))

    async def publish(self, subject: str, data: bytes) -> None:
        try:
            if not self._client.is_connected:
                raise nats.errors.ConnectionReconnectingError
            with _cancellable():
                if not self._has_stream:
                    await self._make_stream()
                for part, label in self._split(data):
                    headers = {_PART: label} if label else None
                    await self._broker.publish(
                        part, f"{self._world}.{subject}", headers, stream=self._world, timeout=5
                    )
        except _FAULTS as fault:
            self._has_stream = False  # JetStream's store may have been emptied.
            raise BusError(f"JetStream did not take the events: {fault}") from fault

    async def close(self) -> None:
        await self._flush()
        # While it reconnects, the client can cancel a future that it then awaits. That must not cancel us.
        with _cancellable(), contextlib.suppress(asyncio.CancelledError, *_FAULTS):
            await self._client.close()

    async def _hear_out(self, subscription: Subscription) -> None:
        """Take the calls that are already on their way here, whose callers would otherwise wait in vain.

        The client's own `drain` can miss some, and leaves the subscription in place if it is cut short.
        """
        if self._client.is_connected:
            with _cancellable(), contextlib.suppress(*_FAULTS):
                await self._client._send_unsubscribe(subscription._id)
                await self._flush(_DRAIN_SECONDS)

    async def _refuse_lone_server(self) -> None:
        """Any other fault may pass, as when a cluster has yet to choose its leader."""
        try:
            await self._make_stream()
        except _FAULTS as fault:
            if isinstance(fault, nats.js.errors.APIError) and fault.err_code == _NOT_A_CLUSTER:
                await self.close()
                raise BusError(
                    f"NATS is not a cluster, so it cannot keep {self._replicas} replicas."
                ) from None

    async def _make_stream(self) -> None:
        """One that is already there keeps whatever settings an operator gave it."""
        jetstream = self._client.jetstream()
        try:
            await jetstream.stream_info(self._world)
        except nats.js.errors.NotFoundError:
            await jetstream.add_stream(
                StreamConfig(
                    name=self._world,
                    subjects=[f"{self._world}.events.>"],
                    max_bytes=EVENTS_KEPT_BYTES,
                    max_age=EVENTS_KEPT_SECONDS,
                    num_replicas=self._replicas,
                )
            )
        self._has_stream = True

    def _bounce(self, subject: str) -> None:
        if subject and (receive := self._receivers.get(subject.rpartition(".")[0] + ".*")):
            receive(subject, b"")

    def _split(self, data: bytes) -> Iterator[tuple[bytes, str | None]]:
        """Parts and their labels. A message over the server's limit would close the connection for good."""
        size = self._client.max_payload - _HEADER_ROOM_BYTES
        if len(data) <= size:
            yield data, None
            return
        whole, starts = secrets.token_hex(8), range(0, len(data), size)
        for number, start in enumerate(starts):
            yield data[start : start + size], f"{whole} {number} {len(starts)}"

    async def _flush(self, seconds: int = 2) -> None:
        if self._client.is_connected:
            with contextlib.suppress(*_FAULTS):
                # The client sends a ping ahead of what it has queued, so only a second one comes after that.
                await self._client.flush(timeout=seconds)
                await self._client.flush(timeout=seconds)

    async def _on_fault(self, fault: Exception) -> None:
        text = str(fault) or type(fault).__name__
        is_final = text.removeprefix("nats: ").strip("'").lower() in UNRECOVERABLE_CONNECT_ERRORS
        if not self._has_connected and (is_final or _is_tls_refusal(fault)):
            raise BusError(f"Cannot connect to NATS: {text}")
        if self._warns and text != self._last_fault:
            logger.warning("NATS: %s" if self._has_connected else "Waiting for NATS: %s", text)
        self._last_fault = text
        self._has_stream = False  # A server that comes back may have lost its store.
        if is_final:
            self.lost.set()  # FastStream raises these, which ends the reconnecting without closing.

    async def _on_closed(self) -> None:
        self.lost.set()


def _security(access: NatsAccess) -> NatsSecurity:
    credentials, tls = access.credentials(), access.tls()
    if credentials is None:
        return NatsSecurity(ssl_context=tls)
    if credentials.password is None:
        return NatsToken(credentials.user, ssl_context=tls)
    return NatsUserPassword(credentials.user, credentials.password, ssl_context=tls)


def _is_tls_refusal(fault: Exception) -> bool:
    """Waiting will not mend a certificate. A handshake that was cut short may go better next time."""
    cut_short = isinstance(fault, ssl.SSLEOFError | ssl.SSLSyscallError | ssl.SSLZeroReturnError)
    return isinstance(fault, ssl.SSLError | nats.errors.SecureConnWantedError) and not cut_short


@contextlib.contextmanager
def _cancellable() -> Iterator[None]:
    """The client can swallow a cancellation. A failed writer would then wait for that task for ever."""
    task = asyncio.current_task()
    before = task.cancelling() if task else 0
    try:
        yield
    finally:
        if task and task.cancelling() > before:
            raise asyncio.CancelledError


class _Parts:
    """Puts split messages together again, for one subscription."""

    def __init__(self) -> None:
        self._begun: dict[str, list[bytes]] = {}

    def join(self, label: str, part: bytes) -> bytes | None:
        """The whole message, if this is its last part. One that misses a part is lost whole."""
        whole, number, count = label.split()
        parts = self._begun.pop(whole, [])
        if len(parts) != int(number):
            return None
        parts.append(part)
        if len(parts) == int(count):
            return b"".join(parts)
        self._begun[whole] = parts
        if len(self._begun) > _MAX_PARTIAL_MESSAGES:
            del self._begun[next(iter(self._begun))]
        return None
