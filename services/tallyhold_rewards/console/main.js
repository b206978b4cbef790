/** A player's rewards and streaks in the console. */

import { badge, count, empty, h, link, listPanel, muted, to, when } from "tallyhold/console";

export const order = 50;
export const panels = { playerAside: ({ id }) => rewardsPanel(id) };

function rewardsPanel(player) {
  const claims = ({ id, name }) => link(to("ledger", { reason: id, account: `player:${player}` }), name);
  const columns = {
    Reward: (reward) => h("span.text.brief", claims(reward)),
    "#Streak": (reward) => (reward.daily ? count(reward.streak, "day") : muted("–")),
    "Next claim": (reward) => (reward.next_at ? when(reward.next_at) : badge("ready", "good")),
  };
  const none = () => empty("No rewards", "Add one to rewards.toml.");
  return listPanel({ title: "Rewards" }, { path: "/v1/rewards", query: { limit: 4 }, player, columns, none });
}
