"""The sample game: its rule files and a small starter's, for `rules init`, its bot players and the demo."""

from tallyhold_core.rules.files import packaged_files

SAMPLE = "sample"
STARTER = "starter"
TEMPLATES = (SAMPLE, STARTER)


def template_files(name: str) -> dict[str, str]:
    """The files of one of `TEMPLATES`, by name."""
    return dict(packaged_files(__name__, f"templates/{name}"))
