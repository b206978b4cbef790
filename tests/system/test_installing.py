"""An installed Tallyhold needs nothing of the checkout. Its dependencies are borrowed, to save time."""

import shutil
import sys
import venv
from pathlib import Path

import hatchling
import pytest

from tests.cli.program import balances, buy_dagger, grant, output
from tests.support.running import RunningTallyhold
from tests.support.servers import find_program

ROOT = Path(__file__).parents[2]
DEPENDENCIES = Path(hatchling.__file__).parents[1]


def pip(*args):
    output("-m", "pip", "--disable-pip-version-check", "--quiet", *args, program=sys.executable)


def a_wheel(source):
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source.parent, source)
    (wheel,) = source.parent.glob("*.whl")
    return wheel


def a_git_url(source):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for args in (["init"], ["add", "--all"], ["commit", "--message", "Test"]):
        output(
            *settings,
            "--git-dir",
            source / ".git",
            "--work-tree",
            source,
            *args,
            program=find_program("git"),
            cwd=source,
        )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [a_wheel, a_git_url])
def test_an_installed_copy_makes_the_first_purchase_outside_the_checkout(tmp_path, package):
    source, target = tmp_path / "source", tmp_path / "venv"
    for folder in ("services", "shared", "tools"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)
    venv.create(target, symlinks=True)
    python = target / "bin/python"
    (site,) = target.glob("lib/*/site-packages")
    # A folder named here is searched, but its own .pth files, which lead to the checkout, are not read.
    (site / "borrowed.pth").write_text(str(DEPENDENCIES))
    pip(
        "--python",
        python,
        "install",
        "--no-deps",
        "--ignore-installed",
        "--no-build-isolation",
        package(source),
    )
    shutil.rmtree(source)
    assert str(ROOT / "services") not in output("-c", "import sys; print(sys.path)", program=python)

    with RunningTallyhold(program=target / "bin/tallyhold") as world:
        assert world.client.get("/play/main.js").is_success
        grant(world.client, "ada", 1500)
        buy_dagger(world.client, "ada")
        assert balances(world.client, "ada") == {"coins": 500, "weapon_1": 1}
        assert world.client.get("/docs").status_code == 200
        assert "OK" in output("verify", "--data", world.data, program=world.program)
