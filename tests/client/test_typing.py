import inspect
import subprocess
import sys
from pathlib import Path

from tallyhold_client import Client


def test_a_type_checker_sees_results_on_one_client_and_awaitables_on_the_other(pytestconfig):
    command = [sys.executable, "-m", "mypy", Path(__file__).with_name("typed_usage.py")]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_help_shows_a_method_s_own_parameters_and_description():
    with Client("http://127.0.0.1") as client:
        assert list(inspect.signature(client.shop.buy).parameters) == ["items", "max_total", "key"]
        assert inspect.getdoc(client.shop.buy).startswith("Buy all of these, or none.")
