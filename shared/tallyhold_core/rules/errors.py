"""The one error that loading rules raises."""


class RulesError(Exception):
    """Rules that cannot be used. Each problem names its file, its line or field, and the cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)
