"""docs/add-a-system.md is the raffle's code, and none of our services skips a step in CONTRIBUTING.md."""

import tomllib

from tallyhold.wiring import SERVICES
from tests.examples.guide import RAFFLE, files_of_the_guide
from tests.faults.systems import systems
from tests.manual.pages import ROOT


def test_the_guide_has_every_file_of_the_raffle_word_for_word():
    shown = files_of_the_guide()
    del shown["try_it.py"]
    files = [file for kind in ("*.py", "*.toml") for file in RAFFLE.rglob(kind) if file.name != "__init__.py"]
    assert shown == {str(file.relative_to(RAFFLE)): file.read_text() for file in files}


def test_every_service_is_under_the_import_rules():
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers = linter["contracts"][0]
    purity = next(each for each in linter["contracts"] if each["name"].startswith("Game rules"))
    packages = {f"tallyhold_{name}" for name in SERVICES}
    for listed in (linter["root_packages"], " ".join(layers["layers"]).split(), purity["source_modules"]):
        assert packages - set(listed) == set()


def test_every_service_plays_in_the_fault_simulation():
    playing = {getattr(system, "SERVICE", name) for name, system in systems().items()}
    assert set(SERVICES) - playing == set(), "add a module to tests/faults/systems"
