"""Files that hold a world's data are their owner's alone."""

import logging
import stat
from pathlib import Path

logger = logging.getLogger(__name__)


def make_private(path: Path) -> None:
    """Take every right from the group and from others, if the file is there."""
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)
    except FileNotFoundError:
        pass
    except PermissionError:
        logger.warning("%s is open to other users, and only its owner can change that.", path)
