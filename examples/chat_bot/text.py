"""What keeps a name or a note from being taken for anything but text."""

import re

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^-")
_MENTION_OR_LINK = re.compile(r"@|:(?=//)")
_ZERO_WIDTH_SPACE = "\u200b"


def for_terminal(line: str) -> str:
    """With nothing that could move the cursor, turn the text round or start another line."""
    return "".join(character if character.isprintable() else " " for character in line)


def for_markdown(line: str) -> str:
    """Also with no markup, mention or link. A backslash alone would not stop `@everyone` from pinging."""
    escaped = _MARKUP.sub(r"\\\g<0>", for_terminal(line).strip())
    return _MENTION_OR_LINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)
