"""One tip for each player."""

from tallyhold_contracts.tips import TakeTip, Tip, TipTaken

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.rules import RuleFiles, Section, read_toml
from tallyhold_core.service import Context, Decision, Draft, Entity, Payment, Service, State

TAKEN = Entity("taken", bool, blank=False)


class Settings(Section):
    amount: int


def load_rules(files: RuleFiles) -> Settings:
    return read_toml(files, "tips.toml", Settings)


def evolve(draft: Draft, event: TipTaken) -> None:
    draft[TAKEN, event.player] = True


def take(state: State, command: TakeTip, context: Context[Settings]) -> Decision:
    subject, amount = (TAKEN, context.player), context.rules.amount
    if state[subject]:
        raise Refusal("taken", "You have had yours.")
    moves = moves_between("world:tips", player_account(context.player), {"coins": amount})
    payment = Payment(
        MakeTransfer(reason="tip", moves=moves), paid=[TipTaken(player=context.player)], holds=[subject]
    )
    return Decision(answer=Tip(amount=amount), pay=payment)


SERVICE = Service(
    name="tips",
    entities=[TAKEN],
    events=[TipTaken],
    evolve=evolve,
    load_rules=load_rules,
    needs=["ledger", "players"],
)

SERVICE.command(TakeTip, take)
