"""The keys in a backup that is being restored. Any of them may have been revoked since (OPS-8)."""

from tallyhold.terminal import counted
from tallyhold_contracts.keys import Key, KeyMade, KeyRevoked, KeysHeld
from tallyhold_core.log import EventTypes
from tallyhold_core.storage.database import Session
from tallyhold_core.storage.dump import LogRows, Rows, append

_EVENTS = EventTypes[KeyMade | KeyRevoked]([KeyMade, KeyRevoked])


class RestoredKeys:
    """Follows a backup's rows, to learn which keys it would bring back."""

    def __init__(self) -> None:
        self._keys: dict[str, Key] = {}

    def follow(self, chunk: Rows) -> None:
        if isinstance(chunk, LogRows) and chunk.stream == KeysHeld.service:
            for entry in (each for each in chunk.rows if each.type in _EVENTS):
                match _EVENTS.decode(entry.type, entry.version, entry.body):
                    case KeyMade(key=key):
                        self._keys[key.id] = key
                    case KeyRevoked(key=key):
                        del self._keys[key.id]

    def hold(self, session: Session) -> None:
        """In the transaction that loads the world, so that no crash leaves them in force."""
        if self._keys:
            append(session, KeysHeld.service, KeysHeld(ids=list(self._keys)))

    def describe(self) -> list[str]:
        if not self._keys:
            return []
        return [
            f"{counted(len(self._keys), 'key')} made through the API may have been revoked since the backup,"
            " and will be refused until confirmed:",
            *(f"  {key.id} ({key.role})" for key in self._keys.values()),
            "With the operator key of the environment, confirm each that is still good, in the console or by",
            "POST /v1/keys/{id}/confirmation. Revoke the others.",
        ]
