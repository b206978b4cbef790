"""The examples on the manual's page."""

import pytest

from tallyhold_client.sandbox import open_sandbox
from tests.manual.pages import blocks

PAGE = "docs/rules/instances.md"


@pytest.mark.long
@pytest.mark.rule("INS-1", "INS-2", "INS-3")
def test_the_page_gives_bob_the_sword_that_was_named(tmp_path):
    (tmp_path / "catalog.csv").write_text(*blocks(PAGE, "csv"))
    (tmp_path / "instances.toml").write_text(*blocks(PAGE, "toml"))
    with open_sandbox(rules=tmp_path) as sandbox:
        exec(*blocks(PAGE, "python"), {"client": sandbox.server})  # noqa: S102

        (his,), (hers,) = (
            sandbox.acting_for("bob").instances.mine(),
            sandbox.server.instances.of("player:alice"),
        )
        assert (his.serial, his.properties["name"], hers.serial) == (1, "Sting", 2)
        assert sandbox.server.instances.get(his.id) == his
        assert [step.kind for step in sandbox.server.instances.history(his.id)] == [
            "moved",
            "changed",
            "made",
        ]
