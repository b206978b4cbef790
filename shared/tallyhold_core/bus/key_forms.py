"""The one form in which a request key is stored, and the others in which release 0.1 may have stored it."""

import re

from tallyhold_core.bus.wire import ScopedKey
from tallyhold_core.decisions import Actor

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')
_ESCAPED = re.compile(r'\\(["\\])')


def unquoted(key: str) -> str:
    """The IETF's draft has a key sent as a quoted string (RFC 8941), and most programs send it bare.

    Every layer of quotes goes, so that what is stored is the same key again when it is sent.
    """
    while key.startswith('"') and (quoted := _QUOTED.fullmatch(key)):
        key = _ESCAPED.sub(r"\1", quoted[1])
    return key


def forms_of(sent: ScopedKey, actor: Actor, has_keys_of_0_1: bool) -> tuple[ScopedKey, tuple[str, ...]]:
    """The key to store, and wherever its first outcome may be, the likeliest first.

    A player's tokens have one scope, and the keys that act for that player have another. 0.1 gave them one,
    which both still read and neither writes, and it stored a key in the spelling in which it was sent.
    """
    if actor.role == "service":
        return sent, (sent.stored(),)
    bare = own = sent
    if sent.key.startswith('"') or sent.scope.startswith("//"):
        # The router passes over extra slashes at the start, so they make no other path.
        bare = own = ScopedKey(re.sub("^/+", "/", sent.scope), unquoted(sent.key))
    if actor.player is not None:
        # Tabs part them, since both a path and a player's id can hold spaces.
        caller = "token" if actor.role == "player" else "key"
        own = ScopedKey(f"{caller}\t{actor.player}\t{bare.scope.removesuffix(f' {actor.player}')}", bare.key)
    if not has_keys_of_0_1:
        return own, (own.stored(),)
    escaped = bare.key.replace("\\", "\\\\").replace('"', '\\"')
    as_in_0_1 = (f"{sent.scope}\n{each}" for each in (bare.key, f'"{escaped}"'))
    return own, tuple(dict.fromkeys([sent.stored(), own.stored(), *as_in_0_1]))
