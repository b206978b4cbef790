"""Serves a folder of files as a site: a page that needs no other host, and runs no script but its own."""

import base64
import functools
import gzip
import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

import falcon
from falcon.asgi import App, Request, Response

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_IMPORT_MAP = re.compile(rb'<script type="importmap">(.*?)</script>', re.DOTALL)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Asked for again at each load, so that no page mixes the modules of two releases.
    "Cache-Control": "no-cache",
}
# Not `mimetypes`, whose answers differ from machine to machine.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


Admit = Callable[[], Awaitable[None]]
"""Raises a refusal while a site's page is not to be served."""


@dataclass(frozen=True)
class _File:
    """One file of a site, as it is served."""

    content_type: str
    plain: bytes
    compressed: bytes
    digest: str
    policy: str


def add_site(app: App[Request, Response], path: str, folder: Path, admit: Admit | None = None) -> None:
    """`path` leads to `path/`, which is the folder's `index.html`. Files of other types are not served."""
    site = _Site(path.rpartition("/")[2], folder, admit)
    app.add_route(path, site, suffix="entrance")
    app.add_route(f"{path}/{{name:path}}", site)


class _Site:
    """The resource that serves one site.

    Files are read when first asked for, so that start-up does not wait for them.
    """

    def __init__(self, name: str, folder: Path, admit: Admit | None) -> None:
        self._admit = admit
        self._name = name
        self._folder = folder

    @functools.cached_property
    def _paths(self) -> dict[str, Path]:
        """A request picks from this list and never makes a path, so it cannot leave the folder."""
        found = (path for path in self._folder.rglob("*") if path.suffix in _TYPES and path.is_file())
        return {path.relative_to(self._folder).as_posix(): path for path in found}

    async def on_get_entrance(self, request: Request, response: Response) -> None:
        if self._admit:
            await self._admit()
        # Relative, like the page's own links, so that it works under a proxy's prefix.
        query = f"?{request.query_string}" if request.query_string else ""
        response.status, response.location = 302, f"{self._name}/{query}"

    async def on_get(self, request: Request, response: Response, name: str) -> None:
        path = self._paths.get(name or "index.html")
        if path is None:
            raise falcon.HTTPNotFound
        if self._admit and path.suffix == ".html":
            await self._admit()
        file = _read(path)
        response.set_headers({"Content-Security-Policy": file.policy, **_HEADERS})
        response.append_header("Vary", "Accept-Encoding")
        # Weak, because the plain and the compressed form share it.
        response.etag = f'W/"{file.digest}"'
        if any(tag in (file.digest, "*") for tag in request.if_none_match or ()):
            response.status = 304
            return
        response.content_type = file.content_type
        if _takes_gzip(request):
            response.set_header("Content-Encoding", "gzip")
            response.data = file.compressed
        else:
            response.data = file.plain

    on_head = on_get
    on_head_entrance = on_get_entrance


def _takes_gzip(request: Request) -> bool:
    for offer in request.get_header("Accept-Encoding", default="").lower().replace(" ", "").split(","):
        coding, _, weight = offer.partition(";q=")
        if coding == "gzip":
            return not weight or weight.strip("0.") != ""
    return False


@functools.cache
def _read(path: Path) -> _File:
    plain = path.read_bytes()
    digest = hashlib.sha256(plain).hexdigest()[:32]
    return _File(_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), digest, _policy_for(plain))


def _policy_for(page: bytes) -> str:
    """An import map can only be inline, so a page's own is let in by its hash."""
    found = _IMPORT_MAP.search(page)
    if not found:
        return _POLICY
    # A browser hashes the text as it has parsed it, with plain line ends.
    digest = hashlib.sha256(found[1].replace(b"\r\n", b"\n")).digest()
    return f"{_POLICY}; script-src 'self' 'sha256-{base64.b64encode(digest).decode()}'"
