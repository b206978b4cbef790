"""How a service that splits into partitions is addressed.

Every key falls in one of a fixed number of buckets, and each partition serves some of the buckets.
So a caller never needs to know how many partitions a world has.
"""

from zlib import crc32

BUCKETS = 32
"""Also the most partitions that a world can have. Stored data depends on it."""


def bucket_of(key: str) -> int:
    return crc32(key.encode()) % BUCKETS
