"""The sample game: its rule files and a small starter's, for `rules init`, its bot players and the demo."""

import re

from tallyhold_core.rules.files import packaged_files

SAMPLE = "sample"
STARTER = "starter"
TEMPLATES = (SAMPLE, STARTER)


def template_files(name: str) -> dict[str, str]:
    """The files of one of `TEMPLATES`, by name."""
    return dict(packaged_files(__name__, f"templates/{name}"))


def starter_for_a_sheet() -> dict[str, str]:
    """The starter without its items, its exchanges and the energy that those spend."""
    world = template_files(STARTER)["world.toml"]
    return {"world.toml": re.sub(r', "energy"|\n#.*\nrefills\.energy = .*\n', "", world)}
