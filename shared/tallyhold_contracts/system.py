"""How the services are doing. The gateway asks each partition, so the answer needs none of them to be up."""

from pydantic import Field

from tallyhold_contracts.messages import Model, Query
from tallyhold_contracts.values import Time

MOST_COUNTED = 10_000


class Backlog(Model):
    """Things that wait."""

    count: int = Field(description=f"Counting stops at {MOST_COUNTED:,}.")
    oldest_seconds: float | None = Field(
        description="The longest wait among them, or null if there are none."
    )


class Following(Model):
    """A log that a partition takes events from."""

    source: str
    lag: int = Field(description="How many of that log's entries it has yet to take.")


class Projected(Model):
    """A projection of a partition's log."""

    name: str = Field(examples=["history"])
    lag: int = Field(description="How many of the log's entries it has yet to take.")


class PartitionStatus(Model):
    """One log and its writer. If it is not serving, only `problem` and perhaps `head` are known."""

    log: str = Field(examples=["inbox-2"])
    serving: bool
    problem: str | None = Field(None, description="Why it is not serving.")
    replica: str | None = Field(None, description="The host name and process id of its writer.")
    head: int | None = Field(None, description="The position of its log's last entry.")
    following: list[Following] = Field([])
    projections: list[Projected] = Field([])
    payments: Backlog | None = Field(None, description="Those that wait for the ledger's answer.")
    debts: Backlog | None = Field(None, description="Those that the ledger has refused, and are still owed.")
    late_timers: Backlog | None = Field(None, description="Those that were due over a second ago.")


class ServiceStatus(Model):
    """One enabled service."""

    name: str
    serving: bool = Field(description="Whether all of its partitions are.")
    replicas: list[str] = Field(description="The processes that serve it or stand by.")
    partitions: list[PartitionStatus] = Field(
        description="While no service at all answers, their number is unknown and only the first is listed."
    )


class SystemStatus(Model):
    """Every enabled service, by name."""

    down: list[str] = Field(description="The services with a partition that is not serving.")
    now: Time | None = Field(description="The game's time, if any service answered.")
    services: list[ServiceStatus]


class ReadSystem(Query[SystemStatus]):
    """Which services are serving, and what each has waiting. It answers whichever of them are down."""
