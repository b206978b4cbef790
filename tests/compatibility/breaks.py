"""What a program written against one version of an interface would meet in the next."""

from tests.compatibility.schemas import Schemas, resolved


def in_routes(old, new):
    sent, read = Schemas(old, new, sent=True), Schemas(old, new, sent=False)
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            route, after = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if after is None:
                yield f"{route}: is gone"
                continue
            if before.get("operationId") != after.get("operationId"):
                yield f"{route}: its operationId, which names it in a generated client, changed"
            if {} not in _callers(after):
                lost = [each for each in _callers(before) if each not in _callers(after)]
                yield from (f"{route}: no longer takes {', '.join(each) or 'anyone'}" for each in lost)
            yield from sent.breaks(_request(before), _request(after), f"{route} request")
            yield from read.breaks(_answers(old, before), _answers(new, after), f"{route} answer")


def _callers(operation):
    return operation.get("security") or [{}]


def _object(properties, required):
    return {"type": "object", "properties": properties, "required": list(required)}


def _request(operation):
    """Its parameters and body as one schema."""
    parts = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        parts["body"] = body | body["content"]["application/json"]
    required = (name for name, part in parts.items() if part.get("required"))
    return _object({name: part["schema"] for name, part in parts.items()}, required)


def _answers(document, operation):
    """Each status and media type as a field of one schema."""
    answers = {}
    for status, response in operation["responses"].items():
        content = resolved(document, response).get("content", {})
        answers[status] = _object({kind: each.get("schema", {}) for kind, each in content.items()}, content)
    return _object(answers, answers)


def in_events(old, new):
    read = Schemas(old, new, sent=False)
    before, after = old["components"]["schemas"], new["components"]["schemas"]
    for name in (name for name in before if "." in name):
        if name in after:
            yield from read.breaks(*(each[name]["properties"]["event"] for each in (before, after)), name)
        else:
            yield f"{name}: is gone"


def in_calls(old, new):
    """Each has its parameters in order. One that starts with - is given by name; one with ? is optional."""
    for name, before in old.items():
        if name not in new:
            yield f"{name}: is gone"
            continue
        was, now = _parameters(before), _parameters(new[name])
        for parameter in sorted(was.keys() - now.keys()):
            yield f"{name}: {parameter} is gone"
        for parameter, required in now.items():
            if required and not was.get(parameter):
                yield f"{name}: {parameter} is now required"
        places, new_places = ([each for each in side if each[0] != "-"] for side in (was, now))
        if was.keys() <= now.keys() and new_places[: len(places)] != places:
            yield f"{name}: its arguments have changed places"


def _parameters(signature):
    return {each.removesuffix("?"): not each.endswith("?") for each in signature.split()}
