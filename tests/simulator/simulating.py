"""Runs `tallyhold simulate` in this process, which spares each test the program's start."""

import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from html.parser import HTMLParser

from tallyhold.commands.simulate import simulate_and_report
from tallyhold.wiring import default_rules
from tests.support.sample import sample_with

DEFAULTS = {"players": 1, "days": 1, "seed": 1, "json": True}
FILES = ("out", "rules", "compare", "population", "backup")
NO_HUNTER = "hunter = { visits = 0 }\n"


def simulate(**options):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        simulate_and_report(**DEFAULTS | dict.fromkeys(FILES) | options)
    return json.loads(printed.getvalue())


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def rules_in(folder, **files):
    """The sample game, with these files changed."""
    changes = {f"{name}.{'csv' if name == 'catalog' else 'toml'}": text for name, text in files.items()}
    for name, text in sample_with(changes).items():
        written(folder / name, text)
    return folder


def with_own_eras():
    """For `rules_in`: the default rules, with `new_` before the name of each era."""
    eras = re.compile(r"\b(bronze|iron|medieval|colonial|industrial|modern)\b")
    files = ("world", "players", "battlefield")
    return {name: eras.sub(r"new_\1", default_rules()[f"{name}.toml"]) for name in files}


def warnings_in(findings):
    return [each["text"] for each in findings if each["warning"]]


class Page(HTMLParser):
    """`tags` has each element's name and attributes, and `text` all that a reader sees."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def charts(self):
        return [attributes["aria-label"] for tag, attributes in self.tags if tag == "svg"]
