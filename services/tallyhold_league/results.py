"""What a battlefield's result does to its guilds and their players (LEA-7 to LEA-9)."""

from tallyhold_contracts.battlefield import BattlefieldEnded
from tallyhold_contracts.league import GuildResult, ResultRecorded
from tallyhold_core.service import Context, Decision, State
from tallyhold_league.points import within_bounds
from tallyhold_league.rules import LeagueRules
from tallyhold_league.state import CONTENDER, EARNED, FIXTURE, known


def record_result(state: State, ended: BattlefieldEnded, context: Context[LeagueRules]) -> Decision:
    fixture = state[FIXTURE, ended.battlefield]
    if fixture is None:  # Its result has come before.
        return Decision()
    drawn = fixture.drawn
    changes = {guild.id: guild.point_changes for guild in drawn.guilds}

    # The battlefield lets a player fight for one guild a season. Money does not rest on that alone.
    players = [player for standing in ended.guilds for player in standing.players]
    earned = state.each(EARNED, ((player, drawn.season) for player in players))
    unrewarded = {player for player, prize in zip(players, earned, strict=True) if prize is None}

    contenders = state.each(CONTENDER, [standing.guild for standing in ended.guilds])
    results = []
    for index, standing in enumerate(ended.guilds):
        before = known(contenders[index]).points
        after = within_bounds(before + changes[standing.guild][index], context.rules)
        reward = drawn.rewards[index]
        winners = sorted(unrewarded.intersection(standing.players)) if reward else []
        unrewarded.difference_update(winners)
        results.append(
            GuildResult(
                place=index + 1,
                guild=standing.guild,
                change=after - before,
                points=after,
                reward=reward,
                players=winners,
            )
        )
    return Decision(
        [ResultRecorded(battlefield=drawn.id, season=drawn.season, level=drawn.level, guilds=results)]
    )
