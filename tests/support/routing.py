"""One compiled table of paths for all the test worlds of a process. Each would spend a third on its own."""

from functools import cache
from unittest import mock

import falcon.routing
from falcon.routing import CompiledRouter
from falcon.routing.util import set_default_responders

from tallyhold_gateway import app


class _SharedRouter(CompiledRouter):
    """Falcon still matches each path. A resource's methods are looked up when a request comes for it."""

    def __init__(self):
        super().__init__()
        self._added = {}
        self._paths = None

    def add_route(self, template, resource, **options):
        self._added[template], self._paths = (resource, options), None

    def find(self, uri, req=None):
        self._paths = self._paths or _paths(tuple(self._added))
        if found := self._paths.find(uri):
            *_, parameters, template = found
            resource, options = self._added[template]
            methods = self.map_http_methods(resource, **options)
            set_default_responders(methods, asgi=True)
            return resource, methods, parameters, template
        return None


@cache
def _paths(templates):
    router = CompiledRouter()
    for template in templates:
        router.add_route(template, object())
    return router


def create_app(*args):
    with mock.patch.object(falcon.routing, "DefaultRouter", _SharedRouter):
        return app.create_app(*args)
