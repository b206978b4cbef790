"""Falcon's router takes one name for the parameter at each place. This lets each route spell its own."""

import re
from collections.abc import Awaitable, Callable, Iterable

from falcon.asgi import Request, Response

Responder = Callable[..., Awaitable[None]]

_PARAMETER = re.compile(r"{(\w+)}")


def router_paths(paths: Iterable[str]) -> dict[str, str]:
    """By each path, how the router is given it. A parameter has the name that its shortest path gives it."""
    starts: dict[str, str] = {}
    spelt = {}
    for path in sorted(paths, key=lambda path: path.count("/")):
        start = ""
        for segment in path.split("/")[1:]:
            while _PARAMETER.fullmatch(segment) and segment in start:
                segment = segment.replace("}", "_}")
            longer = f"{start}/{segment}"
            start = starts.setdefault(_PARAMETER.sub("{}", longer), longer)
        spelt[path] = start
    return spelt


def under_its_own_names(respond: Responder, path: str, router_path: str) -> Responder:
    if path == router_path:
        return respond
    names = dict(zip(_PARAMETER.findall(router_path), _PARAMETER.findall(path), strict=True))

    async def renaming(request: Request, response: Response, **given: str) -> None:
        request.uri_template = path
        await respond(request, response, **{names[name]: value for name, value in given.items()})

    return renaming
