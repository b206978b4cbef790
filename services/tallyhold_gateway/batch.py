"""Many transfers in one request. Each is the very call that `POST /v1/transfers` would make."""

import hashlib
from typing import Any

import msgspec

from tallyhold_contracts.ledger import (
    TRANSFER_KEY_SCOPE,
    ClaimBatchKey,
    KeyedTransfer,
    MakeTransfer,
    MakeTransfers,
)
from tallyhold_contracts.refusals import Unavailable, Verdict
from tallyhold_core.bus.wire import Call, Reply, ScopedKey
from tallyhold_gateway.backend import Admitted, Backend
from tallyhold_gateway.body import check_metadata
from tallyhold_gateway.problems import STATUS_OF, decode_fields


class _Made(msgspec.Struct):
    id: str


_decode_made = msgspec.json.Decoder(_Made).decode
_encode_transfer = KeyedTransfer.__pydantic_serializer__.to_json
_KEY_FIELD = {"key"}


async def make_transfers(backend: Backend, request: Admitted[MakeTransfers]) -> Reply:
    calls = []
    for index, transfer in enumerate(request.command.transfers):
        check_metadata(transfer.metadata, backend.settings.max_metadata_bytes, ("transfers", index))
        body = _encode_transfer(transfer, exclude=_KEY_FIELD, exclude_unset=True)
        key = ScopedKey(TRANSFER_KEY_SCOPE, transfer.key)
        calls.append(Call(MakeTransfer.__name__, body, request.actor, key))

    replayed = False
    if request.key:
        digest = hashlib.sha256(msgspec.msgpack.encode([(call.key, call.body) for call in calls])).hexdigest()
        claim = await backend.ask(ClaimBatchKey(digest=digest), request.actor, request.key)
        claim.raise_refusal()
        replayed = claim.replayed

    replies = await backend.send(request.command, calls) if calls else []
    return Reply(Verdict.DONE, msgspec.json.encode({"results": list(map(_result, replies))}), replayed)


def _result(reply: Reply) -> dict[str, Any]:
    if reply.verdict is Verdict.DONE:
        return {"status": 201, "id": _decode_made(reply.body).id, "replayed": reply.replayed}
    if not reply.verdict.is_final:
        raise Unavailable("The ledger did not answer for every transfer. Send the same batch again.")
    return {**decode_fields(reply.body), "status": STATUS_OF[reply.verdict], "replayed": reply.replayed}
