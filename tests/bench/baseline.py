"""Runs `wallet.py`, the row-locking wallet that a team would write in place of Tallyhold's ledger."""

import os
import sys
from pathlib import Path

from tests.bench.load import run_wrk
from tests.support.servers import LOOPBACK, Server


class Baseline(Server):
    def __init__(self, database_url):
        super().__init__()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._database_url = database_url

    def command(self):
        application = ["wallet:app", "--app-dir", Path(__file__).parent, "--no-access-log"]
        return [sys.executable, "-m", "uvicorn", *application, "--host", LOOPBACK, "--port", self.port]

    def process_options(self):
        return {"env": {**os.environ, "DATABASE_URL": self._database_url}}

    def load(self, script, mode, **options):
        return lambda seconds: run_wrk(self.url, script, [mode], seconds, **options)
