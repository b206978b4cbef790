"""docs/add-a-system.md quotes the real code, and no service skips a step that it names."""

import re
import tomllib
from pathlib import Path

from tallyhold.wiring import SERVICES
from tests.faults.systems import systems

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/add-a-system.md").read_text()


def test_each_excerpt_is_in_its_file_line_for_line():
    excerpts = re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL)
    assert len(excerpts) == GUIDE.count("```python")
    for path, excerpt in excerpts:
        lines = iter((ROOT / path).read_text().splitlines())
        quoted = [line for line in excerpt.splitlines() if line.strip() not in ("", "...")]
        assert [line for line in quoted if line not in lines] == [], path


def test_each_file_that_it_names_exists():
    for path in re.findall(r"`([\w.]+/[\w./]*)`", GUIDE):
        folders = (".", "services", "shared", "tools", "services/tallyhold_rewards")
        assert any((ROOT / folder / path).exists() for folder in folders), path


def test_every_service_is_under_the_import_rules():
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers, purity = linter["contracts"][:2]
    packages = {f"tallyhold_{name}" for name in SERVICES}
    for listed in (linter["root_packages"], " ".join(layers["layers"]).split(), purity["source_modules"]):
        assert packages - set(listed) == set()


def test_every_service_plays_in_the_fault_simulation():
    playing = {getattr(system, "SERVICE", name) for name, system in systems().items()}
    assert set(SERVICES) - playing == set(), "add a module to tests/faults/systems"
