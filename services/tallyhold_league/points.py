"""League points: which league they make, how they are estimated, and what a place does to them."""

from fractions import Fraction

from tallyhold_contracts.league import LEAGUES, Figures, League
from tallyhold_league.rules import LeagueRules
from tallyhold_league.settings import Estimate


def league_of(points: int, rules: LeagueRules) -> League:
    """LEA-2."""
    for league in reversed(LEAGUES):
        if points >= rules.league_points[league]:
            return league
    raise ValueError(f"{points} league points are below every league")


def estimated(figures: Figures, rules: Estimate) -> int:
    """LEA-3."""
    size = min(Fraction(figures.members, rules.full_members), Fraction(1))
    strength = min(Fraction(figures.level, rules.full_level), Fraction(1))
    # From its digits, since the float nearest to 0.6 is a little less and would round down a whole point.
    return rules.most_points * Fraction(str(figures.activity)) * (size + strength) // 2


def changes_by_place(guilds: int, rules: LeagueRules) -> list[int]:
    """LEA-7."""
    return list(rules.point_changes[rules.sizes.index(guilds)])


def is_underdog(points: int, level: League, rules: LeagueRules) -> bool:
    """LEA-8. A battlefield's level is that of its best guild, so none plays below its league."""
    return points == 0 or points < rules.league_points[level]


def underdog_changes(changes: list[int], rules: LeagueRules) -> list[int]:
    """LEA-8. A half rounds in the guild's favor."""
    gain, loss = rules.underdog_gain_percent, rules.underdog_loss_percent
    return [(change * (gain if change > 0 else loss) + 50) // 100 for change in changes]


def within_bounds(points: int, rules: LeagueRules) -> int:
    return max(0, min(points, rules.most_points))
