"""The kingdom's browser client. It is all in `static`, and uses the public API alone."""

from pathlib import Path

FOLDER = Path(__file__).with_name("static")
