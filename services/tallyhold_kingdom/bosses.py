"""Named monsters change tactics as they weaken (KIN-4)."""

from tallyhold_kingdom import fog, monsters, names, news
from tallyhold_kingdom.game import Game


def keep_track(game: Game) -> None:
    """Of where each was last seen, for the results."""
    seen = game.bosses_seen
    for boss in game.monsters.values():
        if not (boss.name and game.is_boss(boss) and fog.is_seen(game, boss.x, boss.y)):
            continue
        if boss.id in seen:
            seen[boss.id].at = boss.at
        elif len(seen) < game.rules.limits.monsters:
            seen[boss.id] = names.mention(boss)
            news.tell(game, "boss_sighted", boss, detail=boss.kind)


def change_tactics(game: Game) -> None:
    for boss in [monster for monster in game.monsters.values() if monster.name]:
        for tactic in game.rules.monsters[boss.kind].tactics[boss.tactics_used :]:
            if not boss.is_below(tactic.below_percent):
                break
            boss.tactics_used += 1
            boss.attack += tactic.attack
            boss.defense += tactic.defense
            if tactic.marches:
                boss.activity = "raiding"
            for kind in tactic.summons:
                monsters.spawn(game, kind, boss.at, raiding=boss.activity == "raiding")
            news.tell(game, "boss_tactic", boss, detail=tactic.name)
