"""Real servers on loopback, which a test can stop, kill and start again."""

import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.waiting import wait_until

LOOPBACK = "127.0.0.1"
# Below the ports of outgoing connections, one of which could take a server's port during its restart.
PORTS = range(10_000, 32_768)


class MissingProgram(Exception):
    """A system package is not installed. This skips a test, except with CI=true."""


def find_program(name, *, package=None):
    # Debian keeps these servers off an ordinary user's PATH.
    postgres_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), "/usr/sbin", *map(str, postgres_folders)]
    if path := shutil.which(name, path=os.pathsep.join(folders)):
        return Path(path)
    raise MissingProgram(f"{name} was not found: install the system package {package or name}")


def free_port():
    for _ in range(100):
        port = secrets.choice(PORTS)
        with socket.socket() as probe, suppress(OSError):
            probe.bind((LOOPBACK, port))
            return port
    raise OSError(f"no free port in {PORTS}")


def is_alive(process):
    """Whether a `psutil.Process` still runs. An orphan that nothing has reaped does not."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server(ABC):
    """A child process with a port and a temporary folder, both of which it keeps across restarts.

    `with` starts it, and at the end stops it and deletes the folder.
    """

    stop_signal = signal.SIGTERM
    timeout_seconds = 60

    def __init__(self, *, port=None):
        self.port = port or free_port()
        self._temporary = tempfile.TemporaryDirectory(prefix="tallyhold-test-")
        self.folder = Path(self._temporary.name)
        self.process = None
        self._watchdog = None
        self._log = self.folder / "output.log"
        self._log.touch()
        self._descendants = set()

    @abstractmethod
    def command(self): ...

    def process_options(self):
        """Further arguments for `subprocess.Popen`."""
        return {}

    def is_ready(self):
        with suppress(OSError), socket.create_connection((LOOPBACK, self.port), timeout=1):
            return True
        return False

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def output(self):
        """All that it has written to standard output and standard error, in every run."""
        return self._log.read_text("utf-8", errors="replace")

    def processes(self):
        """It and its descendants that are alive. After `stop` or `kill`, those that it left behind."""
        own = []
        if self.running:
            with suppress(psutil.NoSuchProcess):
                own = [psutil.Process(self.process.pid)]
                self._descendants.update(own[0].children(recursive=True))
        self._descendants = set(filter(is_alive, self._descendants))
        return [*own, *self._descendants]

    def launch(self):
        """Start it without waiting, for a test that expects it to refuse."""
        if self.running:
            raise RuntimeError(f"{type(self).__name__} is already running")
        self._dismiss_watchdog()
        self.process = self._spawn(self.command(), {"cwd": self.folder, **self.process_options()})
        # A test run that is killed runs no teardown. Its end of this pipe closes all the same.
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; kill -s KILL -- "-$0"', str(self.process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def start(self):
        """Start it and wait until it is ready."""
        self.launch()
        with suppress(TimeoutError):
            wait_until(lambda: not self.running or self.is_ready(), timeout_seconds=self.timeout_seconds)
            if self.running:
                return self
        fate = "was not ready in time" if self.running else f"exited with {self.process.returncode}"
        self.kill()
        raise RuntimeError(f"{type(self).__name__} {fate}:\n{self.output()}")

    def wait(self):
        """Wait for it to end, and return its exit status."""
        status = self.process.wait(self.timeout_seconds)
        self._dismiss_watchdog()
        return status

    def stop(self):
        """Ask it to shut down, and return its exit status."""
        return self._end(self.stop_signal)

    def kill(self):
        """Crash it with SIGKILL. Its children get no signal."""
        return self._end(signal.SIGKILL)

    def close(self):
        try:
            self.stop()
        finally:
            self.kill()
            self._kill_descendants()
            self._temporary.cleanup()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    def _spawn(self, command, options):
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen([*map(str, command)], start_new_session=True, **streams, **options)

    def _end(self, signal_number):
        if self.process is None:
            return None
        self.processes()  # Once it has died, its children can no longer be found.
        self.process.send_signal(signal_number)
        return self.wait()

    def _kill_descendants(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not self.processes(), what="killed processes to end")

    def _dismiss_watchdog(self):
        if self._watchdog is not None:
            with self._watchdog:
                self._watchdog.kill()
                self._watchdog.wait()
            self._watchdog = None


class NatsServer(Server):
    """`nats-server` with JetStream, and any further `flags`."""

    def __init__(self, *flags):
        self.flags = flags
        self._program = find_program("nats-server")
        super().__init__()
        self.url = f"nats://{LOOPBACK}:{self.port}"
        self.store_dir = self.folder / "store"

    def command(self):
        address = ["--addr", LOOPBACK, "--port", self.port]
        return [self._program, *address, "--jetstream", "--store_dir", self.store_dir, *self.flags]


class PostgresCluster(Server):
    """A throwaway PostgreSQL cluster."""

    stop_signal = signal.SIGINT  # On SIGTERM it would wait for every client to leave.

    def __init__(self, *, fsync=True, max_connections=100, certificates=None):
        self._programs = find_program("initdb", package="postgresql").resolve().parent
        super().__init__()
        self.data = self.folder / "data"
        self._fsync = fsync
        self._certificates = certificates
        self._max_connections = max_connections
        self._password = secrets.token_hex(16)
        self._database_numbers = itertools.count(1)

    def command(self):
        settings = {
            "listen_addresses": LOOPBACK,
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if self._fsync else "off",
            "max_connections": self._max_connections,
            "ssl": "on" if self._certificates else "off",
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return [self._programs / "postgres", "-D", self.data, *flags]

    def process_options(self):
        # PostgreSQL refuses to run as root.
        return {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}

    def is_ready(self):
        with suppress(psycopg.OperationalError):
            self._execute("SELECT 1")
            return True
        return False

    def launch(self):
        if not self.data.exists():
            self._initialize()
        super().launch()

    def kill(self):
        """Crash it and its backends, which would otherwise serve on and block a restart."""
        status = super().kill()
        self._kill_descendants()
        return status

    def create_database(self, encoding="UTF8"):
        """Make an empty database and return its URL."""
        name = f"world_{next(self._database_numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}")
        return self._url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _url(self, database):
        return f"postgresql://postgres:{self._password}@{LOOPBACK}:{self.port}/{database}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True, connect_timeout=10) as connection:
            connection.execute(statement)

    def _initialize(self):
        password_file = self.folder / "password"
        password_file.write_text(self._password)
        options = self.process_options()
        if options:
            for path in (self.folder, password_file):
                shutil.chown(path, options["user"], options["group"])
        access = ["--username=postgres", "--auth=password", f"--pwfile={password_file}"]
        subprocess.run(
            [self._programs / "initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync", self.data],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            timeout=self.timeout_seconds,
            check=True,
            **options,
        )
        if self._certificates:
            for source, name in (
                (self._certificates.cert, "server.crt"),
                (self._certificates.key, "server.key"),
            ):
                shutil.copy(source, self.data / name)
                if options:
                    shutil.chown(self.data / name, options["user"], options["group"])
