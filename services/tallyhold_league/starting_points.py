"""The points with which a guild that a game brings along enters the league (LEA-3)."""

from tallyhold_contracts.league import SetStartingPoints, StartingPointsSet
from tallyhold_contracts.refusals import Invalid, Refusal
from tallyhold_core.service import Context, Decision, State
from tallyhold_league import lineups, views
from tallyhold_league.points import estimated
from tallyhold_league.rules import LeagueRules


def set_starting_points(state: State, command: SetStartingPoints, context: Context[LeagueRules]) -> Decision:
    rules, figures = context.rules, command.estimate_from
    points = estimated(figures, rules.estimate) if figures else command.points or 0
    if points > rules.most_points:
        raise Invalid(f"points: a guild has at most {rules.most_points}.", most_points=rules.most_points)
    guild = views.find_guild(state, command.id, context)
    lineups.refuse_while_drawing(state)
    if guild.season is not None:
        raise Refusal("already_drawn", "The guild has been drawn, so only results change its points.")
    return Decision(
        [StartingPointsSet(guild=guild.id, points=points, editor=context.actor.name)],
        answer=views.shown(state, guild._replace(points=points), rules),
    )
