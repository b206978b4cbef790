"""The rule files that `rules init` starts a game from: the sample game's, and a small starter."""

from tallyhold_core.rules.files import packaged_files

SAMPLE = "sample"
STARTER = "starter"
TEMPLATES = (SAMPLE, STARTER)


def template_files(name: str) -> dict[str, str]:
    """The files of one of `TEMPLATES`, by name."""
    return dict(packaged_files(__name__, f"templates/{name}"))
