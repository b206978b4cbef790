"""examples/raffle is a stranger's package. It is never installed here, where it would join every world."""

import ast
import json
import os
import subprocess
import sys
import tomllib

from tests.examples.guide import RAFFLE
from tests.manual.pages import ROOT


def test_its_own_tests_pass(tmp_path):
    project = tomllib.loads((RAFFLE / "pyproject.toml").read_text())["project"]
    (tmp_path / "raffle-1.dist-info").mkdir()
    (tmp_path / "raffle-1.dist-info/entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {target}\n"
            for group, points in project["entry-points"].items()
            for name, target in points.items()
        )
    )
    environment = {"PYTHONPATH": f"{RAFFLE}{os.pathsep}{tmp_path}", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        "pyproject.toml",
        "-p",
        "no:cacheprovider",
        "-W",
        "error",
    ]

    run = subprocess.run(command, cwd=RAFFLE, env=os.environ | environment, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr


def test_it_imports_only_documented_names():
    imported = set()
    for node in (node for file in RAFFLE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))):
        if isinstance(node, ast.ImportFrom):
            imported |= {f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Import):
            imported |= {each.name for each in node.names}
    ours = {name for name in imported if name.startswith("tallyhold")}

    assert "tallyhold_core.service.Service" in ours
    assert ours - json.loads((ROOT / "docs/interfaces/python.json").read_text()).keys() == set()
