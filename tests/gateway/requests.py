"""The requests that the gateway's tests send, and what they expect of every error."""


def grant(amount=100, player="alice", **fields):
    move = {"from": "world:quests", "to": f"player:{player}", "asset": "coins", "amount": amount}
    return {"reason": "quest_reward", "moves": [move], **fields}


def spend(amount, player="alice", **fields):
    move = {"from": f"player:{player}", "to": "world:fees", "asset": "coins", "amount": amount}
    return {"reason": "fee", "moves": [move], **fields}


def keyed(key):
    return {"Idempotency-Key": key}


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def problem(response, status, code):
    """The body, once it is shown to be an RFC 9457 problem with this status and code."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    body = response.json()
    assert (body["type"], body["status"], body["code"]) == ("about:blank", status, code)
    assert body["title"]
    assert body["detail"]
    return body
