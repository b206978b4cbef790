/** Naming a guild's leader. */

import { call } from "../api.js";
import { act } from "../ui/dialog.js";

/** @param {string} guild @param {string} player */
export function nameLeader(guild, player) {
  act({
    title: `Make ${player} the leader`,
    about: "The present leader becomes a member.",
    submit: "Make leader",
    send: (_, key) =>
      call("PATCH", `/v1/guilds/${guild}/members/${player}`, { body: { role: "leader" }, key }),
    done: () => `${player} leads the guild.`,
  });
}
