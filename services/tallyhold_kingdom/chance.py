"""The game's own random numbers (SplitMix64), which no version of Python can change."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

_MASK = 2**64 - 1
_DISGUISE_BYTES = 5


class Chance(Struct):
    state: int

    def below(self, limit: int) -> int:
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return (mixed ^ mixed >> 31) % limit

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def happens(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def disguise(self, number: int) -> int:
        """A stand-in that a client may see. From a few wide draws it could work out the state."""
        digest = blake2s(b"%d %d" % (self.state, number), digest_size=_DISGUISE_BYTES).digest()
        return int.from_bytes(digest, "big")
