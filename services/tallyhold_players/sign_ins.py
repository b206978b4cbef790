"""The gateway keeps nothing, so a token request that is sent again gets its first time of issue from here."""

from tallyhold_contracts.tokens import NoteSignIn, SignIn
from tallyhold_core.service import Context, Decision, State
from tallyhold_players.rules import PlayerRules


def note_sign_in(_state: State, command: NoteSignIn, _context: Context[PlayerRules]) -> Decision:
    return Decision(answer=SignIn(issued_at=command.issued_at))
