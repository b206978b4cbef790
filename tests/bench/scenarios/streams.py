"""Transfers with 1,000 players' streams open, against the same with none."""

import contextlib
import resource
import socket

from tests.bench.load import run_in_turn
from tests.bench.report import Figure
from tests.bench.resources import resident_mib
from tests.bench.world import World
from tests.support.servers import LOOPBACK

STREAMS = 1_000
# So that every stream asks the inbox during a load, however short. The default of 15 s costs less.
KEEP_ALIVE_SECONDS = 5


def measure(options):
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * STREAMS, hard_limit), hard_limit))
    with World("--stream-keep-alive-seconds", KEEP_ALIVE_SECONDS) as world:
        world.fund_players()
        before_mib = resident_mib(world)
        with _streams_open(world):
            kib_each = (resident_mib(world) - before_mib) * 1024 / STREAMS
        transfers = world.load("transfers.lua", "spread")

        def beside_streams(seconds):
            with _streams_open(world):
                return transfers(seconds)

        results = run_in_turn({"no streams": transfers, "1,000 streams": beside_streams}, [world], options)

    for name, result in results.items():
        yield from result.figures(f"transfers, {name}")
    slowdown = results["1,000 streams"].p50_ms / results["no streams"].p50_ms
    yield Figure("median latency: 1,000 streams over none", slowdown, "times", decimals=2, at_most=1.5)
    yield Figure("memory for each open stream", kib_each, "KiB")


@contextlib.contextmanager
def _streams_open(world):
    with contextlib.ExitStack() as stack:
        readers = [stack.enter_context(_open(world, f"p{number}")) for number in range(STREAMS)]
        yield
        if ended := sum(map(_has_ended, readers)):
            raise RuntimeError(f"{ended} streams ended during the load")


def _open(world, player):
    reader = socket.create_connection((LOOPBACK, world.port), timeout=30)
    headers = f"Host: bench\r\nAuthorization: Bearer {world.server_key}\r\nTallyhold-Player: {player}"
    reader.sendall(f"GET /v1/me/inbox/stream HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    if not (answer := reader.recv(4096)).startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"a stream was refused: {answer!r}")
    return reader


def _has_ended(reader):
    reader.setblocking(False)
    with contextlib.suppress(BlockingIOError):
        while reader.recv(2**16):
            pass
        return True
    return False
