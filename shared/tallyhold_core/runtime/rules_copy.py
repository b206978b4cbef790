"""A writer's own copy of the rules, kept so that it can start while `control` is down."""

import zlib

import msgspec

from tallyhold_core.keys import pack
from tallyhold_core.rules.files import RuleFiles, read_once
from tallyhold_core.rules.upgrade import as_stored

RULES_COPY = pack(["#rules"])


@read_once
def encode_copy(files: RuleFiles) -> bytes:
    """Compressed, since every partition commits one while requests wait."""
    return zlib.compress(msgspec.json.encode(files), level=1)


def decode_copy(copy: bytes) -> RuleFiles:
    is_of_0_1 = copy.startswith(b"{")
    return as_stored(msgspec.json.decode(copy if is_of_0_1 else zlib.decompress(copy)))
