"""What a run's figures come to, in plain words. Warnings come first."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from tallyhold_simulator import measures
from tallyhold_simulator.figures import Finding, Loop, Run
from tallyhold_simulator.money import Money
from tallyhold_simulator.words import counted, listed, percent, span, times

GENEROUS_SHARE = 1 / 3
"""Of all that is handed out. A reward that gives more has become the game."""
WEAK_SINKS_SHARE = 0.5
"""Of the main currency that enters."""
UNEQUAL_SHARE = 0.6
"""Of the main currency, held by the richest tenth."""
DEAR_OVER_BASE = 1.3

_STEADY_GROWTH = 0.001
_DAY_SECONDS = 86_400
_MOST_LOOPS_TOLD = 8
_MOST_NAMED = 3


def findings_of(run: Run) -> list[Finding]:
    finders = (
        _loops,
        _supplies,
        _rewards,
        _population,
        _wealth,
        _tiers,
        _shop,
        _auction,
        _leagues,
        _no_loops,
    )
    return sorted((each for find in finders for each in find(run)), key=lambda each: not each.warning)


def _loops(run: Run) -> Iterator[Finding]:
    for loop in run.loops[:_MOST_LOOPS_TOLD]:
        yield Finding("loops", _loop_in_words(run, loop), warning=True)
    if more := run.loops[_MOST_LOOPS_TOLD:]:
        yield Finding("loops", f"The hunter found {len(more):,} more, which `--json` lists.", warning=True)


def _loop_in_words(run: Run, loop: Loop) -> str:
    def assets(amounts: Mapping[str, float]) -> str:
        return listed([run.money(asset).told(each) for asset, each in amounts.items()])

    a_round = {asset: gained / loop.rounds for asset, gained in loop.gained.items() if gained > 0}
    tried = f"The hunter found it on day {loop.day}, and went round {counted(loop.rounds, 'time')}."
    if loop.way == "exchange":
        paid = {asset: -gained for asset, gained in loop.gained.items() if gained < 0}
        return (
            f"`{loop.through}` turns {listed([*paid])} into {listed([*a_round])}: the shop sells it for"
            f" {assets(paid)} and buys it back for {assets(a_round)}."
        )
    if loop.cooldown_seconds:
        a_day = {asset: each * _DAY_SECONDS / loop.cooldown_seconds for asset, each in a_round.items()}
        how = (
            f"`{loop.through}` pays {assets(a_round)} every {span(loop.cooldown_seconds)}, which comes to"
            f" {assets(a_day)} a day for a script"
        )
    elif loop.way == "boost":
        rewards = listed([f"`{each}`" for each in loop.rewards])
        how = f"buying `{loop.through}` before claiming {rewards} gains {assets(a_round)} more than it costs"
    else:
        how = f"the shop buys `{loop.through}` back for {assets(a_round)} more than it asks"
    return f"A loop makes money: {how}. {tried}"


def _no_loops(run: Run) -> Iterator[Finding]:
    if run.hunted and not run.loops:
        yield Finding("loops", "The hunter found no loop that makes money.")


def _rewards(run: Run) -> Iterator[Finding]:
    total = sum(run.handed_out.values())
    given = {reason: worth for reason, worth in run.handed_out.items() if reason in (run.rewards or ())}
    generous = [reward for reward, worth in given.items() if worth > GENEROUS_SHARE * total]
    for reward in generous:
        text = (
            f"The reward `{reward}` is too generous: it is {percent(given[reward] / total)} of all that"
            f" players are given, and worth {run.main.told(measures.a_player_a_day(run, given[reward]))} a"
            " player a day."
        )
        yield Finding("rewards", text, warning=True)
    if total and not generous:
        shares = [f"`{reward}` {percent(worth / total)}" for reward, worth in given.items()][:_MOST_NAMED]
        text = f"A player is given {run.main.worth(measures.a_player_a_day(run, total))} a day."
        if "rewards" in run.systems:
            text += f" Rewards are {percent(sum(given.values()) / total)} of that"
            text += f": {listed(shares)}." if shares else "."
        yield Finding("rewards" if "rewards" in run.systems else "income", text)
    if run.rewards_not_played:
        names = listed([f"`{each}`" for each in run.rewards_not_played])
        yield Finding(
            "rewards", f"Nobody got {names}: only a server grants that, and no kind has it in `grants`."
        )
    if run.grants_unknown:
        names = listed([f"`{each}`" for each in run.grants_unknown])
        yield Finding(
            "rewards" if "rewards" in run.systems else "income",
            f"The population's `grants` name {names}, which these rules lack.",
            warning=True,
        )
    for reward in run.rewards_named_as_pay or ():
        text = (
            f"`{reward}` names both a reward and what the population is paid, so this report counts the two"
            " as one. Rename either."
        )
        yield Finding("rewards", text, warning=True)


def _population(run: Run) -> Iterator[Finding]:
    if run.pay_scale not in (None, 1):
        factor = f"{run.pay_scale:,.4f}".rstrip("0").rstrip(".")
        text = f"To fit this game's prices, quests pay {factor} times what the population says."
        yield Finding("income", text)
    if run.allowances:
        given = listed([run.money(currency).told(a_day) for currency, a_day in run.allowances.items()])
        yield Finding("income", f"A player has an `allowance` of {given} a day.")
    if run.names_unknown:
        names = listed([f"`{each}`" for each in run.names_unknown])
        text = f"The population names {names}, which this game lacks, so that setting is not used."
        yield Finding("income", text, warning=True)


def _supplies(run: Run) -> Iterator[Finding]:
    for currency in sorted(run.currencies, key=lambda each: each != run.main_currency):
        trend = measures.trend_of(run, currency)
        if not measures.is_only_supplied(trend.entered) and (trend.entered or trend.left):
            is_weak = (
                currency == run.main_currency and bool(trend.entered) and trend.taken_back < WEAK_SINKS_SHARE
            )
            text = _supply_in_words(run.money(currency), run.currencies[currency].supply[-1], trend)
            yield Finding("supply", text, warning=is_weak)


def _supply_in_words(money: Money, supply: float, trend: measures.Trend) -> str:
    if trend.growth is None:
        course = f"goes from nothing to {money.figure(supply)}"
    elif abs(trend.growth) < _STEADY_GROWTH:
        course = "holds steady"
    else:
        course = f"{'grows' if trend.growth >= 0 else 'shrinks'} {percent(abs(trend.growth))} a day"
    sources = f", and {_largest(trend.entered, 'what enters')}" if trend.entered else ", and none enters"
    if not trend.left:
        sinks = "Nothing takes any back."
    elif trend.entered:
        sinks = f"Sinks take back {percent(trend.taken_back)}, and {_largest(trend.left, 'that')}."
    else:
        sinks = f"{_largest(trend.left, 'what leaves')}."
    return f"The supply of {money.name} {course}{sources}. {sinks}"


def _largest(flows: Mapping[str, float], whole: str) -> str:
    reason = max(flows, key=flows.__getitem__)
    return f"{percent(flows[reason] / sum(flows.values()))} of {whole} is `{reason}`"


def _wealth(run: Run) -> Iterator[Finding]:
    spread = run.wealth[-1]
    if any(spread.tenths):
        text = (
            f"The richest tenth of the players end with {percent(spread.tenths[-1])} of the"
            f" {run.main_currency}, and the poorer half with {percent(sum(spread.tenths[:5]))}. The middle"
            f" wallet holds {run.main.figure(spread.median)}."
        )
        yield Finding("wealth", text, warning=spread.tenths[-1] > UNEQUAL_SHARE)


def _tiers(run: Run) -> Iterator[Finding]:
    reached = [f"tier {each.number} by day {each.median_day}" for each in run.tiers if each.median_day]
    sentences = [f"Half of the players can afford equipment of {listed(reached)}."] if reached else []
    if beyond := next((each for each in run.tiers if each.median_day is None), None):
        share = percent(beyond.afforded[-1]) if beyond.afforded[-1] else "none"
        sentences.append(
            f"After {counted(run.days[-1], 'day')}, {share} of the players have had the"
            f" {run.main.told(beyond.price)} for tier {beyond.number}."
        )
    if sentences:
        yield Finding("tiers", " ".join(sentences))


def _shop(run: Run) -> Iterator[Finding]:
    if not run.shop:
        return
    ratios = {item: measures.over_base(ware) for item, ware in run.shop.items()}
    text = f"The shop asks {percent(fmean(ratios.values()))} of its base prices on average."
    if not measures.prices_move(run):
        bought = sum(ware.bought for ware in run.shop.values())
        text = f"Players buy {counted(bought, 'item')} from the shop, whose prices never move."
    if dear := [item for item, ratio in ratios.items() if ratio >= DEAR_OVER_BASE]:
        dearest = max(dear, key=ratios.__getitem__)
        text += (
            f" Demand keeps {len(dear)} of its {counted(len(ratios), 'ware')} at {percent(DEAR_OVER_BASE)} or"
            f" more, and `{dearest}` at {percent(ratios[dearest])}."
        )
    if run.wares_left_out:
        text += f" The bots look at {len(ratios):,} of its {len(ratios) + run.wares_left_out:,} wares."
    yield Finding("shop", text)


def _auction(run: Run) -> Iterator[Finding]:
    if run.auction is None:
        return
    items, half = measures.traded_in(run), len(run.days) // 2
    if (overall := measures.over_worth(items)) is None:
        yield Finding("auction", f"Nothing is sold at auction for {run.main_currency}.")
        return
    volume = run.main.told(sum(sum(each.volume) for each in items))
    text = f"Lots sell at auction for {volume} in all, {times(overall)} {measures.yardstick(run)}."
    early, late = (measures.over_worth(items, part) for part in (slice(half), slice(half, None)))
    if early and late:
        text += f" That goes from {times(early)} in the first half of the run to {times(late)} in the second."
    yield Finding("auction", text)


def _leagues(run: Run) -> Iterator[Finding]:
    if run.leagues is None:
        return
    if not (sizes := {league: each[-1] for league, each in run.leagues.guilds.items() if each[-1]}):
        return
    up, down = measures.moves_up_and_down(run.leagues)
    moved = f"The war brings {counted(up, 'promotion')} and {counted(down, 'relegation')}"
    standing = listed([f"{counted(guilds, 'guild')} in {league}" for league, guilds in sizes.items()])
    yield Finding(
        "leagues", f"{moved if up or down else 'No guild changes league'}, which leaves {standing}."
    )
