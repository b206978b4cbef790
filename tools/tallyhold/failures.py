"""The failures that a user can mend, and how they are worded."""

import re

# Greedy, since people paste passwords that hold an unescaped @ or /.
_CREDENTIALS = re.compile(r"(?<=://)\S*@")
_PASSWORD_PARAMETER = re.compile(r"((?:password|token)=)[^\s&]+", re.IGNORECASE)


class CommandError(Exception):
    """The command cannot go on. The message names the cause and, where there is one, the way out."""


def explain(error: Exception) -> list[str] | None:
    """A line for each problem. None means a fault of the program, which deserves its traceback."""
    if isinstance(error, CommandError):
        return [str(error)]
    if isinstance(error, OSError):
        cause = error.strerror or str(error) or type(error).__name__
        return [f"{error.filename}: {cause}" if error.filename else cause]

    from tallyhold.balances_file import BalancesError
    from tallyhold_core.bus.interface import BusError
    from tallyhold_core.installed import BadSystem
    from tallyhold_core.log import LogDamaged
    from tallyhold_core.rules import RulesError
    from tallyhold_core.storage.database import StorageError

    if isinstance(error, RulesError | BalancesError):
        return error.problems
    if isinstance(error, StorageError | BusError | LogDamaged | BadSystem):
        return [" ".join(str(error).split())]
    return None


def without_credentials(text: str) -> str:
    """Messages end up in logs and bug reports, where a URL's password or token must not."""
    return _PASSWORD_PARAMETER.sub(r"\1***", _CREDENTIALS.sub("***@", text))
