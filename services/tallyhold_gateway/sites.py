"""The static sites beside the API: the console's shell, and the folders that the services declare."""

import inspect
import re
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from falcon.asgi import App, Request, Response

from tallyhold_contracts.messages import PagedQuery
from tallyhold_core.service import Service
from tallyhold_gateway.route import Access, Route
from tallyhold_gateway.static_files import add_site
from tallyhold_gateway.systems import EnabledSystems

CONSOLE = "console"
SHELL = Path(__file__).with_name("static") / CONSOLE


def add_sites(
    app: App[Request, Response],
    services: Iterable[Service[Any]],
    systems: EnabledSystems,
    api_paths: Collection[str],
) -> None:
    """A service's own site answers 404 while the service is off."""
    add_site(app, f"/{CONSOLE}", SHELL)
    owners = {path.split("/")[1]: "the API" for path in api_paths}
    for service in services:
        for name, folder in service.sites.items():
            claim = f"{service.name} declares the site {name!r}"
            if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
                raise ValueError(f"{claim}, but a site's name is one word in lower case")
            first = "main.js" if name == CONSOLE else "index.html"
            if not (folder / first).is_file():
                raise ValueError(f"{claim}, but {folder} has no {first}")
            if name == CONSOLE:
                add_site(app, f"/{CONSOLE}/{_place_in_console(service)}", folder)
            elif (owner := owners.setdefault(name, service.name)) != service.name:
                raise ValueError(f"{claim}, but /{name} belongs to {owner}")
            else:
                add_site(app, f"/{name}", folder, partial(systems.require_on, service.name))


def describe_for_console(service: Service[Any]) -> dict[str, Any]:
    """The files that the shell loads for a service, and what it can show of one that has none."""

    def address(name: str) -> str | None:
        folder = service.sites.get(CONSOLE)
        return f"{_place_in_console(service)}/{name}" if folder and (folder / name).is_file() else None

    return {
        "name": service.name,
        "summary": service.summary,
        "accounts": list(service.accounts),
        "reads": [_describe_read(route) for route in service.routes if _is_plain_read(route)],
        "module": address("main.js"),
        "style": address("style.css"),
    }


def _place_in_console(service: Service[Any]) -> str:
    return f"systems/{service.name}"


def _is_plain_read(route: Route) -> bool:
    needs_more = route.path_fields or any(each.is_required() for each in route.command.model_fields.values())
    return route.method == "GET" and not (route.writes or route.streams or needs_more)


def _describe_read(route: Route) -> dict[str, Any]:
    return {
        "path": route.path,
        "name": re.sub(r"^(Get|List|Read)(?=[A-Z])", "", route.command.__name__),
        "summary": inspect.cleandoc(route.command.__doc__ or "").partition("\n\n")[0],
        "paged": issubclass(route.command, PagedQuery),
        "for_player": route.access is Access.PLAYER,
    }
