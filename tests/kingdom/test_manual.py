import re
import runpy
from pathlib import Path

import pytest

from tallyhold_client.sandbox import open_sandbox

MANUAL = (Path(__file__).parents[2] / "docs/kingdom.md").read_text("utf-8")


@pytest.mark.long
def test_the_manuals_first_mission_can_be_played(tmp_path):
    (example,) = re.findall(r"^```python\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    (script := tmp_path / "example.py").write_text(example)
    with open_sandbox() as sandbox:
        runpy.run_path(str(script), {"url": sandbox.url, "server_key": sandbox.server_key})
        assert [mission.status for mission in sandbox.acting_for("alice").kingdom.missions()] == ["abandoned"]
