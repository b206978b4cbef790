"""When two guild names are the same (GLD-1)."""

import re
import unicodedata

MAX_PLAIN_LENGTH = 128
"""One character can stand for 18, and a list's cursor has to hold a plain name."""

# Spaces, controls, Unicode's default-ignorable code points, and the blank braille pattern.
_UNSEEN = re.compile(
    r"[\s\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def plain(name: str) -> str:
    """What is left of a name without case, spacing and invisible characters."""
    folded = unicodedata.normalize("NFKD", name).casefold()
    # Composed last, since something invisible may have stood between a letter and its accent.
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", folded))
