"""The operator's console. It is all in `static`, and reads and acts through the public API alone."""

from pathlib import Path

FOLDER = Path(__file__).with_name("static")
