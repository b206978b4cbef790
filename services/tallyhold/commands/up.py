"""`tallyhold up`: every service and the gateway, in one process."""

from pathlib import Path

from tallyhold import credentials, own_nats, wiring
from tallyhold.children import supervised
from tallyhold.data_folder import DataFolder
from tallyhold.failures import CommandError
from tallyhold.gateway import gateway_settings, running_gateway
from tallyhold.greeting import greeting
from tallyhold.lifetime import Lifetime, run_server
from tallyhold.listener import listen, url_of
from tallyhold.options import BusKind, GatewayOptions, WorldOptions
from tallyhold.starting import checked_rules, enabled_services, join_nats
from tallyhold.terminal import progress, say, warn
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.interface import Bus
from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.runtime.surroundings import Surroundings
from tallyhold_core.storage.opening import open_database, sqlite_url
from tallyhold_core.storage.world import open_world


def up(
    data: Path, host: str, port: int, bus_kind: BusKind | None, options: WorldOptions, gateway: GatewayOptions
) -> None:
    services = enabled_services(options)
    rules = checked_rules(options)
    given_secrets = credentials.from_environment()
    nats_program = _nats_program(bus_kind, options.nats_url)
    folder = DataFolder(data.absolute())
    folder.create()

    async def start(lifetime: Lifetime) -> None:
        enter = lifetime.enter_async_context
        lifetime.enter_context(folder.locked())
        listener = lifetime.enter_context(listen(host, port))
        url = url_of(listener)
        secrets = credentials.complete(given_secrets, folder.secrets_file)
        settings = gateway_settings(gateway, secrets, sandbox=options.sandbox)
        # The bus comes first, so that a wrong --nats-url leaves no world behind.
        bus = await _open_bus(lifetime, options, nats_program, folder)
        if options.nats_url:
            await _refuse_namesake(bus, options.world)
        database = await enter(open_database(options.database_url or sqlite_url(folder.database_file)))
        surroundings = Surroundings(database, bus, await open_world(database, options.sandbox), folder.home())
        with progress("Loading") as show:
            await enter(wiring.running(services, surroundings, rules=rules, now=options.now, progress=show))
        await enter(running_gateway(bus, listener, settings, services))
        say(greeting(url, services, folder.secrets_file, given_secrets, sandbox=options.sandbox))

    run_server(start)


def _nats_program(bus_kind: BusKind | None, nats_url: str | None) -> str | None:
    """The `nats-server` to start, if one is wanted and installed."""
    if bus_kind is BusKind.MEMORY and nats_url:
        raise CommandError("--bus memory uses no NATS, so it cannot go with --nats-url; leave one out")
    if bus_kind is BusKind.MEMORY or nats_url:
        return None
    if program := own_nats.find_program():
        return program
    if bus_kind is BusKind.NATS:
        raise CommandError(
            "--bus nats needs nats-server, which was not found; install it, or give --nats-url"
        )
    warn("nats-server was not found, so the in-process bus is used; the data is just as safe.")
    return None


async def _open_bus(
    lifetime: Lifetime, options: WorldOptions, program: str | None, folder: DataFolder
) -> Bus:
    url = options.nats_url
    if program:
        nats = own_nats.OwnNats(program, folder.nats_folder)
        await lifetime.enter_async_context(supervised(own_nats.PROGRAM, nats.start, give_up=lifetime.fail))
        url = nats.url
    if url:
        return await join_nats(lifetime, url, options.world, wait=False)
    bus = MemoryBus()
    lifetime.push_async_callback(bus.close)
    return bus


async def _refuse_namesake(bus: Bus, world: str) -> None:
    """Two worlds under one name would each carry out the other's requests."""
    async with Caller.open(bus) as caller:
        if await caller.is_serving("control"):
            raise CommandError(
                f"a world named {world} is already running on this NATS; stop it, or choose another --world"
            )
