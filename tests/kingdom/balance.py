"""Has the bot ruler play each level on each difficulty, and prints the manual's table.

The exit status is 1 unless, on every level, it wins most games on normal, more on easy and fewer on hard,
and a ruler who does nothing wins none.
"""

import argparse
import sys
from pathlib import Path
from statistics import median
from typing import get_args

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND, Difficulty
from tallyhold_core.rules import RulesError
from tallyhold_core.rules.files import read_folder
from tallyhold_kingdom import engine
from tallyhold_kingdom.bots import ruler

DIFFICULTIES = get_args(Difficulty)
MINUTE_TICKS = 60 * TICKS_PER_SECOND
LONGEST_TICKS = 60 * MINUTE_TICKS
"""A game that has not ended by then is not won."""


def play(game, until_tick, choose=ruler.next_order, think_ticks=ruler.THINK_TICKS):
    """`choose` is told only what a client is, and none of its orders may be refused. Returns them by tick."""
    given = {}
    while game.tick < until_tick and not game.ending:
        if choose and game.tick % think_ticks == 0 and (order := choose(engine.map_view(game))):
            engine.give_order(game, order)
            given[game.tick] = order
        engine.tick(game)
    return given


def outcomes(rules, level, difficulty, seeds, **manner):
    """None stands for a game that did not end."""
    for seed in seeds:
        game = engine.new_game(rules, level, difficulty, seed)
        play(game, LONGEST_TICKS, **manner)
        yield engine.outcome(game)


def winning_ticks(ends):
    return [end.tick for end in ends if end and end.status == "won"]


def faults(games, easy, normal, hard, idle):
    """The last four are wins: the bot's of `games` on each difficulty, and the idle ruler's on any."""
    if 2 * normal <= games:
        yield "the bot does not win most games on normal"
    if easy <= normal:
        yield "the bot wins no more on easy than on normal"
    if hard >= normal:
        yield "the bot wins no fewer on hard than on normal"
    if idle:
        yield "a ruler who does nothing wins"


def measure(rules, level, seeds, **manner):
    """Prints the level's rows as they come, and returns its faults."""
    wins, idle_wins = {}, 0
    for difficulty in DIFFICULTIES:
        ends = list(outcomes(rules, level, difficulty, seeds, **manner))
        won, idle = winning_ticks(ends), winning_ticks(outcomes(rules, level, difficulty, seeds, choose=None))
        wins[difficulty], idle_wins = len(won), idle_wins + len(idle)
        minutes = f"{median(won) / MINUTE_TICKS:.0f}" if won else ""
        lost = len(ends) - len(won) - ends.count(None)
        cells = [f"`{level}`", difficulty, len(won), lost, ends.count(None), minutes, len(idle)]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    return [f"{level}: {fault}" for fault in faults(len(seeds), **wins, idle=idle_wins)]


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.kingdom.balance", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="level", help="by default, all")
    parser.add_argument("--seeds", type=int, default=20, help="games for each row (%(default)s)")
    parser.add_argument("--rules", type=Path, help="a rules folder, in place of the defaults")
    parser.add_argument("--plan", type=int, default=1, help="which of a level's to follow (%(default)s)")
    options = parser.parse_args(arguments)
    try:
        rules = engine.load_rules(read_folder(options.rules) if options.rules else {})
    except RulesError as error:
        parser.error(str(error))
    levels = options.levels or list(rules.levels)
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    for level in levels:
        if level not in rules.levels:
            parser.error(f"no level is named {level}; choose from {', '.join(rules.levels)}")
        if not 1 <= options.plan <= max(1, len(rules.levels[level].plans)):
            parser.error(f"{level} has no plan {options.plan}")

    def choose(view):
        return ruler.next_order(view, options.plan - 1)

    print("| level | difficulty | won | lost | undecided | median minutes to win | won by doing nothing |")
    print("|---|---|---|---|---|---|---|")
    seeds = range(1, options.seeds + 1)
    found = [fault for level in levels for fault in measure(rules, level, seeds, choose=choose)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
