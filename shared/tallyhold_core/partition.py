"""One partition of a service: one log, with one writer."""

from typing import NamedTuple

from tallyhold_contracts.partitions import BUCKETS, bucket_of


class Partition(NamedTuple):
    """`total` is None for a service that is not split."""

    service: str
    number: int = 0
    total: int | None = None

    @classmethod
    def all_of(cls, service: str, total: int | None) -> list["Partition"]:
        return [cls(service, number, total) for number in range(total or 1)]

    @property
    def stream(self) -> str:
        """The name of its log, and an address at which it takes calls."""
        return self.service if self.total is None else f"{self.service}-{self.number}"

    @property
    def addresses(self) -> list[str]:
        """Its buckets, bucket n being named as its stream is. The first also has the service's name."""
        buckets = range(self.number, BUCKETS, self.total) if self.total else ()
        return [f"{self.service}-{bucket}" for bucket in buckets] + [self.service] * (self.number == 0)

    def owns(self, key: str) -> bool:
        return self.total is None or bucket_of(key) % self.total == self.number
