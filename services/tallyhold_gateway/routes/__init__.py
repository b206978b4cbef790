"""The tables of routes. Each module here has `ROUTES`, and is found without being listed."""

import importlib
import pkgutil

from tallyhold_gateway.route import Route


def route_tables() -> dict[str, list[Route]]:
    """By the name of their module."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: importlib.import_module(f"{__name__}.{name}").ROUTES for name in names}


def all_routes() -> list[Route]:
    routes: dict[tuple[str, str], Route] = {}
    for table in route_tables().values():
        for route in table:
            # The second would silently take the place of the first, and of its guard.
            if routes.setdefault((route.method, route.path), route) is not route:
                raise ValueError(f"{route.method} {route.path} is declared twice")
    return list(routes.values())
