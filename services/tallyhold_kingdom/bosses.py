"""Named monsters change tactics as they weaken (KIN-4)."""

from tallyhold_kingdom import monsters, news
from tallyhold_kingdom.game import Game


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
