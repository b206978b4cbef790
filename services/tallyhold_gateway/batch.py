"""Many transfers in one request. Each is the very call that `POST /v1/transfers` would make."""

import hashlib
from typing import Any

import msgspec
from pydantic_core import to_json

from tallyhold_contracts.ledger import (
    TRANSFER_KEY_SCOPE,
    ClaimBatchKey,
    KeyedTransfer,
    MakeTransfer,
    MakeTransfers,
    Malformed,
)
from tallyhold_contracts.refusals import Invalid, Unavailable, Verdict
from tallyhold_core.bus.wire import Call, Reply, ScopedKey
from tallyhold_core.decisions import Actor
from tallyhold_gateway.backend import Admitted, Backend
from tallyhold_gateway.body import check_metadata
from tallyhold_gateway.forms import validate
from tallyhold_gateway.problems import STATUS_OF, decode_fields


class _Made(msgspec.Struct):
    """As much of a transfer as its result in a batch needs."""

    id: str


_decode_made = msgspec.json.Decoder(_Made).decode
_encode_transfer = KeyedTransfer.__pydantic_serializer__.to_json
_KEY_FIELD = {"key"}


async def make_transfers(backend: Backend, request: Admitted[MakeTransfers]) -> Reply:
    transfers = request.command.transfers
    steps = [_call_or_refusal(each, request.actor, backend.settings.max_metadata_bytes) for each in transfers]

    replayed = False
    if request.key:
        sent = [
            (step.key, step.body) if isinstance(step, Call) else to_json(transfer)
            for step, transfer in zip(steps, transfers, strict=True)
        ]
        digest = hashlib.sha256(msgspec.msgpack.encode(sent)).hexdigest()
        claim = await backend.ask(ClaimBatchKey(digest=digest), request.actor, request.key)
        claim.raise_refusal()
        replayed = claim.replayed

    calls = [step for step in steps if isinstance(step, Call)]
    replies = iter(await backend.send(request.command, calls) if calls else [])
    results = [_result(next(replies) if isinstance(step, Call) else step) for step in steps]
    return Reply(Verdict.DONE, msgspec.json.encode({"results": results}), replayed)


def _call_or_refusal(
    transfer: KeyedTransfer | Malformed, actor: Actor, max_metadata_bytes: int
) -> Call | Reply:
    """As on the single route, a malformed transfer never reaches the ledger, and so spends no key."""
    try:
        if not isinstance(transfer, KeyedTransfer):
            transfer = validate(KeyedTransfer, to_json(transfer))
        check_metadata(transfer.metadata, max_metadata_bytes)
    except Invalid as fault:
        return Reply.refusing(fault)
    body = _encode_transfer(transfer, exclude=_KEY_FIELD, exclude_unset=True)
    return Call(MakeTransfer.__name__, body, actor, ScopedKey(TRANSFER_KEY_SCOPE, transfer.key))


def _result(reply: Reply) -> dict[str, Any]:
    if reply.verdict is Verdict.DONE:
        return {"status": 201, "id": _decode_made(reply.body).id, "replayed": reply.replayed}
    if not reply.verdict.is_final:
        raise Unavailable("The ledger did not answer for every transfer. Send the same batch again.")
    return {**decode_fields(reply.body), "status": STATUS_OF[reply.verdict], "replayed": reply.replayed}
