"""What the gateway, which keeps nothing, has the players service remember about a token."""

from tallyhold_contracts.messages import Command, Model
from tallyhold_contracts.values import PlayerId, Time


class SignIn(Model):
    """When a token was first asked for, in real time."""

    issued_at: Time


class NoteSignIn(Command[SignIn]):
    """Answered with its own `issued_at`, so that a repeat gets the first one and signs the same token."""

    service = "players"
    unfingerprinted = ("issued_at",)

    player: PlayerId
    issued_at: Time
