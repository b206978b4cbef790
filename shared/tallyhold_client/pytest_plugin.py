"""The `tallyhold` fixture, for a game whose conftest.py names this module in `pytest_plugins`."""

from collections.abc import Iterator
from typing import Any

import pytest

from tallyhold_client.sandbox import Sandbox, open_sandbox


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("tallyhold_rules", "The sandbox's rules folder, from pytest's root directory.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "tallyhold(rules=, now=, args=): how this test's sandbox starts")


@pytest.fixture
def tallyhold(request: pytest.FixtureRequest) -> Iterator[Sandbox]:
    """A new, empty Tallyhold world whose clock moves only by `tallyhold.advance(hours=...)`."""
    options: dict[str, Any] = {"rules": request.config.getini("tallyhold_rules")}
    # The nearest comes last, so that a test's marker wins over its module's.
    for marker in reversed(list(request.node.iter_markers("tallyhold"))):
        options |= marker.kwargs
    if options["rules"]:
        options["rules"] = request.config.rootpath / options["rules"]
    with open_sandbox(**options) as sandbox:
        yield sandbox
